// What a player has put in a cell, and how a fact that a step finds changes that.

import { indexOf } from "./words.js";

/** @import { PuzzleMark } from "../api.js" */
/** @import { Puzzle } from "./puzzle.js" */

/** Pencil notes are the player's own. What is ruled out, a hint or a token has shown.
 * @typedef {{ notes: number[], ruledOut: number[] }} Pencilling */
/** `null` is an open cell. In a shading, 1 is shaded and 0 white.
 * @typedef {number | Pencilling | null} Mark */
/** Cells are counted row by row from 0. @typedef {[cell: number, mark: Mark]} Change */
/** @typedef {{ cell: number, value: number, holds: boolean }} Fact */

/** @param {Mark} mark */
export const valueIn = (mark) => (typeof mark === "number" ? mark : null);

/** @type {(mark: Mark) => Pencilling} */
export const pencillingIn = (mark) =>
  mark !== null && typeof mark === "object" ? mark : { notes: [], ruledOut: [] };

/** @type {(one: Mark, other: Mark) => boolean} */
export const isSameMark = (one, other) =>
  one === other || (typeof one === "object" && JSON.stringify(one) === JSON.stringify(other));

/** The one form of a pencilling, so that equal ones compare equal. @type {(notes: number[], ruledOut: number[]) => Mark} */
export function pencilled(notes, ruledOut) {
  const sorted = (/** @type {number[]} */ values) => [...new Set(values)].sort((a, b) => a - b);
  if (notes.length + ruledOut.length === 0) return null;
  return { notes: sorted(notes), ruledOut: sorted(ruledOut) };
}

/** @type {(puzzle: Puzzle, marks: PuzzleMark[]) => Fact[]} */
export const factsOf = ({ board }, marks) =>
  marks.map((mark) => ({
    cell: indexOf(board, mark),
    value: "value" in mark ? mark.value : Number(mark.state === "shaded"),
    holds: mark.state !== "is-not",
  }));

/**
 * The changes that enter some facts, one for each of their cells.
 * @type {(puzzle: Puzzle, marks: Mark[], facts: Fact[]) => Change[]}
 */
export function changesFor({ sign }, marks, facts) {
  /** @type {Map<number, Mark>} */
  const changed = new Map();
  for (const { cell, value, holds } of facts) {
    const mark = changed.get(cell) ?? marks[cell] ?? null;
    if (holds) changed.set(cell, value);
    else if (sign.twoWay) changed.set(cell, 1 - value);
    else if (valueIn(mark) === null || mark === value) {
      const { notes, ruledOut } = pencillingIn(mark);
      const left = notes.filter((note) => note !== value);
      changed.set(cell, pencilled(left, [...ruledOut, value]));
    }
  }
  return [...changed];
}

/** A solution as it is drawn: a note on every empty cell would only clutter it.
 * @type {(puzzle: Puzzle, solution: number[]) => Mark[]} */
export const asDrawn = ({ sign }, solution) =>
  solution.map((value) => (sign.isWritten || value === 1 ? value : null));
