// Steps and arguments by contradiction, drawn on a grid and listed beside it.

import { h } from "../../shell/dom.js";
import { changesFor, factsOf } from "../marks.js";
import { withCells } from "../parts.js";
import { forPlayer } from "../words.js";
import { placeOf } from "./places.js";

/** @import { Cell, PuzzleLink, PuzzleMark, PuzzleStep } from "../../api.js" */
/** @import { GridView } from "./view.js" */

/** The places of some cells or marks. @type {(grid: GridView, cells: Cell[]) => number[]} */
export const cellsOn = (grid, cells) => cells.map((cell) => placeOf(grid.puzzle, cell));

/** @param {GridView} grid */
export function clearStep(grid) {
  grid.clear("light", "note", "point");
  grid.setGhosts();
}

/**
 * Lights the cells that something rests on, and outlines those that it settles.
 * @param {GridView} grid
 * @param {Cell[]} because
 * @param {Cell[]} settled
 */
export function lightStep(grid, because, settled) {
  clearStep(grid);
  const lights = { because: cellsOn(grid, because), target: cellsOn(grid, settled) };
  grid.paint("light", lights);
  grid.reveal(lights.target[0] ?? lights.because[0]);
}

/**
 * The cells that a step rests on. If it rests on clues alone, they are the cells, rows and columns
 * that its rule names.
 * @type {(grid: GridView, step: PuzzleStep) => { cells: Cell[], names?: string[] }}
 */
export function groundsOf({ board: { width, height } }, { because, rules }) {
  if (because.length > 0) return { cells: because };
  const found = [...(rules?.[0] ?? "").matchAll(/\br(\d+)c(\d+)\b|\brow (\d+)|\bcolumn (\d+)/g)];
  const cells = found.flatMap(([, row, col, wholeRow, wholeCol]) =>
    Array.from({ length: wholeRow ? width : wholeCol ? height : 1 }, (_, at) => ({
      row: Number(row ?? wholeRow ?? at + 1),
      col: Number(col ?? wholeCol ?? at + 1),
    })),
  );
  const isInside = cells.every(
    ({ row, col }) => row > 0 && col > 0 && row <= height && col <= width,
  );
  return isInside && cells.length > 0
    ? { cells, names: found.map(([name]) => name) }
    : { cells: [] };
}

/** Draws marks that are not made. @type {(grid: GridView, marks: PuzzleMark[]) => void} */
export function showGhosts(grid, marks) {
  grid.setGhosts(changesFor(grid.puzzle, [], factsOf(grid.puzzle, marks)));
}

/**
 * Draws an argument as it stands at one of its lines. Each mark bears the number of its line.
 * @param {GridView} grid
 * @param {PuzzleLink[]} chain
 * @param {number} line
 */
export function showArgument(grid, chain, line) {
  /** @type {number[]} */
  let standing = [];
  chain.slice(0, line + 1).forEach(({ kind, depth }, index) => {
    if (kind === "suppose") standing = standing.filter((earlier) => chain[earlier].depth < depth);
    standing.push(index);
  });
  const { cells, because } = chain[line];
  lightStep(grid, because, cells);
  if (cells.length === 0) grid.paint("light", { wrong: cellsOn(grid, because) });
  showGhosts(
    grid,
    standing.flatMap((index) => chain[index].cells),
  );
  const notes = standing.map((index) => [index + 1, cellsOn(grid, chain[index].cells)]);
  grid.paint("note", Object.fromEntries(notes));
}

/**
 * An argument's lines, each a button.
 * @param {GridView} grid
 * @param {PuzzleLink[]} chain
 * @param {(line: number) => void} onPick
 */
export function argumentList(grid, chain, onPick) {
  const buttons = chain.map(({ text, depth, cells }, line) =>
    h(
      "button",
      {
        type: "button",
        class: cells.length === 0 ? "pz-broken" : null,
        style: { "--depth": Math.min(depth, 4) },
        onclick: () => onPick(line),
      },
      h("span", { class: "pz-line-number" }, line + 1),
      h("span", {}, withCells(grid, forPlayer(text))),
    ),
  );
  const items = buttons.map((item) => h("li", {}, item));
  const element = h("ol", { class: "pz-argument", "aria-label": "The argument" }, items);
  /** @param {number} line */
  const setCurrent = (line) => {
    for (const [index, item] of buttons.entries())
      item.ariaCurrent = index === line ? "step" : null;
    const item = items[line];
    if (item) element.scrollTop = item.offsetTop - (element.clientHeight - item.offsetHeight) / 2;
  };
  return { element, setCurrent };
}
