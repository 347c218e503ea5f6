// What a player has put in a cell or on an edge, and how a fact that a step finds changes that.

import { isEdge, placeOf } from "./grid/places.js";

/** @import { PuzzleMark } from "../api.js" */
/** @import { Puzzle } from "./puzzle.js" */

/** Pencil notes are the player's own. What is ruled out, a hint or a token has shown.
 * @typedef {{ notes: number[], ruledOut: number[] }} Pencilling */
/** `null` is an open place. In a shading, 1 is shaded and 0 white; on an edge, 0 is no line.
 * @typedef {number | Pencilling | null} Mark */
/** Places are counted as in grid/places.js. @typedef {[place: number, mark: Mark]} Change */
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
export const factsOf = (puzzle, marks) =>
  marks.map((mark) => ({
    cell: placeOf(puzzle, mark),
    value: "value" in mark ? mark.value : Number(mark.state === "shaded"),
    holds: mark.state !== "is-not",
  }));

/** Whether a place holds 0 or 1. @type {(puzzle: Puzzle, place: number) => boolean} */
export const isTwoWay = (puzzle, place) =>
  isEdge(puzzle, place) ? !puzzle.edges?.values : Boolean(puzzle.sign.twoWay);

/**
 * The changes that enter some facts, one for each of their places.
 * @type {(puzzle: Puzzle, marks: Mark[], facts: Fact[]) => Change[]}
 */
export function changesFor(puzzle, marks, facts) {
  /** @type {Map<number, Mark>} */
  const changed = new Map();
  for (const { cell, value, holds } of facts) {
    const mark = changed.get(cell) ?? marks[cell] ?? null;
    if (holds) changed.set(cell, value);
    else if (isTwoWay(puzzle, cell)) changed.set(cell, 1 - value);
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
export const asDrawn = (puzzle, solution) =>
  solution.map((value, place) => {
    if (isEdge(puzzle, place)) return value || null;
    if (!puzzle.cells) return null;
    return value !== 0 || (puzzle.sign.isWritten && !puzzle.cells.hasNone) ? value : null;
  });
