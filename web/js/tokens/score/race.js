// A race against a solver on the same board. Moves decide it, and no clock.

import { button } from "../../shell/controls.js";
import { openDialog } from "../../shell/dialog.js";
import { counted, h } from "../../shell/dom.js";
import { ask } from "../../shell/engine.js";
import { orUnknown } from "../play/helper.js";

/** @import { BoardData, TokenLap, TokenPosition, TokenRival } from "../../api.js" */
/** @import { Tally } from "./cards.js" */

/** Each one's name, and how it plays. @type {Record<TokenRival, [string, string]>} */
const RIVALS = {
  random: ["Coin", "Guesses at random, plays the forced moves, and backtracks."],
  dpll: [
    "DPLL",
    "The Davis–Putnam–Logemann–Loveland algorithm. It backtracks too, but guesses the token that the most small boxes hold.",
  ],
  cdcl: [
    "CDCL",
    "Conflict-driven clause learning. It guesses like DPLL, and learns a new box from each dead end.",
  ],
  tuned: [
    "Tuned",
    "DPLL that looks one forced move ahead, with weights tuned on thousands of runs. It is at its best on large random boards.",
  ],
};

/**
 * @param {unknown} name
 * @returns {name is TokenRival}
 */
export function isRival(name) {
  return Object.hasOwn(RIVALS, String(name));
}

/** The moves that the player has given the solver. @param {Tally} tally */
const turnsIn = ({ moves, undos, hints, lights, minimalSets }) =>
  moves + undos + hints + lights + minimalSets;

export class Race {
  /**
   * @param {BoardData} board
   * @param {TokenRival} rival
   * @param {AbortSignal} signal
   * @returns {Promise<Race | undefined>} None if the solver's run is too long to race.
   */
  static async against(board, rival, signal) {
    const laps = await orUnknown(ask("tokens.race", { board, rival }, { signal }));
    return laps && new Race(rival, laps);
  }

  /**
   * @param {TokenRival} rival
   * @param {TokenLap[]} laps
   */
  constructor(rival, laps) {
    this.rival = rival;
    this.name = RIVALS[rival][0];
    this.laps = laps;
  }

  /**
   * How both stand: the solver has had as many moves as the player.
   * @param {Tally} tally
   * @param {TokenPosition} position
   */
  lanes(tally, { boxes, status }) {
    const [turns, last] = [turnsIn(tally), this.laps.length - 1];
    const safe = boxes.filter((state) => state === "safe").length;
    const isHome = status !== "playing" && status !== "stuck";
    return [
      { name: "You", safe, deadEnds: tally.deadEnds, moves: turns, isHome },
      {
        name: this.name,
        ...this.laps[Math.min(turns, last)],
        moves: Math.min(turns, last),
        isHome: turns >= last,
      },
    ];
  }

  /** @param {Tally} tally Of a game that is over. */
  verdict(tally) {
    const [own, its] = [turnsIn(tally), this.laps.length - 1];
    const who = this.rival === "random" ? "the coin" : this.name;
    if (own === its) return `A tie with ${who}: ${counted(own, "move")} each.`;
    if (own < its) return `You beat ${who}: ${counted(own, "move")} to its ${its}.`;
    return `You lost to ${who}: ${counted(own, "move")} to its ${its}.`;
  }
}

/**
 * @param {TokenRival | undefined} racing
 * @param {(rival: TokenRival | null) => unknown} choose
 */
export function chooseRival(racing, choose) {
  const pick = (/** @type {TokenRival | null} */ rival) => () => {
    dialog.close();
    return choose(rival);
  };
  const rivals = Object.keys(RIVALS)
    .filter(isRival)
    .map((rival) =>
      h(
        "button",
        {
          type: "button",
          class: "tk-rival",
          "aria-pressed": rival === racing,
          onclick: pick(rival),
        },
        h("strong", {}, RIVALS[rival][0]),
        h("span", {}, RIVALS[rival][1]),
      ),
    );
  const dialog = openDialog(
    "Race a solver",
    h(
      "p",
      {},
      "It plays this board out of sight, and moves each time a colour is settled on yours. An undo, a hint or a win check gives it a free move. ",
      h("strong", {}, "There is no clock:"),
      " think, and finish in fewer moves.",
    ),
    h("div", { class: "tk-rivals" }, rivals),
    racing && button("Stop racing", pick(null)),
  );
}
