// Where a setter is typing: a layer, and a place in it.
//
// In cells that is the grid's own cursor. Elsewhere the keyboard's focus stays on a cell, and the
// place is marked outside the grid, or by a ring on a corner or an edge.

import { fill, svg } from "../../shell/dom.js";
import { CELL, overlay } from "../grid/outlines.js";
import { cellName } from "../words.js";
import { blocksOf, countOf, isMap, layersOf } from "./board.js";

/** @import { GridView } from "../grid/view.js" */
/** @import { Point } from "../grid/places.js" */
/** @import { Layer } from "./board.js" */

/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

/** @param {Layer} layer */
export const isOutside = ({ places }) => places === "cols" || places === "rows";

export class Cursor {
  /** Called when the layer or the place has been chosen anew. */
  onMove = () => {};
  #draft;
  /** @type {GridView | undefined} */
  #grid;
  /** The layer's position, and that of the last one that lay within the grid. */
  #at;
  #within;
  #place = 0;
  /** @type {SVGElement | undefined} */
  #ring;

  /** @param {import("./draft.js").Draft} draft */
  constructor(draft) {
    this.#draft = draft;
    const { layers } = this;
    // What labels a region comes after the region.
    const isLabel = layers[0].styles.includes("corner");
    this.#at = isLabel ? Math.max(0, layers.findIndex(isMap)) : 0;
    this.#within = isOutside(this.layer) ? layers.findIndex((it) => !isOutside(it)) : this.#at;
  }

  get layers() {
    return layersOf(this.#draft.puzzle);
  }

  get at() {
    return Math.min(this.#at, this.layers.length - 1);
  }

  get layer() {
    return this.layers[this.at];
  }

  get place() {
    return this.layer.places === "cells" ? (this.#grid?.cursor ?? 0) : this.#clamped(this.#place);
  }

  /** How many places its first row has. */
  get across() {
    return blocksOf(this.layer.places, this.#draft.board)[0].width;
  }

  /** Such as "r2c3", "column 3" or "between r1c1 and r1c2". */
  get name() {
    const [{ place, layer }, { board }] = [this, this.#draft];
    if (layer.places === "cells") return cellName(board, place);
    if (isOutside(layer)) return `${layer.places === "cols" ? "column" : "row"} ${place + 1}`;
    const [x, y] = this.#points()[place] ?? [0, 0];
    const cell = (/** @type {number} */ right, /** @type {number} */ down) =>
      cellName(board, ((y + down) >> 1) * board.width + ((x + right) >> 1));
    if (layer.places === "corners") return `corner ${x / 2 + 1} of line ${y / 2 + 1}`;
    return `between ${x % 2 ? cell(0, -1) : cell(-1, 0)} and ${cell(0, 0)}`;
  }

  /** @param {GridView} grid */
  attach(grid) {
    this.#grid = grid;
    this.#ring = overlay(grid.puzzle, "pz-ring");
    grid.table.append(this.#ring);
    grid.onCursor = () => this.onMove();
    grid.table.addEventListener("click", (event) => this.#pick(grid, event));
    // It comes before the grid's own use of the arrows.
    grid.table.addEventListener("keydown", (event) => this.#navigate(event), true);
  }

  /** @param {number} at */
  choose(at, place = 0) {
    this.#at = at;
    if (!isOutside(this.layer)) this.#within = at;
    this.#place = place;
    this.onMove();
  }

  /** Past the last clue of one side of the grid, it goes on with the next side. @param {number} place */
  moveTo(place) {
    const [grid, next] = [/** @type {GridView} */ (this.#grid), this.layers[this.at + 1]];
    if (this.layer.places === "cells") {
      const focus = grid.table.contains(document.activeElement);
      grid.moveCursor(this.#clamped(place), { focus });
      grid.reveal(grid.cursor);
    } else if (place > this.#clamped(place) && isOutside(this.layer) && next && isOutside(next)) {
      this.choose(this.at + 1);
    } else {
      this.choose(this.at, this.#clamped(place));
      const [x, y] = this.#points()[this.place] ?? [0, 0];
      const { width, height } = grid.board;
      grid.reveal(Math.min(y >> 1, height - 1) * width + Math.min(x >> 1, width - 1));
    }
  }

  /** Marks the place. The grid forgets that whenever it draws other clues. */
  draw() {
    const [grid, { layer, place }] = [this.#grid, this];
    if (!grid || !this.#ring) return;
    grid.table.dataset.typing = layer.places;
    grid.table.querySelector(".pz-clue[data-cursor]")?.removeAttribute("data-cursor");
    grid.slotAt(this.#inputOf(layer), place)?.setAttribute("data-cursor", "");
    const point = layer.places !== "cells" && !isOutside(layer) && this.#points()[place];
    const [cx, cy] = point ? point.map((it) => (it * CELL) / 2) : [];
    fill(this.#ring, point && svg("circle", { cx, cy, r: 13 }));
  }

  /** @param {Layer} layer */
  #inputOf(layer) {
    return this.#draft.puzzle.inputs.indexOf(layer);
  }

  /** @param {number} place */
  #clamped(place) {
    return Math.max(0, Math.min(countOf(this.layer, this.#draft.board) - 1, place));
  }

  /** Where each place of the layer lies, in half cells. @returns {Point[]} */
  #points() {
    const { places } = this.layer;
    return blocksOf(places, this.#draft.board).flatMap(({ width, height }, block) => {
      const [x, y] =
        places === "corners" ? [0, 0] : places === "edges" ? [2 - block, 1 + block] : [1, 1];
      return Array.from({ length: width * height }, (_, at) => {
        return /** @type {Point} */ ([2 * (at % width) + x, 2 * Math.floor(at / width) + y]);
      });
    });
  }

  /** @param {Point} point */
  #nearest([x, y]) {
    const distances = this.#points().map((it) => Math.hypot(it[0] - x, it[1] - y));
    return distances.reduce((best, it, at) => (it < distances[best] ? at : best), 0);
  }

  /** @type {(grid: GridView, event: MouseEvent) => void} */
  #pick(grid, event) {
    const slot = event.target instanceof Element ? event.target.closest(".pz-clue") : null;
    const cell = grid.cellOf(event);
    grid.moveCursor(cell ?? grid.cursor);
    if (slot instanceof HTMLElement) {
      const isIt = (/** @type {Layer} */ it) => this.#inputOf(it) === Number(slot.dataset.input);
      return this.choose(this.layers.findIndex(isIt), Number(slot.dataset.at));
    }
    if (cell !== undefined && this.#within >= 0) this.choose(this.#within);
    if (this.layer.places !== "cells") this.choose(this.at, this.#nearest(grid.pointOf(event)));
  }

  /** @param {KeyboardEvent} event */
  #navigate(event) {
    const step = ARROWS[event.key];
    if (!step || this.layer.places === "cells" || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (isOutside(this.layer)) return this.moveTo(this.place + step[0] + step[1]);
    const [points, [right, down]] = [this.#points(), step];
    const [x, y] = points[this.place] ?? [0, 0];
    const find = (/** @type {Point} */ [u, v]) =>
      points.findIndex((it) => it[0] === u && it[1] === v);
    // Up and down lead to the edges that lie the other way, so that every edge can be reached.
    const aside = x % 2 ? 1 : -1;
    /** @type {Point[]} */
    const ways = [
      [x + aside, y + down],
      [x - aside, y + down],
      [x + 2 * right, y + 2 * down],
    ];
    const found = ways.slice(down && this.layer.places === "edges" ? 0 : 2).map(find);
    this.moveTo(found.find((it) => it >= 0) ?? this.place);
  }
}
