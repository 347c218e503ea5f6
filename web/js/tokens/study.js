// The play screen for one board of a study: fixed rules, chosen aids, and no way to wander off.

import { ask } from "../shell/engine.js";
import { keepGame } from "./keeping.js";
import { PlayScreen } from "./play/screen.js";
import { gameId } from "./saves.js";

/** @import { BoardData, TokenControl, TokenGoal, TokenRules } from "../api.js" */

/**
 * @typedef {object} StudyBoard
 * @property {BoardData} board
 * @property {TokenRules} rules
 * @property {string} study The name that the game's log record carries.
 * @property {string} log The id of that record.
 * @property {() => boolean} hasMovedOn Whether another tab has left this board behind.
 * @property {("hints" | "forced-moves" | "light" | "minimal-set")[]} aids Those on offer.
 * @property {boolean} isScored
 * @property {TokenGoal} [goal]
 * @property {string} title Such as "Board 2 of 6".
 * @property {string} [eyebrow] A line above the title.
 * @property {{ label: string, run: () => unknown }} [next] The button offered once it is won or refuted.
 * @property {{ label: string, run: () => unknown }} [skip] A button for giving up before that.
 * @property {() => unknown} [handOver] Passes the device to another player.
 * @property {AbortSignal} signal Ends the screen, and logs the game as it stands.
 */

/**
 * Fills `root` with the play screen.
 * @param {HTMLElement} root
 * @param {StudyBoard} options
 */
export async function mountStudyBoard(root, options) {
  const { rules, log, hasMovedOn, aids, signal } = options;
  const { session, onSave } = await keepGame(gameId.study(log), {
    board: await ask("tokens.paint", { board: options.board }, { signal }),
    fresh: { rules, moves: [] },
    study: { name: options.study, log, hasMovedOn },
    signal,
  });
  // A board may be over before any move.
  session.recorder.store();
  /** @type {TokenControl[]} */
  const controls = ["formula", "matrix", "backtrack", "cases", ...aids];
  const screen = new PlayScreen(session, {
    ...options,
    controls,
    isStudy: true,
    eyebrow: options.eyebrow ?? "Study",
    onSave,
  });
  root.replaceChildren(screen.element);
}
