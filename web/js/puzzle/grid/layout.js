// Where a board's clues are drawn. The engine lays them out, as it does for print. A board that is
// being edited runs ahead of that, and until the engine catches up its new clues are plain text.

import { spell } from "../words.js";

/** @import { PuzzleBoard, PuzzleCellClues, PuzzleLayout } from "../../api.js" */
/** @import { Puzzle } from "../puzzle.js" */

/** @type {(board: PuzzleBoard, cell: number) => PuzzleCellClues} */
function plain(board, cell) {
  const clue = board.clues[cell];
  if (clue === null) return {};
  return {
    middle: Array.isArray(clue) ? { list: clue.map(String) } : { text: spell(board, clue) },
  };
}

/** The layout of a board whose rules are not known. @type {(board: PuzzleBoard) => PuzzleLayout} */
const plainLayout = (board) => ({
  cells: board.clues.map((_, cell) => plain(board, cell)),
  onLines: [],
  margins: { strips: [] },
  rooms: board.regions ? [board.regions] : [],
  cages: [],
  hasInk: false,
});

/** @type {(puzzle: Puzzle) => PuzzleLayout} */
export function layoutOf({ board, described, layout, inputs }) {
  if (!described || described === board) return layout;
  if (described.width !== board.width || described.height !== board.height) {
    return plainLayout(board);
  }
  const cells = layout.cells.map((own, cell) =>
    String(board.clues[cell]) === String(described.clues[cell]) ? own : plain(board, cell),
  );
  const styles = inputs.find(({ store }) => store === "regions")?.styles ?? [];
  /** A board's own regions are the first map of their style. @param {number[][]} maps */
  const renewed = (maps) => (board.regions ? [board.regions, ...maps.slice(1)] : maps);
  if (styles.includes("dashed")) return { ...layout, cells, cages: renewed(layout.cages) };
  return { ...layout, cells, rooms: styles.length > 0 ? layout.rooms : renewed(layout.rooms) };
}
