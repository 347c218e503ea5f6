// The rooms that a player has finished, where the answer divides the grid.

import { cellsAt, edgeAt, SIDES } from "./places.js";

/** @import { PuzzleSide } from "../../api.js" */
/** @import { Mark } from "../marks.js" */
/** @import { Puzzle } from "../puzzle.js" */

/** Its cells, the edges between them, and the borders around it. @typedef {{ cells: number[], inner: number[], rim: number[] }} Room */

/** @type {(puzzle: Puzzle, cells: number[]) => Room} */
export function roomOf(puzzle, cells) {
  const own = new Set(cells);
  const sides = /** @type {PuzzleSide[]} */ (Object.keys(SIDES));
  const edges = [
    ...new Set(cells.flatMap((cell) => sides.flatMap((side) => edgeAt(puzzle, cell, side) ?? []))),
  ];
  const isInner = (/** @type {number} */ edge) => cellsAt(puzzle, edge).every((it) => own.has(it));
  return { cells, inner: edges.filter(isInner), rim: edges.filter((edge) => !isInner(edge)) };
}

/** The sets of cells that are tied together and have borders all round. @type {(puzzle: Puzzle, marks: Mark[]) => Room[]} */
export function closedRooms(puzzle, marks) {
  const seen = new Set();
  const rooms = [];
  for (const first of puzzle.board.clues.keys()) {
    if (seen.has(first)) continue;
    const cells = new Set([first]);
    for (const cell of cells) {
      seen.add(cell);
      for (const edge of roomOf(puzzle, [cell]).rim.filter((it) => marks[it] === 0)) {
        for (const other of cellsAt(puzzle, edge)) cells.add(other);
      }
    }
    const room = roomOf(puzzle, [...cells]);
    if (room.rim.every((edge) => marks[edge] === 1)) rooms.push(room);
  }
  return rooms;
}
