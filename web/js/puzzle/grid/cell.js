// What one cell holds: its clue, and a sign, a value or pencil notes.

import { fill, h, update } from "../../shell/dom.js";
import { pencillingIn, valueIn } from "../marks.js";
import { isFixed, isWall, rangeOf } from "../puzzle.js";
import { glyphOf, stateName, valueName } from "../words.js";
import { inBox, spoken, textOf } from "./glyph.js";

/** @import { PuzzleCellClues } from "../../api.js" */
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
 * @param {{ clues: PuzzleCellClues, mark: Mark, ghost: Mark }} state
 * @returns {string} The same in words.
 */
export function drawCell(element, puzzle, cell, { clues, mark, ghost }) {
  const { board, sign, givens } = puzzle;
  const { middle, split } = clues;
  const given = givens[cell];
  const wall = Boolean(clues.isBlock) || isWall(puzzle, cell);
  // A clue that keeps its own cell empty needs no note to say so.
  const isBare = wall || clues.isClosed || (!sign.isWritten && middle && given === 0);
  const [value, supposed] = isBare ? [null, null] : [given ?? valueIn(mark), valueIn(ghost)];
  const held = supposed ?? value;
  const isShown = sign.isWritten || (sign.name === "thing" && held === 1);
  const entry = held !== null && isShown ? glyphOf(puzzle, held) : undefined;
  // A clue leaves the middle to what a player writes, unless it is that very value or a shape.
  const isAside = sign.isWritten ? given === null && !isBare : entry !== undefined;
  const backdrop = isAside && middle && "shape" in middle ? middle : undefined;
  const shown = entry ?? (isAside ? undefined : middle);
  const corner = [clues.corner, isAside && middle && !backdrop && textOf(middle)].filter(Boolean);
  const { notes, ruledOut } = pencillingIn(held === null ? mark : null);
  const excluded = held === null ? pencillingIn(ghost).ruledOut : [];
  const isFull = entry ? textOf(entry) === "■" : sign.name === "shade" && held === 1;

  /** @param {number | null} it */
  const named = (it) => (it === null ? null : sign.twoWay ? TWO_WAY[it] : "value");
  update(element, {
    "data-mark": named(value),
    "data-ghost": named(supposed),
    "data-given": isFixed(puzzle, cell) && sign.name !== "none",
    "data-wall": wall,
    "data-grey": Boolean(clues.isGrey),
    "data-split": Boolean(split),
    "data-clued": Boolean(middle && !entry),
    "data-cornered": corner.length > 0,
  });
  element.classList.toggle("pz-dark", wall || isFull);
  const { length } = shown && "text" in shown ? shown.text : "";
  if (length > 1) element.style.setProperty("--digits", String(length));
  else element.style.removeProperty("--digits");
  const content = shown && inBox(shown);
  /** @type {(text: string, field: number) => HTMLElement} */
  const half = (text, field) => h("span", { class: "pz-half", "data-field": field }, text);
  fill(
    element,
    backdrop && h("span", { class: "pz-backdrop" }, inBox(backdrop)),
    clues.isCircled ? h("span", { class: "pz-disc" }, content) : content,
    split?.map(half),
    corner.length > 0 && h("span", { class: "pz-corner" }, corner.join(" ")),
    puzzle.numbersRegions &&
      board.regions &&
      h("span", { class: "pz-region" }, board.regions[cell]),
    pencilNotes(puzzle, notes, ruledOut, excluded),
  );

  /** @type {(label: string, values: number[]) => string | false} */
  const listed = (label, values) =>
    values.length > 0 && `${label} ${values.map((it) => valueName(puzzle, it)).join(" ")}`;
  const own = sign.isWritten && !isBare ? value !== null && valueName(puzzle, value) : undefined;
  return [
    wall && "wall",
    clues.isGrey && "grey",
    (own ?? (middle && spoken(middle))) || (!wall && "blank"),
    split?.[0] && `down ${split[0]}`,
    split?.[1] && `across ${split[1]}`,
    clues.corner && `clue ${clues.corner}`,
    sign.isWritten && isAside && middle && `clue ${spoken(middle)}`,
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
 * Each value has its own place in the cell, as on a keypad. Those ruled out are struck through,
 * unless they are most, when those that are left are shown instead.
 * @type {(puzzle: Puzzle, notes: number[], ruledOut: number[], excluded: number[]) => HTMLElement | null}
 */
function pencilNotes(puzzle, notes, ruledOut, excluded) {
  if (notes.length + ruledOut.length + excluded.length === 0) return null;
  const { min, max } = rangeOf(puzzle);
  const range = max - min + 1;
  const out = [...ruledOut, ...excluded].filter((value) => value >= min);
  const isMostlyOut = new Set(out).size > Math.max(3, range / 2);
  const all = isMostlyOut ? Array.from({ length: range }, (_, at) => min + at) : [];
  const left = all.filter((value) => !out.includes(value));
  const shown = [...new Set(isMostlyOut ? left : [...notes, ...out])].sort((a, b) => a - b);
  const hasPlaces = range <= MOST_PLACES;
  const across = Math.max(2, Math.ceil(Math.sqrt(hasPlaces ? range : shown.length)));
  const items = shown.map((value, index) => {
    const place = hasPlaces ? value - min : index;
    const style = { "grid-area": `${Math.floor(place / across) + 1} / ${(place % across) + 1}` };
    const isNew = excluded.includes(value);
    const tag = isNew || ruledOut.includes(value) ? "s" : "span";
    const isLeft = isMostlyOut && !notes.includes(value);
    return h(
      tag,
      { style, class: isNew ? "pz-excluded" : isLeft ? "pz-left" : null },
      textOf(glyphOf(puzzle, value)),
    );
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
  for (const [lamp, mark] of marks.slice(0, width * height).entries()) {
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
