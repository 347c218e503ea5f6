// A grid on the screen. It draws what it is told and keeps a cursor; it knows no rules.
//
// Besides its mark, a cell has a value in each of some layers, which css/puzzle/grid.css draws.
// Cells are indices, row by row from 0.

import { h } from "../../shell/dom.js";
import { isSameMark } from "../marks.js";
import { drawCell, litCells } from "./cell.js";
import { outlines } from "./outlines.js";
import { Zoom } from "./zoom.js";

/** @import { Change, Mark } from "../marks.js" */
/** @import { Puzzle } from "../puzzle.js" */

/**
 * - `error`: `broken`, `repeated`, `touching`, `cut-off` or `wall`
 * - `light`: `because`, `target`, `wrong` or `doubt`
 * - `note`: a few characters in the corner
 * - `trial`, `repeating`, `implied`, `point`, `lit`, `alike`: `on`
 * @typedef {"error" | "light" | "note" | "trial" | "repeating" | "implied" | "point" | "lit" | "alike"} Layer
 */

/** What a screen reader says of a cell, by layer and value. @type {Record<string, string>} */
const SPOKEN = {
  "trial on": "on trial",
  "error broken": "breaks a rule",
  "error repeated": "repeated",
  "error touching": "touches a shaded cell",
  "error cut-off": "cut off",
  "repeating on": "still repeats",
  "implied on": "beside a shaded cell",
  "lit on": "lit",
  "light because": "highlighted",
  "light target": "outlined",
  "light wrong": "at fault",
  "light doubt": "in doubt",
};

/** Past so many cells, rows out of sight are not drawn and nothing is animated. */
const LARGE = 900;

export class GridView {
  cursor = 0;
  /** Called when the cursor has moved. @type {(cell: number) => void} */
  onCursor = () => {};

  /** @type {Mark[]} */
  #marks;
  /** Marks that are drawn but not made: an offer, or part of an argument. @type {Map<number, Mark>} */
  #ghosts = new Map();
  /** What each cell holds, in words. @type {string[]} */
  #contents = [];
  /** @type {Map<Layer, Map<number, string>>} */
  #layers = new Map();
  #outlines;
  #zoom;

  /**
   * @param {Puzzle} puzzle
   * @param {string} label
   * @param {AbortSignal} signal
   */
  constructor(puzzle, label, signal) {
    const { width, height, clues } = puzzle.board;
    this.puzzle = puzzle;
    this.#marks = clues.map(() => null);
    this.cells = clues.map((_, cell) =>
      h("div", { class: "pz-cell", role: "gridcell", "data-cell": cell }),
    );
    for (const cell of clues.keys()) this.#draw(cell);
    this.cells[0].tabIndex = 0;

    /** @param {number | string} text */
    const axis = (text) => h("div", { class: "pz-axis", "aria-hidden": true }, text);
    const columns = Array.from({ length: width }, (_, col) => axis(col + 1));
    const rows = Array.from({ length: height }, (_, row) => {
      const cells = this.cells.slice(row * width, (row + 1) * width);
      return h("div", { class: "pz-row", role: "row" }, axis(row + 1), cells);
    });
    const style = { "--columns": width, "--rows": height };
    this.#outlines = outlines(puzzle);
    this.table = h(
      "div",
      { class: "pz-grid", role: "grid", "aria-label": label, "data-sign": puzzle.sign.name, style },
      h("div", { class: "pz-columns", "aria-hidden": true }, axis(""), columns),
      rows,
      this.#outlines,
    );
    this.table.classList.toggle("pz-large", clues.length > LARGE);
    this.table.addEventListener("keydown", (event) => this.#navigate(event));
    this.#zoom = new Zoom(this.table, puzzle.board, signal);
    this.element = this.#zoom.element;
  }

  get board() {
    return this.puzzle.board;
  }

  /** The cell that an event happened in. @param {{ target: EventTarget | null }} event */
  cellOf({ target }) {
    const cell = target instanceof HTMLElement ? target.dataset.cell : undefined;
    return cell === undefined ? undefined : Number(cell);
  }

  /** Shows other clues on a grid of the same size and sign. @param {Puzzle} puzzle */
  setPuzzle(puzzle) {
    /** @type {(it: Puzzle, cell: number) => string} */
    const facts = ({ board, givens }, cell) =>
      `${board.clues[cell]} ${givens[cell]} ${board.regions?.[cell]} ${board.alphabet?.symbols}`;
    const before = this.puzzle;
    this.puzzle = puzzle;
    for (const cell of this.cells.keys()) {
      if (facts(before, cell) !== facts(puzzle, cell)) this.#draw(cell);
    }
    const old = this.#outlines;
    this.#outlines = outlines(puzzle);
    old.replaceWith(this.#outlines);
  }

  /** @param {Mark[]} [marks] With none, every cell is open. */
  setMarks(marks = []) {
    for (const [cell, before] of this.#marks.entries()) {
      if (isSameMark(marks[cell] ?? null, before)) continue;
      this.#marks[cell] = marks[cell] ?? null;
      this.#draw(cell);
    }
    if (this.puzzle.sign.name === "lamp") this.paint("lit", { on: litCells(this.puzzle, marks) });
  }

  /** @param {Change[]} [ghosts] */
  setGhosts(ghosts = []) {
    const before = this.#ghosts;
    this.#ghosts = new Map(ghosts);
    for (const cell of new Set([...before.keys(), ...this.#ghosts.keys()])) this.#draw(cell);
  }

  /**
   * Replaces a layer. Where a cell is listed twice, the later value wins.
   * @param {Layer} layer
   * @param {Record<string, number[]>} [cellsByValue]
   */
  paint(layer, cellsByValue = {}) {
    const before = this.#layers.get(layer) ?? new Map();
    const after = new Map();
    for (const [value, cells] of Object.entries(cellsByValue)) {
      for (const cell of cells) after.set(cell, value);
    }
    this.#layers.set(layer, after);
    for (const cell of new Set([...before.keys(), ...after.keys()])) {
      if (before.get(cell) === after.get(cell)) continue;
      if (after.has(cell)) this.cells[cell].dataset[layer] = after.get(cell);
      else delete this.cells[cell].dataset[layer];
      this.#rename(cell);
    }
  }

  /** @param {...Layer} layers */
  clear(...layers) {
    for (const layer of layers) this.paint(layer);
  }

  /** @type {(cell: number, options?: { focus?: boolean }) => void} */
  moveCursor(cell, { focus = true } = {}) {
    const [from, to] = [this.cells[this.cursor], this.cells[cell]];
    to.tabIndex = 0;
    if (focus) to.focus({ preventScroll: true });
    if (from !== to) from.removeAttribute("tabindex");
    this.cursor = cell;
    this.onCursor(cell);
  }

  /** Scrolls a large grid, and not the page, until a cell is in sight. @param {number} [cell] */
  reveal(cell) {
    if (cell !== undefined) this.#zoom.reveal(this.cells[cell]);
  }

  /** @param {number} cell */
  #draw(cell) {
    const ghost = this.#ghosts.get(cell) ?? null;
    this.#contents[cell] = drawCell(this.cells[cell], this.puzzle, cell, this.#marks[cell], ghost);
    this.#rename(cell);
  }

  /** @param {number} cell */
  #rename(cell) {
    const { width, regions } = this.board;
    const element = this.cells[cell];
    const states = Object.entries(element.dataset).flatMap((pair) => SPOKEN[pair.join(" ")] ?? []);
    const place = `row ${Math.floor(cell / width) + 1}, column ${(cell % width) + 1}`;
    const region = regions ? [`region ${regions[cell]}`] : [];
    element.setAttribute(
      "aria-label",
      [this.#contents[cell], ...states, place, ...region].join(", "),
    );
  }

  /** @param {KeyboardEvent} event */
  #navigate(event) {
    const { width, height } = this.board;
    /** @type {Record<string, [number, number]>} */
    const steps = {
      ArrowUp: [-1, 0],
      ArrowDown: [1, 0],
      ArrowLeft: [0, -1],
      ArrowRight: [0, 1],
      PageUp: [-10, 0],
      PageDown: [10, 0],
      Home: [event.ctrlKey ? -height : 0, -width],
      End: [event.ctrlKey ? height : 0, width],
    };
    if (!steps[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [down, right] = steps[event.key];
    const row = Math.max(0, Math.min(height - 1, Math.floor(this.cursor / width) + down));
    const col = Math.max(0, Math.min(width - 1, (this.cursor % width) + right));
    this.moveCursor(row * width + col);
    this.reveal(this.cursor);
  }
}
