// Drawing with a finger or the mouse: regions by a pen, and clues such as walls by dragging from one.

import { segmented } from "../../shell/controls.js";
import { blankOf, cluesIn, freshLabel, isMap, withClue } from "./board.js";
import { constantsOf } from "./entry.js";
import { nounOf } from "./missing.js";

/** @import { GridView } from "../grid/view.js" */
/** @import { Clue, Layer } from "./board.js" */

/** @typedef {"new" | "extend" | "erase"} Pen */

export class Painter {
  /** @type {Pen} */
  #pen = "new";
  /** The region that was drawn last, which a tap extends. @type {Clue} */
  #last = null;
  #draft;
  #cursor;

  /**
   * @param {import("./draft.js").Draft} draft
   * @param {import("./cursor.js").Cursor} cursor
   */
  constructor(draft, cursor) {
    this.#draft = draft;
    this.#cursor = cursor;
  }

  get isOn() {
    const { layer } = this.#cursor;
    return isMap(layer) || (layer.places === "cells" && constantsOf(layer).length > 0);
  }

  /** @param {Layer} layer A map of regions. */
  pens(layer) {
    /** @type {[Pen, string][]} */
    const pens = [
      ["new", `New ${nounOf(layer)}`],
      ["extend", "Extend one"],
    ];
    if (blankOf(layer) !== 1) pens.push(["erase", "Erase"]);
    this.#pen = "new";
    return segmented("Pen", pens, this.#pen, (pen) => {
      this.#pen = pen;
    });
  }

  /** @param {GridView} grid */
  attach(grid) {
    /** @type {{ clue: Clue, cell: number, hasMoved: boolean, hasChanged: boolean } | undefined} */
    let stroke;
    /** @type {(cell: number, clue: Clue) => void} */
    const paint = (cell, clue) => {
      const { board } = this.#draft;
      this.#draft.change(withClue(board, this.#cursor.layer, cell, clue), stroke?.hasChanged);
      if (stroke) stroke.hasChanged ||= this.#draft.board !== board;
      if (isMap(this.#cursor.layer) && clue) this.#last = clue;
    };
    grid.table.addEventListener("pointerdown", (event) => {
      const cell = grid.cellOf(event);
      const isDrawing = this.isOn && event.isPrimary && event.button === 0 && cell !== undefined;
      const clue = isDrawing ? this.#inkAt(cell) : undefined;
      stroke = undefined;
      if (cell === undefined || clue === undefined) return;
      stroke = { clue, cell, hasMoved: false, hasChanged: false };
    });
    grid.table.addEventListener("pointercancel", () => {
      stroke = undefined;
    });
    grid.table.addEventListener("pointermove", (event) => {
      if (!stroke || event.buttons === 0 || !event.isPrimary) return;
      const { width, height } = grid.board;
      const [col, row] = grid.pointOf(event).map((it) => Math.floor(it / 2));
      if (col < 0 || row < 0 || col >= width || row >= height) return;
      // A quick drag reports few points, so it is followed from side to side of the cells between.
      while (stroke.cell !== row * width + col) {
        if (!stroke.hasMoved) paint(stroke.cell, stroke.clue);
        const [right, down] = [col - (stroke.cell % width), row - Math.floor(stroke.cell / width)];
        stroke.cell +=
          Math.abs(right) > Math.abs(down) ? Math.sign(right) : width * Math.sign(down);
        stroke.hasMoved = true;
        paint(stroke.cell, stroke.clue);
      }
    });
    grid.table.addEventListener("click", (event) => {
      const cell = grid.cellOf(event);
      if (!stroke || stroke.hasMoved || cell !== stroke.cell || !isMap(this.#cursor.layer)) return;
      paint(cell, this.#pen === "extend" ? (this.#last ?? stroke.clue) : stroke.clue);
    });
  }

  /** What a stroke that begins in a cell paints, if anything. @param {number} cell */
  #inkAt(cell) {
    const { layer } = this.#cursor;
    const clues = cluesIn(this.#draft.board, layer);
    const held = clues[cell];
    if (!isMap(layer)) return held === null || constantsOf(layer).includes(held) ? held : undefined;
    if (this.#pen === "erase") return null;
    return this.#pen === "extend" && held ? held : freshLabel(clues);
  }
}
