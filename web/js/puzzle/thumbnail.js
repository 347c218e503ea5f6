// A puzzle as a small picture. It is the grid that is played on, drawn at a fair size and shrunk.

import { h } from "../shell/dom.js";
import { GridView } from "./grid/view.js";

/** @import { Mark } from "./marks.js" */

/** A larger puzzle would be a grey square, and slow to draw. */
const MOST_CELLS = 400;

/** @type {(puzzle: import("./puzzle.js").Puzzle, marks: Mark[], signal: AbortSignal) => HTMLElement | null} */
export function thumbnail(puzzle, marks, signal) {
  if (puzzle.board.clues.length > MOST_CELLS) return null;
  const grid = new GridView(puzzle, "", signal);
  grid.setMarks(marks);
  // The grid leaves its stage, which would size it, and is no grid to a screen reader any more.
  const { table } = grid;
  for (const part of [table, ...table.querySelectorAll("[role]")]) part.removeAttribute("role");
  const picture = h("div", { class: "pz-miniature", "aria-hidden": true, inert: true }, table);
  const fit = () => {
    const room = picture.parentElement?.clientWidth ?? 0;
    picture.style.scale = String(room / Math.max(1, table.offsetWidth, table.offsetHeight));
  };
  const observer = new ResizeObserver(fit);
  observer.observe(table);
  signal.addEventListener("abort", () => observer.disconnect());
  return picture;
}
