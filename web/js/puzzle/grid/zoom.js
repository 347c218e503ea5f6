// Sizes a grid. It fills its room, which is its parent's width and the `--room` of the style sheet;
// one whose cells would then be too small gets zoom buttons, and scrolls under its row and column
// numbers.

import { button, setAvailable } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";

/** Sides of a cell, in pixels. */
const SMALLEST_READABLE = 20;
const COMFORTABLE = 30;
const CLOSEST = 64;
/** The largest cell of a small grid, and the height of the zoom buttons, in rem. */
const LARGEST = 8;
const BUTTONS = 3.25;
const STEP = 1.3;
/** Clues outside the grid grow with the cells up to these sides: when it fits, and when it scrolls. */
const LARGEST_CLUE = 56;
const LARGEST_PINNED_CLUE = 28;
/** Kept free at the right and below for rings around cells, as in grid.css. */
const MARGIN = 4;

export class Zoom {
  #table;
  #size;
  #scroller;
  #controls;
  #out = button("Zoom out", () => this.#zoomTo(this.#side / STEP), { kind: "quiet" });
  #in = button("Zoom in", () => this.#zoomTo(this.#side * STEP), { kind: "quiet" });
  #whole = button("Whole grid", () => this.#zoomTo(0), { kind: "quiet" });
  #side = 0;
  /** In sides of a cell: the clues beside the grid, those above and below, and a rim all round. */
  #margins = { across: 0, down: 0, rim: 0 };
  /** The side that the user asked for. @type {number | undefined} */
  #wanted;

  /**
   * @param {HTMLElement} table
   * @param {{ width: number, height: number }} size
   * @param {AbortSignal} signal
   */
  constructor(table, size, signal) {
    this.#table = table;
    this.#size = size;
    this.#scroller = h("div", { class: "pz-scroller" }, table);
    this.#controls = h("div", { class: "pz-zoom", hidden: true }, this.#out, this.#whole, this.#in);
    // Only the width is watched, through an empty element: fitting changes the stage's height.
    const ruler = h("div", { class: "pz-ruler" });
    this.element = h("div", { class: "pz-stage" }, ruler, this.#scroller, this.#controls);
    const observer = new ResizeObserver(() => requestAnimationFrame(() => this.#fit()));
    observer.observe(ruler);
    queueMicrotask(() => this.#fit());
    window.addEventListener("resize", () => this.#fit(), { signal });
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /** @param {{ across: number, down: number, rim: number }} margins */
  setMargins(margins) {
    this.#margins = margins;
    this.#table.style.setProperty("--rim", `calc(${margins.rim} * var(--cell))`);
    this.#fit();
  }

  /** Offers a choice between drawing and moving the grid, for one finger cannot do both. */
  offerPanning() {
    const toggle = () => {
      control.ariaPressed = String(this.#table.classList.toggle("pz-panning"));
    };
    const control = button("Move", toggle, { kind: "quiet" });
    control.ariaPressed = "false";
    control.classList.add("pz-pan");
    this.#controls.append(control);
  }

  /** @param {HTMLElement} cell */
  reveal(cell) {
    const [inner, view] = [cell.getBoundingClientRect(), this.#scroller.getBoundingClientRect()];
    // What the pinned margins leave in sight.
    const [head, foot, lead, tail] = [".pz-columns", ".pz-foot", ".pz-lead", ".pz-tail"].map(
      (name) => /** @type {HTMLElement} */ (this.#table.querySelector(name)),
    );
    const outer = {
      top: view.top + head.offsetHeight,
      bottom: view.bottom - foot.offsetHeight,
      left: view.left + lead.offsetWidth,
      right: view.right - tail.offsetWidth,
    };
    const spare = this.#side;
    /** @type {(before: number, after: number) => number} */
    const shift = (before, after) => {
      if (before < 0 || after < 0) return (before - after) / 2;
      return Math.min(0, before - spare) - Math.min(0, after - spare);
    };
    this.#scroller.scrollBy(
      shift(inner.left - outer.left, outer.right - inner.right),
      shift(inner.top - outer.top, outer.bottom - inner.bottom),
    );
  }

  /** Zooms about the middle of what is in sight. @param {number} side */
  #zoomTo(side) {
    const scroller = this.#scroller;
    const x = (scroller.scrollLeft + scroller.clientWidth / 2) / scroller.scrollWidth;
    const y = (scroller.scrollTop + scroller.clientHeight / 2) / scroller.scrollHeight;
    this.#wanted = Math.round(side);
    this.#fit();
    scroller.scrollTo(
      x * scroller.scrollWidth - scroller.clientWidth / 2,
      y * scroller.scrollHeight - scroller.clientHeight / 2,
    );
  }

  #fit() {
    if (this.element.clientWidth === 0) return;
    const { width, height } = this.#size;
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    const axis = Math.round(rem * (height < 10 ? 1.1 : 1.4));
    const room = Number.parseFloat(getComputedStyle(this.element).maxHeight) - axis - MARGIN;
    const { across: beside, down: above, rim } = this.#margins;
    /** The side at which so many cells and their clues fill a length. @type {(length: number, cells: number, clues: number) => number} */
    const filling = (length, cells, clues) =>
      Math.max(
        length / (cells + 2 * rim + clues),
        (length - clues * LARGEST_CLUE) / (cells + 2 * rim),
      );
    // The layout's column takes the shape of the grid, or of as much of it as can be read at once.
    const tallest = filling(room, height, above);
    const rowsInSight = tallest < SMALLEST_READABLE ? room / COMFORTABLE : height + above;
    const shape = Math.max(1, (width + beside) / rowsInSight);
    this.element.parentElement?.style.setProperty("--shape", String(shape));
    const across = filling(this.element.clientWidth - axis - MARGIN, width, beside);
    const zoomable = across < SMALLEST_READABLE + 4 || tallest < SMALLEST_READABLE;
    const down = filling(room - (zoomable ? BUTTONS * rem : 0), height, above);
    const whole = Math.max(2, Math.floor(Math.min(across, down, LARGEST * rem)));
    // A clue outside speaks of a whole line, so more of that should be in sight.
    const readable = beside + above > 0 ? SMALLEST_READABLE + 2 : COMFORTABLE;
    const wanted = this.#wanted ?? (whole < SMALLEST_READABLE ? readable : whole);
    this.#side = zoomable ? Math.max(whole, Math.min(wanted, CLOSEST)) : whole;

    this.#table.style.setProperty("--cell", `${this.#side}px`);
    const largestClue = this.#side > whole ? LARGEST_PINNED_CLUE : LARGEST_CLUE;
    this.#table.style.setProperty("--unit", `${Math.min(this.#side, largestClue)}px`);
    this.#table.style.setProperty("--axis", `${axis}px`);
    this.#table.classList.toggle("pz-distant", this.#side < 12);
    this.#table.classList.toggle("pz-tight", this.#side < 36);
    this.#scroller.classList.toggle("pz-scrolls", this.#side > whole);
    this.#controls.hidden = !zoomable;
    setAvailable(this.#out, this.#side > whole);
    setAvailable(this.#whole, this.#side > whole);
    setAvailable(this.#in, this.#side < CLOSEST);
  }
}
