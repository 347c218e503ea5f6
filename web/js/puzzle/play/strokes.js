// What a drag does: it paints a run of cells, draws a line, or pulls out a rectangle.

import { cellsAt, isEdge, middleOf, placeAt } from "../grid/places.js";
import { closedRooms, roomOf } from "../grid/rooms.js";
import { isFixed } from "../puzzle.js";

/** @import { Game } from "../game.js" */
/** @import { Point } from "../grid/places.js" */
/** @import { GridView } from "../grid/view.js" */
/** @import { Change, Mark } from "../marks.js" */
/** @import { Puzzle } from "../puzzle.js" */
/** @import { Stroke } from "./gestures.js" */

/** Makes changes, all as one move. @typedef {(changes: Change[]) => void} Pen */

/** How far towards the next point of its lattice a line must be pulled, of 2. */
const PULL = 1.2;

/** @type {(puzzle: Puzzle, point: Point) => number | undefined} */
export const cellAt = (puzzle, [x, y]) =>
  placeAt(puzzle, [2 * Math.floor(x / 2) + 1, 2 * Math.floor(y / 2) + 1]);

/** The nearest middle of a cell, or with an origin of 0 the nearest corner. @type {(puzzle: Puzzle, point: Point, origin: number) => Point} */
export function nearest({ board }, [x, y], origin) {
  /** @type {(at: number, cells: number) => number} */
  const snap = (at, cells) =>
    Math.max(origin, Math.min(2 * cells - origin, 2 * Math.round((at - origin) / 2) + origin));
  return [snap(x, board.width), snap(y, board.height)];
}

/**
 * Gives a mark to the cells that have the first one's.
 * @type {(game: Game, first: number, mark: Mark, pen: Pen) => Stroke}
 */
export function runStroke({ puzzle, marks }, first, mark, pen) {
  const [before, start] = [isFixed(puzzle, first) ? null : marks[first], middleOf(puzzle, first)];
  // Where runs are counted, a stroke keeps to its row or its column.
  const isStraight = puzzle.layout.margins.strips.length > 0;
  /** @type {number | undefined} */
  let kept;
  pen([[first, mark]]);
  return {
    move(point) {
      if (isStraight && cellAt(puzzle, point) !== first) {
        kept ??= Number(Math.abs(point[0] - start[0]) > Math.abs(point[1] - start[1]));
        point[kept] = start[kept];
      }
      const cell = cellAt(puzzle, point);
      if (cell !== undefined && marks[cell] === before) pen([[cell, mark]]);
    },
    end: () => true,
  };
}

/** The places that are marked together with one. @type {(puzzle: Puzzle, place: number) => number[]} */
export const spanOf = (puzzle, place) =>
  (puzzle.edges?.bridges && isEdge(puzzle, place) && bridgeOver(puzzle, place)) || [place];

/**
 * The edges from one clue to the next, unless the rim comes first.
 * @type {(puzzle: Puzzle, edge: number) => number[] | undefined}
 */
export function bridgeOver(puzzle, edge) {
  const [x, y] = middleOf(puzzle, edge);
  const span = [edge];
  for (const [end, way] of [-2, 2].entries()) {
    let last = edge;
    for (let by = way; puzzle.board.clues[cellsAt(puzzle, last)[end]] === null; by += way) {
      const next = placeAt(puzzle, x % 2 ? [x, y + by] : [x + by, y]);
      if (next === undefined) return undefined;
      span.push(next);
      last = next;
    }
  }
  return span;
}

/**
 * Marks the edges from point to point of a lattice. Going back takes the last one off again.
 * @param {Game} game
 * @param {Point} start
 * @param {number} origin 1 to go from cell to cell, and 0 from corner to corner.
 * @param {(first: Mark) => Mark} choose The stroke's mark, from that of its first edge.
 * @param {Pen} pen
 * @returns {Stroke}
 */
export function lineStroke({ puzzle, marks }, start, origin, choose, pen) {
  let at = nearest(puzzle, start, origin);
  /** @type {{ edge: number, before: Change[] }[]} */
  const path = [];
  /** @type {{ first: Mark, mark: Mark } | undefined} */
  let chosen;
  /** @param {number} edge */
  const cross = (edge) => {
    chosen ??= { first: marks[edge], mark: choose(marks[edge]) };
    const { first, mark } = chosen;
    if (path.at(-1)?.edge === edge) return pen(path.pop()?.before ?? []);
    // An eraser takes off only what it began on, and a cross never replaces a line.
    const isTaken = (/** @type {number} */ it) =>
      mark === null ? marks[it] === first : mark !== 0 || !marks[it];
    const edges = spanOf(puzzle, edge).filter(isTaken);
    path.push({ edge, before: edges.map((it) => [it, marks[it]]) });
    return pen(edges.map((it) => [it, mark]));
  };
  return {
    move([x, y]) {
      const [right, down] = [x - at[0], y - at[1]];
      if (Math.max(Math.abs(right), Math.abs(down)) < PULL) return;
      const ways = [
        [Math.sign(right), 0],
        [0, Math.sign(down)],
      ];
      if (Math.abs(right) < Math.abs(down)) ways.reverse();
      // A hand that has left the grid still draws along its rim.
      for (const [across, along] of ways) {
        const next = nearest(puzzle, [at[0] + 2 * across, at[1] + 2 * along], origin);
        if (String(next) === String(at) || across * right + along * down < PULL) continue;
        const edge = placeAt(puzzle, [at[0] + across, at[1] + along]);
        at = next;
        if (edge !== undefined) cross(edge);
        return;
      }
    },
    end: () => chosen !== undefined,
  };
}

/** The changes that take away the finished rooms which have any of some cells. @type {(game: Game, cells: number[]) => Change[]} */
export function withoutRooms({ puzzle, marks }, cells) {
  const rooms = closedRooms(puzzle, marks);
  const gone = rooms.filter((room) => room.cells.some((cell) => cells.includes(cell)));
  const kept = new Set(rooms.flatMap((room) => (gone.includes(room) ? [] : room.rim)));
  const edges = gone.flatMap(({ inner, rim }) => [...inner, ...rim]);
  return edges.filter((edge) => !kept.has(edge)).map((edge) => [edge, null]);
}

/** The changes that make some cells a room, in place of those that it overlaps. @type {(game: Game, cells: number[]) => Change[]} */
export function withRoom(game, cells) {
  const { inner, rim } = roomOf(game.puzzle, cells);
  const changes = new Map(withoutRooms(game, cells));
  for (const edge of inner) changes.set(edge, 0);
  for (const edge of rim) changes.set(edge, 1);
  return [...changes];
}

/** Shows a rectangle with its area, and makes it a room when it is let go. @type {(game: Game, grid: GridView, start: Point, pen: Pen) => Stroke} */
export function rectangleStroke(game, grid, start, pen) {
  const { puzzle } = game;
  const from = nearest(puzzle, start, 1);
  let to = from;
  /** @type {number[]} */
  let cells = [];
  return {
    move(point) {
      if (String(nearest(puzzle, point, 1)) === String(to)) return;
      to = nearest(puzzle, point, 1);
      cells = [...puzzle.board.clues.keys()].filter((cell) =>
        middleOf(puzzle, cell).every((at, axis) => (at - from[axis]) * (at - to[axis]) <= 0),
      );
      grid.setGhosts(roomOf(puzzle, cells).rim.map((edge) => [edge, 1]));
      grid.paint("light", { because: cells });
      grid.paint("note", { [cells.length]: [cells[0]] });
    },
    end(isKept) {
      if (cells.length === 0) return false;
      grid.setGhosts();
      grid.clear("light", "note");
      if (isKept && cells.length > 1) pen(withRoom(game, cells));
      return true;
    },
  };
}
