// The clauses that steps are picked from: boxes of tokens, or a numbered list of literals.

import { ask } from "../shell/engine.js";
import { BoardView } from "../tokens/board/view.js";

/** @import { ExerciseMove, ExerciseState, TokenBoard } from "../api.js" */

/**
 * What a bench is given by the screen that shows it. A bench draws the states that `exercise.check`
 * replies with, and judges nothing.
 * @typedef {object} BenchSetting
 * @property {TokenBoard} board
 * @property {"tokens" | "formula"} look
 * @property {boolean} [isExercise] In a level of the course a tap is the step, and a coach asks for
 *   it. In an exercise a tap only picks, which costs nothing, and a button then says what happens.
 * @property {(text: string) => import("../shell/dom.js").Child[]} [write] Draws an exercise's prompt.
 * @property {boolean} [hidesLevels] For a player who has not met decision levels.
 * @property {(step: ExerciseMove) => unknown} attempt
 * @property {AbortSignal} signal
 */

/** Among literals a colour tells the value, not the variable. */
const PAINT = { label: "", fill: "var(--good)", ink: "var(--on-accent)" };

/** The board of an exercise that has no colours. @type {(state: ExerciseState) => TokenBoard} */
export const boardOf = ({ names, clauses, given }) => ({
  colors: names,
  boxes: clauses.slice(0, given),
  paints: names.map(() => PAINT),
});

/** The same in colours, whose names need no quotes. @type {(state: ExerciseState, signal: AbortSignal) => Promise<TokenBoard>} */
export function paintedBoardOf(state, signal) {
  const { colors, boxes } = boardOf(state);
  const board = { colors: colors.map((name) => name.replace(/^"(.*)"$/, "$1")), boxes };
  return ask("tokens.paint", { board }, { signal });
}

/**
 * @param {Omit<BenchSetting, "attempt">} setting
 * @param {(clause: number, literal?: number) => unknown} [onPick] With the literal, if one was hit.
 */
export function clauseView({ board, look, signal }, onPick) {
  const view = new BoardView(board, {
    largest: Math.round(Math.max(64, window.innerHeight / 8)),
    look,
    label: look === "tokens" ? "Tokens" : "Clauses",
    onPick: onPick && (() => {}),
  });
  view.gesture = "point";
  view.element.addEventListener("click", ({ target }) => {
    const box = target instanceof Element && target.closest(".tk-box");
    if (!(box instanceof HTMLElement)) return;
    const slot = [...box.children].indexOf(/** @type {Element} */ (target));
    const index = Number(box.dataset.number) - 1;
    onPick?.(index, view.tokensOf(index)[slot]);
  });
  if (look === "formula") {
    const letters = (/** @type {number} */ literal) =>
      2.1 + 0.65 * board.colors[Math.abs(literal) - 1].length;
    const widths = board.boxes.map((box) => box.reduce((sum, it) => sum + letters(it), 0.8));
    view.element.classList.add("pr-clauses");
    view.element.style.setProperty("--pr-clause", `${Math.max(...widths)}rem`);
  }
  signal.addEventListener("abort", () => view.destroy());
  return view;
}
