// The score of a level that is no game. It has par 0, and a wrong step is its dead end.

import { ask } from "../../shell/engine.js";
import { idOf } from "../../shell/store.js";
import { preferences } from "../saves.js";
import { addToTry, beginTry, cards, endTry, enterResult, taskCardId } from "./cards.js";
import { verdictOn } from "./verdict.js";

const PAR = { deadEnds: 0, choices: 1, lookAheads: 0 };

export class TaskScore {
  #id;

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

  /** What there is to add to the result of a level that is done. */
  async verdict() {
    const card = cards.get(this.#id);
    if (!card || card.state === "open") return undefined;
    const { moves: _, ...tally } = card.tally;
    const score = await ask("tokens.score", { tally, par: PAR, taught: null });
    if (card.state === "ended") enterResult(this.#id, card, score);
    if (!preferences().scores) return undefined;
    const standing = { card: cards.get(this.#id), tally: card.tally, score };
    const { badge, lines } = verdictOn(standing, true);
    return { badge, verdict: lines.filter(Boolean), isShort: score.stars !== 3 };
  }
}
