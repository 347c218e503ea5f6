// A board as a setter changes it: a layer for each input of its rules. Boards are never changed in
// place.

/** @import { PuzzleBoard, PuzzleInput, PuzzleKind } from "../../api.js" */
/** @import { Puzzle } from "../puzzle.js" */

/** @typedef {PuzzleBoard["clues"][number]} Clue `null` is a blank. */
/** @typedef {{ width: number, height: number }} Size */
/**
 * @typedef {PuzzleInput & { usual?: number }} Layer `usual` is the largest number that it is likely
 *   to hold, where its forms set no limit.
 */

/** A form of numbers without a limit ends here. */
export const UNBOUNDED = 2 ** 32 - 1;
/** A wall has no more lamps beside it. */
const MOST_LAMPS = 4;

/** The inputs that lie on the grid. Rules that declare none have up to two. @type {(puzzle: Puzzle) => Layer[]} */
export function layersOf({ inputs, usesClues, usesRegions, words, sign, values, board }) {
  const side = Math.max(board.width, board.height);
  const declared = inputs.filter(({ places }) => places !== "header");
  if (declared.length > 0) return declared;
  const plain = { places: /** @type {const} */ ("cells"), other: null, styles: [], signs: [] };
  const areValues = sign.name === "bit" || (sign.isWritten && !!board.kind.name);
  const numbers =
    sign.name === "lamp"
      ? { min: 0, max: MOST_LAMPS }
      : areValues
        ? (values ?? { min: 0, max: 1 })
        : { min: 0, max: UNBOUNDED };
  /** @type {Layer["forms"]} */
  const forms = words.map((word) => ({ kind: "word", word }));
  forms.unshift({ kind: "numbers", ...numbers });
  /** @type {Layer[]} */
  const both = [
    { ...plain, name: "clue", store: "clues", forms, usual: side },
    { ...plain, name: "region", store: "regions", forms: [{ kind: "regions" }], usual: side },
  ];
  return both.filter((_, at) => (at === 0 ? usesClues || !usesRegions : usesRegions));
}

/** @param {Layer} layer */
export const isMap = ({ forms }) => forms[0].kind === "regions";

/** Whether a map shows only by the lines around its regions. @param {Layer} layer */
export const isLined = (layer) => isMap(layer) && layer.styles.every((it) => it === "dashed");

/** Thick lines divide the whole grid. Under any other look, a cell begins in no region. @type {(layer: Layer) => Clue} */
export const blankOf = (layer) =>
  layer.store !== "regions" ? null : layer.styles.length === 0 ? 1 : 0;

/** A layer's places as blocks of rows, in their order. @type {(places: Layer["places"], size: Size) => Size[]} */
export function blocksOf(places, { width, height }) {
  const sides = {
    header: [],
    cells: [[width, height]],
    corners: [[width + 1, height + 1]],
    edges: [
      [width - 1, height],
      [width, height - 1],
    ],
    cols: [[width, 1]],
    rows: [[1, height]],
  };
  return sides[places].map(([width, height]) => ({ width, height }));
}

/** @type {(layer: Layer, size: Size) => number} */
export const countOf = ({ places }, size) =>
  blocksOf(places, size).reduce((sum, { width, height }) => sum + width * height, 0);

/** @type {(board: PuzzleBoard, layer: Layer) => Clue[]} */
export function cluesIn(board, layer) {
  const { store, other } = layer;
  const own = store === "clues" || store === "regions" ? board[store] : board.others?.[other ?? 0];
  return own ?? Array(countOf(layer, board)).fill(blankOf(layer));
}

/** @type {(board: PuzzleBoard, layer: Layer, clues: Clue[]) => PuzzleBoard} */
export function withClues(board, layer, clues) {
  if (layer.store === "clues") return { ...board, clues };
  if (layer.store === "regions") return { ...board, regions: clues.map(Number) };
  const others = [...(board.others ?? [])];
  others[layer.other ?? 0] = clues;
  return { ...board, others };
}

/** @type {(board: PuzzleBoard, layer: Layer, place: number, clue: Clue) => PuzzleBoard} */
export const withClue = (board, layer, place, clue) =>
  withClues(board, layer, cluesIn(board, layer).with(place, clue ?? blankOf(layer)));

/** The same with a list of clues for each layer, as the engine writes a board. @type {(board: PuzzleBoard, layers: Layer[]) => PuzzleBoard} */
const completed = (board, layers) =>
  layers.reduce((it, layer) => withClues(it, layer, cluesIn(it, layer)), board);

/** @type {(kind: PuzzleKind, size: Size) => PuzzleBoard} */
export const blankBoard = (kind, { width, height }) => ({
  kind,
  width,
  height,
  clues: Array(width * height).fill(null),
});

/** @type {(board: PuzzleBoard, layers: Layer[]) => PuzzleBoard} */
export function cleared(board, layers) {
  const { boxes, alphabet } = board;
  const kept = { ...(boxes && { boxes }), ...(alphabet && { alphabet }) };
  return completed({ ...blankBoard(board.kind, board), ...kept }, layers);
}

/**
 * A board of another size, with the old clues at its top left. Outlined regions grow into the new
 * cells.
 * @type {(board: PuzzleBoard, layers: Layer[], size: Size) => PuzzleBoard}
 */
export function resized(board, layers, size) {
  const { kind, alphabet } = board;
  /** @type {PuzzleBoard} */
  let result = { ...blankBoard(kind, size), ...(alphabet && { alphabet }) };
  for (const layer of layers) {
    const [old, blank] = [[...cluesIn(board, layer)], blankOf(layer)];
    const clues = blocksOf(layer.places, size).flatMap(({ width, height }, at) => {
      const from = blocksOf(layer.places, board)[at];
      const own = old.splice(0, from.width * from.height);
      return Array.from({ length: width * height }, (_, place) => {
        const [row, col] = [Math.floor(place / width), place % width];
        const isKept = (row < from.height && col < from.width) || blank === 1;
        const nearest = Math.min(row, from.height - 1) * from.width + Math.min(col, from.width - 1);
        return isKept ? own[nearest] : blank;
      });
    });
    result = withClues(result, layer, clues);
  }
  return result;
}

/** @param {PuzzleBoard} board */
export const isEmpty = ({ clues, regions, others = [] }) =>
  [clues, ...others].flat().every((clue) => clue === null) && new Set(regions).size <= 1;

/** The least label that no region has. @param {Clue[]} labels */
export function freshLabel(labels) {
  const taken = new Set(labels);
  let label = 1;
  while (taken.has(label)) label += 1;
  return label;
}

/** Each piece of a region as a region of its own. @type {(board: PuzzleBoard, layer: Layer) => PuzzleBoard} */
export function withPiecesApart(board, layer) {
  const [labels, { width }] = [cluesIn(board, layer), board];
  /** @type {(Clue | undefined)[]} */
  const parted = labels.map((label) => (label ? undefined : label));
  let count = 0;
  for (const first of labels.keys()) {
    if (parted[first] === undefined) count += 1;
    for (const waiting = [first]; waiting.length > 0; ) {
      const cell = /** @type {number} */ (waiting.pop());
      if (labels[cell] !== labels[first] || parted[cell] !== undefined) continue;
      parted[cell] = count;
      waiting.push(cell - width, cell + width);
      if (cell % width > 0) waiting.push(cell - 1);
      if (cell % width < width - 1) waiting.push(cell + 1);
    }
  }
  return withClues(board, layer, /** @type {Clue[]} */ (parted));
}
