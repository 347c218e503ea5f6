// The score of a level that is no game. It has par 0, and a wrong step is its dead end.

import { fill, h } from "../../shell/dom.js";
import { ask } from "../../shell/engine.js";
import { idOf } from "../../shell/store.js";
import { preferences } from "../saves.js";
import { addToTry, beginTry, CLEAN, cards, endTry, enterResult, taskCardId } from "./cards.js";
import { verdictOn } from "./verdict.js";
import { atStake, flash, stars } from "./words.js";

const PAR = { deadEnds: 0, choices: 1, lookAheads: 0 };

/** @param {import("./cards.js").Tally} tally */
const scoreOf = ({ moves: _, ...tally }) => ask("tokens.score", { tally, par: PAR, taught: null });

export class TaskScore {
  /** The stars that are still to be had. */
  element = h("p", { class: "tk-score", hidden: !preferences().scores });
  #id;
  #cost = Infinity;

  /** @param {string} level Its id. */
  constructor(level) {
    this.#id = taskCardId(level);
  }

  /** To be called only while the player has taken no step, so that undoing the last earns nothing. */
  begin() {
    beginTry(this.#id);
  }

  chargeWrongStep() {
    addToTry(this.#id, { deadEnds: 1 });
  }

  /** Once for a standing. @param {string[]} steps Those that lead to it. */
  chargeHint(steps) {
    const hints = idOf(steps);
    if (cards.get(this.#id)?.paid.hints !== hints) addToTry(this.#id, { hints: 1 }, { hints });
  }

  end() {
    endTry(this.#id);
  }

  /** @param {"start" | "playing" | "done"} stage */
  async show(stage) {
    const card = cards.get(this.#id);
    const isOwn = card && (card.state === "open") !== (stage === "done");
    if (!isOwn && stage !== "start") return void fill(this.element, "Restart to play for stars");
    const score = await scoreOf(isOwn ? card.tally : CLEAN);
    fill(this.element, stars(score.stars ?? 0), stage !== "done" && atStake(score, true));
    if (score.cost > this.#cost) flash(this.element);
    this.#cost = score.cost;
  }

  /** What there is to add to the result of a level that is done. */
  async verdict() {
    const card = cards.get(this.#id);
    if (!card || card.state === "open") return undefined;
    const score = await scoreOf(card.tally);
    if (card.state === "ended") enterResult(this.#id, card, score);
    if (!preferences().scores) return undefined;
    const standing = { card: cards.get(this.#id), tally: card.tally, score };
    const { badge, lines } = verdictOn(standing, true);
    return { badge, verdict: lines.filter(Boolean), isShort: score.stars !== 3 };
  }
}
