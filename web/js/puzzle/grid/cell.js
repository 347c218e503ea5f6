// What one cell holds: its clue, and a sign, a value or pencil notes.

import { fill, h, update } from "../../shell/dom.js";
import { pencillingIn, valueIn } from "../marks.js";
import { isFixed, isWall } from "../puzzle.js";
import { spell, stateName } from "../words.js";

/** @import { Mark } from "../marks.js" */
/** @import { Puzzle } from "../puzzle.js" */

/** The style sheets' names for 0 and 1. */
const TWO_WAY = ["white", "shaded"];
/** With more values than these, notes are listed, and have no places of their own. */
const MOST_PLACES = 25;

/**
 * @param {HTMLElement} element
 * @param {Puzzle} puzzle
 * @param {number} cell
 * @param {Mark} mark
 * @param {Mark} ghost
 * @returns {string} The same in words.
 */
export function drawCell(element, puzzle, cell, mark, ghost) {
  const { board, sign, givens } = puzzle;
  const [clue, given, wall] = [board.clues[cell], givens[cell], isWall(puzzle, cell)];
  // A clue that keeps its own cell empty needs no note to say so.
  const isBare = wall || (!sign.isWritten && clue !== null && given === 0);
  const [value, supposed] = isBare ? [null, null] : [given ?? valueIn(mark), valueIn(ghost)];
  const clueText = wall && typeof clue === "string" ? "" : spell(board, clue);
  const written = given ?? supposed ?? value;
  const text = sign.isWritten ? spell(board, written) : clueText;
  const hasCorner = sign.isWritten && given === null && clue !== null;
  const { notes, ruledOut } = pencillingIn(written === null ? mark : null);
  const excluded = written === null ? pencillingIn(ghost).ruledOut : [];

  /** @param {number | null} it */
  const named = (it) => (it === null ? null : sign.twoWay ? TWO_WAY[it] : "value");
  update(element, {
    "data-mark": named(value),
    "data-ghost": named(supposed),
    "data-given": isFixed(puzzle, cell),
    "data-wall": wall,
  });
  element.classList.toggle("pz-dark", wall || (sign.name === "shade" && (supposed ?? value) === 1));
  if (text.length > 1) element.style.setProperty("--digits", String(text.length));
  else element.style.removeProperty("--digits");
  fill(
    element,
    text,
    hasCorner && h("span", { class: "pz-corner" }, clueText),
    puzzle.numbersRegions &&
      board.regions &&
      h("span", { class: "pz-region" }, board.regions[cell]),
    pencilNotes(puzzle, notes, ruledOut, excluded),
  );

  /** @type {(label: string, values: number[]) => string | false} */
  const listed = (label, values) =>
    values.length > 0 && `${label} ${values.map((it) => spell(board, it)).join(" ")}`;
  return [
    wall && "wall",
    (sign.isWritten ? spell(board, value) : text) || (!wall && "blank"),
    hasCorner && `clue ${clueText}`,
    !sign.isWritten && value !== null && sign.twoWay?.marked[value],
    given !== null && !isBare && "given",
    supposed !== null && `would be ${stateName(puzzle, supposed)}`,
    listed("notes", notes),
    listed("not", [...ruledOut, ...excluded]),
  ]
    .filter(Boolean)
    .join(", ");
}

/**
 * Each value has its own place in the cell, as on a keypad. Those ruled out are struck through.
 * @type {(puzzle: Puzzle, notes: number[], ruledOut: number[], excluded: number[]) => HTMLElement | null}
 */
function pencilNotes({ board, values }, notes, ruledOut, excluded) {
  const shown = [...new Set([...notes, ...ruledOut, ...excluded])].sort((a, b) => a - b);
  if (!values || shown.length === 0) return null;
  const range = values.max - values.min + 1;
  const hasPlaces = range <= MOST_PLACES;
  const across = Math.max(2, Math.ceil(Math.sqrt(hasPlaces ? range : shown.length)));
  const items = shown.map((value, index) => {
    const place = hasPlaces ? value - values.min : index;
    const style = { "grid-area": `${Math.floor(place / across) + 1} / ${(place % across) + 1}` };
    const isNew = excluded.includes(value);
    const tag = isNew || ruledOut.includes(value) ? "s" : "span";
    return h(tag, { style, class: isNew ? "pz-excluded" : null }, spell(board, value));
  });
  return h("span", { class: "pz-notes", style: { "--across": across } }, items);
}

/** The cells that lamps shine on, their own included. @type {(puzzle: Puzzle, marks: Mark[]) => number[]} */
export function litCells(puzzle, marks) {
  const { width, height } = puzzle.board;
  const rays = [-1, 1].flatMap((by) => [
    [by, 0],
    [0, by],
  ]);
  /** @type {number[]} */
  const lit = [];
  for (const [lamp, mark] of marks.entries()) {
    for (const [down, right] of mark === 1 ? rays : []) {
      let [row, col] = [Math.floor(lamp / width), lamp % width];
      const isInside = () => row >= 0 && row < height && col >= 0 && col < width;
      for (; isInside() && !isWall(puzzle, row * width + col); row += down, col += right) {
        lit.push(row * width + col);
      }
    }
  }
  return lit;
}
