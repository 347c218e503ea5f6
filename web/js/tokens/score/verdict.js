// The score's part of a result: the stars, what was spent, and the records that it touches.

import { counted } from "../../shell/dom.js";
import { cardsOf, runsIn } from "./cards.js";
import { dailyResults, streaksIn } from "./days.js";
import { againstPar, spent, stars } from "./words.js";

/** @import { Card } from "./cards.js" */
/** @import { Standing } from "./keeper.js" */

/**
 * @param {Omit<Standing, "par">} standing Of a game that is over.
 * @param {boolean} [isTask]
 * @returns {{ badge?: HTMLElement, lines: string[] }}
 */
export function verdictOn({ card, tally, score }, isTask) {
  if (!card || !tally) return { lines: [] };
  const badge = score.stars === null ? undefined : stars(score.stars);
  return { badge, lines: [`${againstPar(score)}: ${spent(score, isTask)}.`, recordIn(card)] };
}

/** @param {Card} card */
function recordIn({ tries, best, series = "" }) {
  const isDaily = series.startsWith("daily/");
  if (tries > 1) {
    const mark = best?.try === tries ? "a new best" : `your best is cost ${best?.cost}`;
    return `Try ${tries}: ${mark}.${isDaily ? " The first one stays the day’s result." : ""}`;
  }
  if (isDaily) {
    const { current } = streaksIn(dailyResults());
    return current > 0 ? `Streak: ${counted(current, "day")}.` : "";
  }
  const { current, longest } = runsIn(series ? cardsOf(series) : []);
  if (current < 2) return "";
  return `${current} in a row with three stars${current === longest ? ", your best run" : ""}.`;
}
