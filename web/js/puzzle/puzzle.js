// A board together with what the engine says of its kind: all that a screen needs to show it.

import { ask } from "../shell/engine.js";
import { idOf } from "../shell/store.js";
import { HITORI } from "./hitori/presentation.js";
import { FROM_RULES } from "./presentation.js";
import { signOf } from "./signs.js";

/** @import { Operations, PuzzleBoard, PuzzleKind } from "../api.js" */

/** @typedef {Operations["puzzle.describe"]["reply"]} Description */
/** @typedef {Operations["puzzle.kinds"]["reply"][number]} ShippedKind */
/**
 * @typedef {object} Shown
 * @property {PuzzleBoard} board
 * @property {import("./signs.js").Sign} sign
 * @property {import("./presentation.js").Presentation} presentation
 * @property {PuzzleBoard} [described] The board that the engine laid out. A draft's runs ahead of it.
 * @property {boolean} [numbersRegions] Whether each cell shows the number of its region.
 */
/** @typedef {Description & Shown} Puzzle */

export const MAX_SIDE = 100;
const DESCRIBE_SECONDS = 10;

/** @param {PuzzleKind} kind */
export const isHitori = (kind) => kind.name === "hitori";

/** @param {PuzzleKind} kind */
export const presentationOf = (kind) => (isHitori(kind) ? HITORI : FROM_RULES);

/** @type {(kind: PuzzleKind, verb: string) => string} */
export const commandFor = (kind, verb) => presentationOf(kind).command(kind).replace("VERB", verb);

/** Parameters make no other kind. @type {(one: PuzzleKind, other: PuzzleKind) => boolean} */
export const isSameKind = (one, other) => (one.name ?? one.rules) === (other.name ?? other.rules);

/** The same for equal boards, wherever they come from. @param {PuzzleBoard} board */
export function boardId({ kind, width, clues, regions, others, boxes, alphabet }) {
  const params = Object.entries(kind.params ?? {}).sort();
  return idOf([
    kind.name ?? kind.rules,
    params,
    width,
    clues,
    regions,
    boxes,
    alphabet?.symbols ?? [],
    ...(others?.length ? [others] : []),
  ]);
}

/** The views of one puzzle follow each other. @type {{ id: string, reply: Description } | undefined} */
let latest;
/** @type {ShippedKind[] | undefined} */
let shipped;

/** @type {(board: PuzzleBoard, signal?: AbortSignal) => Promise<Puzzle>} */
export async function describe(board, signal) {
  const id = boardId(board);
  const options = { signal, seconds: DESCRIBE_SECONDS };
  const reply = latest?.id === id ? latest.reply : await ask("puzzle.describe", { board }, options);
  latest = { id, reply };
  const presentation = presentationOf(board.kind);
  return { ...reply, board, described: board, sign: signOf(reply), presentation };
}

/** @param {AbortSignal} [signal] */
export async function shippedKinds(signal) {
  shipped ??= await ask("puzzle.kinds", {}, { signal });
  return shipped;
}

/**
 * A typical board of a shipped kind: its first starter.
 * @type {(name: string, signal?: AbortSignal) => Promise<PuzzleBoard>}
 */
export async function sampleOf(name, signal) {
  const kind = (await shippedKinds(signal)).find((it) => it.name === name);
  if (!kind) throw new Error("There is no page at this address.");
  return kind.starters[0];
}

/** Whether a place is not the player's to mark. @type {(puzzle: Puzzle, place: number) => boolean} */
export const isFixed = (puzzle, place) =>
  place < puzzle.givens.length &&
  (!puzzle.cells || puzzle.givens[place] !== null || isWall(puzzle, place));

/** The values that a player can give a cell. @type {(puzzle: Puzzle) => { min: number, max: number }} */
export function rangeOf({ values, cells }) {
  const { min, max } = values ?? { min: 0, max: 1 };
  return { min: cells?.hasNone && !cells.allowsEmpty ? Math.max(1, min) : min, max };
}

/** Among stars, a cell that is in no region is one too. @type {(puzzle: Puzzle, cell: number) => boolean} */
export const isWall = ({ sign, board }, cell) =>
  sign.name === "lamp"
    ? board.clues[cell] !== null
    : sign.name === "star" && board.regions?.[cell] === 0;
