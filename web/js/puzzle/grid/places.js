// The places that a player marks: the cells, row by row from 0, and then the edges, in the engine's
// order. A *point* is counted in half cells from the grid's top left, so the middle of a cell has
// two odd coordinates, a corner two even ones, and the middle of an edge one of each.

/** @import { Cell, PuzzleSide } from "../../api.js" */
/** @import { Puzzle } from "../puzzle.js" */

/** @typedef {[x: number, y: number]} Point */

/** @type {Record<PuzzleSide, Point>} */
export const SIDES = { top: [0, -1], right: [1, 0], bottom: [0, 1], left: [-1, 0] };

/** The lattice whose points the edges join: the corners, or else the middles. @param {Puzzle} puzzle */
function latticeOf({ board: { width, height }, edges }) {
  const more = Number(edges?.kind === "around");
  const [cols, rows] = [width + more, height + more];
  return { cols, rows, across: rows * (cols - 1), origin: 1 - more, area: width * height };
}

/** @param {Puzzle} puzzle */
export function numPlaces(puzzle) {
  const { cols, rows, across, area } = latticeOf(puzzle);
  return area + (puzzle.edges ? across + (rows - 1) * cols : 0);
}

/** @type {(puzzle: Puzzle, place: number) => boolean} */
export const isEdge = ({ board }, place) => place >= board.clues.length;

/** The cell or the edge whose middle is at a point. @type {(puzzle: Puzzle, point: Point) => number | undefined} */
export function placeAt(puzzle, [x, y]) {
  const { width, height } = puzzle.board;
  if (x < 0 || y < 0 || x > 2 * width || y > 2 * height) return undefined;
  if (x % 2 && y % 2) return (y >> 1) * width + (x >> 1);
  const { cols, rows, across, origin, area } = latticeOf(puzzle);
  const [u, v] = [x - origin, y - origin];
  if (!puzzle.edges || (x + y) % 2 === 0) return undefined;
  if (u < 0 || v < 0 || u > 2 * cols - 2 || v > 2 * rows - 2) return undefined;
  return area + (u % 2 ? (v >> 1) * (cols - 1) : across + (v >> 1) * cols) + (u >> 1);
}

/** @type {(puzzle: Puzzle, place: number) => Point} */
export function middleOf(puzzle, place) {
  const { width } = puzzle.board;
  const { cols, across, origin, area } = latticeOf(puzzle);
  /** @type {(index: number, each: number, x: number, y: number) => Point} */
  const nth = (index, each, x, y) => [2 * (index % each) + x, 2 * Math.floor(index / each) + y];
  if (place < area) return nth(place, width, 1, 1);
  if (place < area + across) return nth(place - area, cols - 1, origin + 1, origin);
  return nth(place - area - across, cols, origin, origin + 1);
}

/** The edge that runs along a side of a cell, or crosses it. @type {(puzzle: Puzzle, cell: number, side: PuzzleSide) => number | undefined} */
export function edgeAt(puzzle, cell, side) {
  const [[x, y], [right, down]] = [middleOf(puzzle, cell), SIDES[side]];
  return placeAt(puzzle, [x + right, y + down]);
}

/** The place of a cell or a mark of the engine's. @type {(puzzle: Puzzle, mark: Cell & { side?: PuzzleSide }) => number} */
export function placeOf(puzzle, { row, col, side }) {
  const cell = (row - 1) * puzzle.board.width + col - 1;
  return (side && edgeAt(puzzle, cell, side)) ?? cell;
}

/** A cell itself, or the one or two beside an edge. @type {(puzzle: Puzzle, place: number) => number[]} */
export function cellsAt(puzzle, place) {
  if (!isEdge(puzzle, place)) return [place];
  const [x, y] = middleOf(puzzle, place);
  return [-1, 1].flatMap((by) => placeAt(puzzle, x % 2 ? [x, y + by] : [x + by, y]) ?? []);
}

/** As the engine has it: `r1c2`, `r1c1-r1c2`, `r1c1|r1c2` or `the top of r1c1`. @type {(puzzle: Puzzle, place: number) => string} */
export function placeName(puzzle, place) {
  const { width } = puzzle.board;
  const names = cellsAt(puzzle, place).map(
    (cell) => `r${Math.floor(cell / width) + 1}c${(cell % width) + 1}`,
  );
  if (!isEdge(puzzle, place) || names.length > 1) {
    return names.join(puzzle.edges?.kind === "between" ? "-" : "|");
  }
  const [x, y] = middleOf(puzzle, place);
  return `the ${x % 2 ? (y ? "bottom" : "top") : x ? "right" : "left"} of ${names[0]}`;
}
