// A grid on the screen. It draws what it is told and keeps a cursor; it knows no rules.
//
// Besides its mark, a place has a value in each of some layers, which css/puzzle/grid.css draws.
// Places are the cells and then the edges, as in places.js.

import { fill, h, svg } from "../../shell/dom.js";
import { isSameMark, valueIn } from "../marks.js";
import { edgeName } from "../words.js";
import { drawCell, litCells } from "./cell.js";
import { drawEdge } from "./edge.js";
import { spoken } from "./glyph.js";
import { layoutOf } from "./layout.js";
import { Margins } from "./margins.js";
import { CELL, clueOnLine, outlines, overlay, rulingOf } from "./outlines.js";
import { cellsAt, edgeAt, isEdge, numPlaces, SIDES } from "./places.js";
import { closedRooms } from "./rooms.js";
import { Zoom } from "./zoom.js";

/** @import { PuzzleClueAt, PuzzleSide } from "../../api.js" */
/** @import { Change, Mark } from "../marks.js" */
/** @import { Puzzle } from "../puzzle.js" */
/** @import { Point } from "./places.js" */

/**
 * - `error`: `broken`, `repeated`, `touching`, `cut-off` or `wall`
 * - `light`: `because`, `target`, `wrong` or `doubt`
 * - `note`: a few characters in the corner
 * - `trial`, `repeating`, `implied`, `point`, `lit`, `alike`, `room`: `on`
 * - `clue`: `met` or `broken`, or `met 0` and `met 1` for one half of a split clue
 * @typedef {"error" | "light" | "note" | "trial" | "repeating" | "implied" | "point" | "lit" | "alike" | "room" | "clue"} Layer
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
  "clue met": "clue met",
  "clue broken": "clue broken",
  "light because": "highlighted",
  "light target": "outlined",
  "light wrong": "at fault",
  "light doubt": "in doubt",
};

/** Past so many cells, rows out of sight are not drawn and nothing is animated. */
const LARGE = 900;
/** The room around a grid that has lines or clues on its outer sides, in sides of a cell. */
const RIM = 0.25;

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
  /** An edge has an element once something has been drawn on it. @type {Map<number, SVGElement>} */
  #edges = new Map();
  /** The clues on corners and edges, by their input and place. @type {Map<string, SVGElement>} */
  #onLines = new Map();
  /** Those clues in words, by cell. @type {string[][]} */
  #nearby = [];
  #layout;
  #margins;
  #pictures;
  #zoom;

  /**
   * @param {Puzzle} puzzle
   * @param {string} label
   * @param {AbortSignal} signal
   */
  constructor(puzzle, label, signal) {
    const { width, height, clues } = puzzle.board;
    this.puzzle = puzzle;
    this.#layout = layoutOf(puzzle);
    this.#marks = Array(numPlaces(puzzle)).fill(null);
    this.cells = clues.map((_, cell) =>
      h("div", { class: "pz-cell", role: "gridcell", "data-cell": cell }),
    );
    this.cells[0].tabIndex = 0;
    this.#margins = new Margins(puzzle.board);
    const { head, foot, leads, tails } = this.#margins;
    const rows = Array.from({ length: height }, (_, row) => {
      const cells = this.cells.slice(row * width, (row + 1) * width);
      return h("div", { class: "pz-row", role: "row" }, leads[row], cells, tails[row]);
    });
    this.#pictures = {
      outlines: overlay(puzzle, "pz-outlines"),
      edges: overlay(puzzle, "pz-edges"),
      clues: overlay(puzzle, "pz-on-lines"),
    };
    this.table = h(
      "div",
      {
        class: "pz-grid",
        role: "grid",
        "aria-label": label,
        "data-sign": puzzle.sign.name,
        "data-dotted": Boolean(puzzle.sign.isDotted),
        "data-edges": puzzle.edges?.kind,
        style: { "--columns": width, "--rows": height },
      },
      head,
      rows,
      foot,
      Object.values(this.#pictures),
    );
    this.table.classList.toggle("pz-large", clues.length > LARGE);
    this.table.addEventListener("keydown", (event) => this.#navigate(event));
    this.#zoom = new Zoom(this.table, puzzle.board, signal);
    this.element = this.#zoom.element;
    this.#drawAround();
    for (const cell of clues.keys()) this.#draw(cell);
  }

  get board() {
    return this.puzzle.board;
  }

  /** The cell that an event happened in. @param {{ target: EventTarget | null }} event */
  cellOf({ target }) {
    const cell = target instanceof HTMLElement ? target.dataset.cell : undefined;
    return cell === undefined ? undefined : Number(cell);
  }

  /** Where an event happened, in half cells. @type {(event: { clientX: number, clientY: number }) => Point} */
  pointOf({ clientX, clientY }) {
    const { left, top, width } = this.#pictures.edges.getBoundingClientRect();
    const half = width / this.board.width / 2;
    return [(clientX - left) / half, (clientY - top) / half];
  }

  /** The element of a place. @type {(place: number) => HTMLElement | SVGElement} */
  elementAt(place) {
    if (!isEdge(this.puzzle, place)) return this.cells[place];
    const edge = this.#edges.get(place) ?? svg("g", { class: "pz-edge", "data-edge": place });
    if (!this.#edges.has(place)) this.#pictures.edges.append(edge);
    this.#edges.set(place, edge);
    return edge;
  }

  /** The element of a clue outside the grid, by its input and its row or column. @type {(input: number, line: number) => HTMLElement | undefined} */
  slotAt(input, line) {
    return this.#margins.slots.get(`${input} ${line}`);
  }

  /** Makes a finger draw on the grid, and not scroll it. */
  takeDrags() {
    this.table.classList.add("pz-drawable");
    this.#zoom.offerPanning();
  }

  get takesDrags() {
    return this.table.matches(".pz-drawable:not(.pz-solved, .pz-scrolls .pz-panning)");
  }

  /** Shows other clues on a grid of the same size and sign. @param {Puzzle} puzzle */
  setPuzzle(puzzle) {
    /** @param {number} cell */
    const facts = (cell) => {
      const { board, givens } = this.puzzle;
      const own = [this.#layout.cells[cell], givens[cell], board.regions?.[cell], board.alphabet];
      return JSON.stringify([own, board.clues[cell]]);
    };
    const before = this.cells.map((_, cell) => facts(cell));
    this.puzzle = puzzle;
    this.#layout = layoutOf(puzzle);
    this.#drawAround();
    for (const cell of this.cells.keys()) {
      if (before[cell] !== facts(cell)) this.#draw(cell);
      else if (puzzle.board.others) this.#rename(cell);
    }
  }

  /** @param {Mark[]} [marks] With none, every place is open. */
  setMarks(marks = []) {
    const { puzzle } = this;
    for (const [place, before] of this.#marks.entries()) {
      if (isSameMark(marks[place] ?? null, before)) continue;
      this.#marks[place] = marks[place] ?? null;
      this.#draw(place);
    }
    if (puzzle.sign.name === "lamp") this.paint("lit", { on: litCells(puzzle, marks) });
    if (puzzle.cells?.isOutlined) this.#drawOutlines();
    if (puzzle.edges?.kind === "borders") {
      const rooms = closedRooms(puzzle, this.#marks);
      this.paint("room", { on: rooms.flatMap(({ cells, inner }) => [...cells, ...inner]) });
    }
  }

  /** @param {Change[]} [ghosts] */
  setGhosts(ghosts = []) {
    const before = this.#ghosts;
    this.#ghosts = new Map(ghosts);
    for (const place of new Set([...before.keys(), ...this.#ghosts.keys()])) this.#draw(place);
  }

  /** Fades the clues that are met, and marks those that are broken. @type {(met: PuzzleClueAt[], broken: PuzzleClueAt[]) => void} */
  judgeClues(met, broken) {
    /** @type {[string, HTMLElement | SVGElement][]} */
    const entries = [...this.#margins.slots, ...this.#onLines];
    const outside = new Map(entries);
    for (const element of outside.values()) delete element.dataset.clue;
    /** @type {Map<number, string>} */
    const inCells = new Map();
    for (const [state, clues] of Object.entries({ met, broken })) {
      for (const { input, at, field } of clues) {
        const element = outside.get(`${input} ${at}`);
        if (element) element.dataset.clue = state;
        if ((this.puzzle.inputs[input]?.places ?? "cells") !== "cells") continue;
        const isHalf = state === "met" && field !== null && !inCells.has(at);
        inCells.set(
          at,
          isHalf && this.#layout.cells[at].split?.[1 - field] ? `met ${field}` : state,
        );
      }
    }
    /** @type {Record<string, number[]>} */
    const layer = { met: [], "met 0": [], "met 1": [], broken: [] };
    for (const [cell, state] of inCells) layer[state].push(cell);
    this.paint("clue", layer);
  }

  /**
   * Replaces a layer. Where a place is listed twice, the later value wins.
   * @param {Layer} layer
   * @param {Record<string, number[]>} [placesByValue]
   */
  paint(layer, placesByValue = {}) {
    const before = this.#layers.get(layer) ?? new Map();
    const after = new Map();
    for (const [value, places] of Object.entries(placesByValue)) {
      for (const place of places) if (place < this.#marks.length) after.set(place, value);
    }
    this.#layers.set(layer, after);
    for (const place of new Set([...before.keys(), ...after.keys()])) {
      if (before.get(place) === after.get(place)) continue;
      if (after.has(place)) this.elementAt(place).dataset[layer] = after.get(place);
      else delete this.elementAt(place).dataset[layer];
      if (isEdge(this.puzzle, place)) this.#draw(place);
      else this.#rename(place);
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

  /** Scrolls a large grid, and not the page, until a place is in sight. @param {number} [place] */
  reveal(place) {
    const cell = place === undefined ? undefined : this.cells[cellsAt(this.puzzle, place)[0]];
    if (cell) this.#zoom.reveal(cell);
  }

  /** Draws all that is not in a cell or on an edge of the answer. */
  #drawAround() {
    const [{ puzzle }, layout] = [this, this.#layout];
    const { width, height } = puzzle.board;
    this.table.dataset.ruling = rulingOf(puzzle, layout);
    this.table.toggleAttribute("data-inked", layout.hasInk);
    this.#margins.draw(layout, this.table);
    this.#drawOutlines();
    this.#onLines = new Map(
      layout.onLines.map((it) => [`${it.input} ${it.place}`, clueOnLine(it)]),
    );
    fill(this.#pictures.clues, [...this.#onLines.values()]);
    this.#nearby = [];
    for (const { at, glyph } of layout.onLines) {
      const [x, y] = at.map((it) => it / CELL);
      for (let row = Math.max(0, Math.ceil(y - 1)); row <= Math.min(y, height - 1); row++) {
        for (let col = Math.max(0, Math.ceil(x - 1)); col <= Math.min(x, width - 1); col++) {
          const where = [
            ["top", "", "bottom"][2 * (y - row)],
            ["left", "", "right"][2 * (x - col)],
          ];
          this.#nearby[row * width + col] ??= [];
          this.#nearby[row * width + col].push(`${spoken(glyph)} at the ${where.join(" ").trim()}`);
        }
      }
    }
    const { top, right, bottom, left } = this.#margins.depths;
    const hasRim =
      puzzle.edges?.kind === "around" || puzzle.inputs.some((it) => it.places === "corners");
    this.#zoom.setMargins({ across: left + right, down: top + bottom, rim: hasRim ? RIM : 0 });
  }

  #drawOutlines() {
    fill(this.#pictures.outlines, outlines(this.puzzle, this.#layout, this.#marks));
  }

  /** @param {number} place */
  #draw(place) {
    const { puzzle } = this;
    const [mark, ghost] = [this.#marks[place], this.#ghosts.get(place) ?? null];
    if (isEdge(puzzle, place)) {
      const element = /** @type {SVGElement} */ (this.elementAt(place));
      drawEdge(element, puzzle, this.#layout, place, { mark, ghost, note: element.dataset.note });
    } else {
      const clues = this.#layout.cells[place];
      this.#contents[place] = drawCell(this.cells[place], puzzle, place, { clues, mark, ghost });
    }
    for (const cell of cellsAt(puzzle, place)) this.#rename(cell);
  }

  /** @param {number} cell */
  #rename(cell) {
    const { puzzle } = this;
    const { width, regions } = this.board;
    const [row, col] = [Math.floor(cell / width), cell % width];
    /** @param {Element & HTMLOrSVGElement} [element] */
    const states = (element) =>
      Object.entries(element?.dataset ?? {}).flatMap((pair) => SPOKEN[pair.join(" ")] ?? []);
    const sides = /** @type {PuzzleSide[]} */ (puzzle.edges ? Object.keys(SIDES) : []);
    const edges = sides.flatMap((side) => {
      const edge = edgeAt(puzzle, cell, side) ?? -1;
      const value = valueIn(this.#marks[edge] ?? null);
      const said = states(this.#edges.get(edge));
      if (value !== null) said.unshift(edgeName(puzzle, value));
      return said.length > 0 ? `${side}: ${said.join(" ")}` : [];
    });
    const parts = [
      this.#contents[cell],
      ...states(this.cells[cell]),
      ...edges,
      ...(this.#nearby[cell] ?? []),
      `row ${row + 1}, column ${col + 1}`,
      ...(regions ? [`region ${regions[cell]}`] : []),
      ...this.#margins.spokenAt(row, col),
    ];
    this.cells[cell].setAttribute("aria-label", parts.join(", "));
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
    // With Shift, an arrow marks an edge.
    if (event.shiftKey && this.puzzle.edges && this.table.matches(".pz-drawable")) return;
    event.preventDefault();
    const [down, right] = steps[event.key];
    const row = Math.max(0, Math.min(height - 1, Math.floor(this.cursor / width) + down));
    const col = Math.max(0, Math.min(width - 1, (this.cursor % width) + right));
    this.moveCursor(row * width + col);
    this.reveal(this.cursor);
  }
}
