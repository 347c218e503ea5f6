// The score's part of a result: the stars, what was spent, and the records that it touches.

import { counted } from "../../shell/dom.js";
import { cardsOf, runsIn } from "./cards.js";
import { dailyResults, dayIn, dayOf, isLate, streaksIn } from "./days.js";
import { spent, stars } from "./words.js";

/** @import { Card } from "./cards.js" */
/** @import { Standing } from "./keeper.js" */

/**
 * @param {Omit<Standing, "par">} standing Of a game that is over.
 * @param {boolean} [isTask]
 * @returns {{ badge?: HTMLElement, lines: string[] }}
 */
export function verdictOn({ card, tally, score, attempt = card?.tries }, isTask) {
  if (!card || !tally || !attempt) return { lines: [] };
  const badge = score.stars === null ? undefined : stars(score.stars);
  // The help that a level teaches is free there, but it is help.
  const charges = score.charges.toSpliced(2, 3, tally.hints, tally.lights, tally.minimalSets);
  const isHelped = charges.join() !== score.charges.join();
  const isFlawless = score.cost === 0 && score.par === 0 && !isHelped && attempt === 1;
  const used = spent({ ...score, charges: /** @type {typeof score.charges} */ (charges) }, isTask);
  const free = isHelped ? "The help that this level teaches is free." : "";
  const main = isFlawless ? `Flawless: ${used}.` : `${used[0].toUpperCase()}${used.slice(1)}.`;
  const allowed = score.par ? `${score.par} in all` : "none";
  const limit = badge && score.stars !== 3 ? `Three stars allow ${allowed}.` : "";
  return { badge, lines: [main, limit, free, recordIn(card, attempt)] };
}

/** @type {(card: Card, attempt: number) => string} */
function recordIn({ best, series = "" }, attempt) {
  const day = dayIn(series);
  if (attempt > 1) {
    const mark = best?.try === attempt ? ": a new best" : "";
    return `Try ${attempt}${mark}.${day === undefined ? "" : " The first one stays the day’s result."}`;
  }
  if (day !== undefined) {
    const results = dailyResults();
    const [result, { current }] = [results.get(day), streaksIn(results)];
    if (result && isLate(day, result)) return "Played late, so it adds to no streak.";
    return current > 0 && day >= dayOf() - 1 ? `Streak: ${counted(current, "day")}.` : "";
  }
  const { current, longest } = runsIn(series ? cardsOf(series) : []);
  if (current < 2) return "";
  return `${current} in a row with three stars${current === longest ? ", your best run" : ""}.`;
}
