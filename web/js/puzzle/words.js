// The names that the page gives to cells, values, sizes, grades and times.

import { isEdge, placeName } from "./grid/places.js";

/** @import { PuzzleBoard, PuzzleClue, PuzzleGlyph, PuzzleGrade, PuzzleStep } from "../api.js" */
/** @import { Puzzle } from "./puzzle.js" */

/** @type {(board: PuzzleBoard, cell: number) => string} */
export const cellName = ({ width }, cell) =>
  `r${Math.floor(cell / width) + 1}c${(cell % width) + 1}`;

/** @param {{ width: number, height: number }} board */
export const sizeName = ({ width, height }) => `${width}×${height}`;

/** @param {number} seconds */
export function timeName(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/** @type {Record<PuzzleGrade, string>} */
export const GRADES = { easy: "Easy", medium: "Medium", hard: "Hard", expert: "Expert" };

/**
 * A clue or a value, in the letters that the puzzle was given in, if it was.
 * @type {(board: PuzzleBoard, clue: PuzzleClue | null) => string}
 */
export function spell({ alphabet }, clue) {
  const letter = typeof clue === "number" && alphabet?.symbols[clue - alphabet.first];
  return letter || String(clue ?? "");
}

/** The number that a key spells in a puzzle's letters. @type {(board: PuzzleBoard, key: string) => number | undefined} */
export function numberOfLetter({ alphabet }, key) {
  const at = alphabet?.symbols.findIndex((it) => it.toLowerCase() === key.toLowerCase()) ?? -1;
  return alphabet && at >= 0 ? alphabet.first + at : undefined;
}

/** A cell's value in a word. @type {(puzzle: Puzzle, value: number) => string} */
export const valueName = ({ board, cells }, value) =>
  value === 0 && cells?.hasNone ? "empty" : (cells?.words[value - 1] ?? spell(board, value));

/** A cell's value as it is shown. @type {(puzzle: Puzzle, value: number) => PuzzleGlyph} */
export const glyphOf = ({ board, cells }, value) =>
  cells?.glyphs[value - 1] ?? { text: value === 0 && cells?.hasNone ? "·" : spell(board, value) };

/** As in "r1c1 is shaded" and "r1c1 is 5". @type {(puzzle: Puzzle, value: number) => string} */
export const stateName = (puzzle, value) =>
  puzzle.sign.twoWay?.states[value] ?? valueName(puzzle, value);

/** What an edge with a value has: "a line", "no border", "2 bridges". @type {(puzzle: Puzzle, value: number) => string} */
export function edgeName({ edges }, value) {
  const thing = edges?.values ? edges.name : edges?.kind === "borders" ? "border" : "line";
  if (value === 0) return `no ${thing}`;
  if (!edges?.values) return `a ${thing}`;
  return `${value} ${thing}${value === 1 || thing.endsWith("s") ? "" : "s"}`;
}

/** "r1c1 is shaded", "r1c1-r1c2 has a line". @type {(puzzle: Puzzle, place: number, value: number) => string} */
export function claim(puzzle, place, value) {
  const said = isEdge(puzzle, place)
    ? `has ${edgeName(puzzle, value)}`
    : `is ${stateName(puzzle, value)}`;
  return `${placeName(puzzle, place)} ${said}`;
}

/** @type {(puzzle: Puzzle, technique: PuzzleStep["technique"]) => { name: string, idea: string }} */
export function techniqueOf({ presentation, cells, edges }, technique) {
  const { name, idea } = presentation.techniques[technique] ?? { name: technique, idea: "" };
  const subject = `highlighted ${cells ? "cell or edge" : "edge"}`;
  return { name, idea: edges ? idea.replace("outlined cell", subject) : idea };
}

/**
 * A text of the engine's as a player reads it. A cell's name keeps its small letter, and a rule that
 * has no sentence is not quoted as a formula.
 * @param {string} text
 */
export const forPlayer = (text) =>
  capitalised(
    text
      .replace(/the rule that `[^`]*`/g, "one of the rules")
      .replace(/`[^`]*`/g, "the rules say so"),
  );

/** @param {string} text */
export const capitalised = (text) => text.replace(/^(?!r\d+c\d)./, (first) => first.toUpperCase());

/** A phrase of the engine's as a sentence. @param {string} text */
export const asSentence = (text) => capitalised(text) + (/[.!?]$/.test(text) ? "" : ".");
