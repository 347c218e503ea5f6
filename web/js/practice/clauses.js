// What a run and a proof share: numbered clauses to pick from, and a bench for a resolvent.

import { Builder, taskBoard } from "../tokens/task/parts.js";

/** @import { ExerciseState, TokenBoard } from "../api.js" */

/** Here a colour tells a literal's value, not its variable. */
const PAINT = { label: "", fill: "var(--good)", ink: "var(--on-accent)" };

/**
 * @param {ExerciseState} state
 * @param {AbortSignal} signal
 * @param {(clause: number, literal?: number) => unknown} onPick
 */
export function clauseList({ names, clauses, given }, signal, onPick) {
  /** @type {TokenBoard} */
  const board = { colors: names, boxes: clauses.slice(0, given), paints: names.map(() => PAINT) };
  const view = taskBoard(board, 0, signal, onPick, "formula");
  view.element.classList.add("pr-clauses");
  const letters = (/** @type {number} */ literal) =>
    2.1 + 0.65 * names[Math.abs(literal) - 1].length;
  const widths = board.boxes.map((box) => box.reduce((sum, it) => sum + letters(it), 0.8));
  view.element.style.setProperty("--pr-clause", `${Math.max(...widths)}rem`);
  return { board, view };
}

/** @type {(board: TokenBoard, onSubmit: (literals: number[]) => unknown) => Builder} */
export const resolventBuilder = (board, onSubmit) =>
  new Builder(board, "Resolve", onSubmit, "formula");

/** @type {(board: TokenBoard, literal: number) => string} */
export const spelled = (board, literal) =>
  (literal < 0 ? "¬" : "") + board.colors[Math.abs(literal) - 1];

/** @type {(board: TokenBoard, literals: number[]) => string} */
export const asClause = (board, literals) =>
  `{${literals.map((it) => spelled(board, it)).join(", ")}}`;
