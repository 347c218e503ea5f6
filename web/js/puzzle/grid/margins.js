// What lies around the cells: the numbers of the rows and columns, and the clues outside the grid.
// It stays in sight when the grid scrolls.

import { fill, h } from "../../shell/dom.js";
import { inBox, spoken } from "./glyph.js";

/** @import { PuzzleLayout, PuzzleSide, PuzzleStrip } from "../../api.js" */

/** The room for a clue, and for each number of a list, in sides of a cell. */
const CLUE = 0.8;
const LISTED = 0.56;
const LISTED_WIDE = 0.72;

/** @param {PuzzleStrip} strip */
function measure({ side, glyphs }) {
  const lists = glyphs.flatMap((glyph) => (glyph && "list" in glyph ? [glyph.list] : []));
  const isWide = (side === "left" || side === "right") && lists.flat().some((it) => it.length > 1);
  const pitch = lists.length === 0 ? CLUE : isWide ? LISTED_WIDE : LISTED;
  return { pitch, depth: pitch * Math.max(1, ...lists.map((list) => list.length)) };
}

export class Margins {
  head = h("div", { class: "pz-columns", "aria-hidden": true });
  foot = h("div", { class: "pz-columns pz-foot", "aria-hidden": true });
  /** How far the clues reach beyond each side, in sides of a cell. */
  depths = { top: 0, right: 0, bottom: 0, left: 0 };
  /** Each clue's element, by its input and its line. @type {Map<string, HTMLElement>} */
  slots = new Map();
  /** @type {PuzzleStrip[]} */
  #strips = [];
  #width;

  /** @param {{ width: number, height: number }} size */
  constructor({ width, height }) {
    this.#width = width;
    /** @param {string} name */
    const ends = (name) =>
      Array.from({ length: height }, () => h("div", { class: name, "aria-hidden": true }));
    this.leads = ends("pz-lead");
    this.tails = ends("pz-tail");
  }

  /** @type {(layout: PuzzleLayout, table: HTMLElement) => void} */
  draw({ margins: { strips } }, table) {
    this.#strips = strips;
    this.slots.clear();
    const measures = strips.map(measure);
    /** @param {PuzzleSide} side */
    const at = (side) => [...strips.keys()].filter((index) => strips[index].side === side);
    /** Numbers beside clues would be read as clues. @type {(...sides: PuzzleSide[]) => PuzzleSide | undefined} */
    const free = (...sides) => sides.find((side) => at(side).length === 0);
    const numbered = [free("top", "bottom"), free("left", "right")];
    for (const side of /** @type {PuzzleSide[]} */ (Object.keys(this.depths))) {
      this.depths[side] = at(side).reduce((sum, index) => sum + measures[index].depth, 0);
      const axis = numbered.includes(side) ? "var(--axis)" : "0px";
      table.style.setProperty(`--${side}`, `calc(${axis} + ${this.depths[side]} * var(--unit))`);
    }
    /** From the grid outwards. @type {(side: PuzzleSide, line: number) => HTMLElement[]} */
    const outside = (side, line) => [
      ...at(side).map((index) => {
        const { input, glyphs, isCircled } = strips[index];
        const glyph = glyphs[line];
        const style = { "--depth": measures[index].depth, "--pitch": measures[index].pitch };
        const slot = h(
          "div",
          { class: "pz-clue", "data-input": input, "data-at": line, "data-side": side, style },
          glyph && h("span", { class: isCircled ? "pz-disc" : null }, inBox(glyph)),
        );
        this.slots.set(`${input} ${line}`, slot);
        return slot;
      }),
      ...(numbered.includes(side) ? [h("div", { class: "pz-axis" }, line + 1)] : []),
    ];
    for (const [row, lead] of this.leads.entries()) {
      fill(lead, outside("left", row));
      fill(this.tails[row], outside("right", row));
    }
    for (const side of /** @type {const} */ (["top", "bottom"])) {
      const columns = Array.from({ length: this.#width }, (_, col) =>
        h("div", { class: "pz-column" }, outside(side, col)),
      );
      const [lead, tail] = ["pz-lead", "pz-tail"].map((name) => h("div", { class: name }));
      fill(side === "top" ? this.head : this.foot, lead, columns, tail);
    }
  }

  /** The clues of a cell's row and column, in words. @type {(row: number, col: number) => string[]} */
  spokenAt(row, col) {
    return this.#strips.flatMap(({ side, glyphs }) => {
      const glyph = glyphs[side === "left" || side === "right" ? row : col];
      return glyph ? `${side} clue ${spoken(glyph)}` : [];
    });
  }
}
