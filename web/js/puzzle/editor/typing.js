// Enters clues, or the numbers of regions, at a grid's cursor: from the keyboard or from a keypad.
//
// The cursor moves on as soon as no further digit could give a usual number, so a small puzzle is
// typed with one key a cell. "Long numbers" turns that off.

import { button, segmented, toggle } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { numberOfLetter } from "../words.js";

/** @import { GridView } from "../grid/view.js" */
/** @import { Draft } from "./draft.js" */

const LARGEST = 9999;
/** A wall has no more lamps beside it. */
const MOST_LAMPS = 4;

export class Typist {
  keypad = h("div", { class: "pz-keypad", role: "group", "aria-label": "Keypad" });
  #draft;
  /** @type {GridView | undefined} */
  #grid;
  #typesRegions;
  /** Whether the next digit goes on the end of the cursor's number. */
  #continuing = false;
  #longNumbers = false;
  /**
   * The cell just finished, while the cursor stands where that has left it, and whether a space has
   * followed. People type spaces and line ends out of habit, and those must skip nothing.
   * @type {{ cell: number, isSpaced: boolean } | undefined}
   */
  #finished;
  #keys = "";

  /** @param {Draft} draft */
  constructor(draft) {
    this.#draft = draft;
    const { usesClues, usesRegions } = draft.puzzle;
    this.#typesRegions = usesRegions && !usesClues;
    this.longNumbers = toggle("Long numbers: stay in the cell", false, (on) => {
      this.#longNumbers = on;
    });
    /** @type {[string, string][]} */
    const layers = [
      ["clues", "Clues"],
      ["regions", "Regions"],
    ];
    const choose = (/** @type {string} */ layer) => {
      this.#typesRegions = layer === "regions";
      this.refresh();
    };
    this.layers = usesClues && usesRegions && segmented("What to type", layers, "clues", choose);
  }

  get typesRegions() {
    return this.#typesRegions;
  }

  /** @param {GridView} grid */
  attach(grid) {
    this.#grid = grid;
    grid.table.classList.add("pz-editable");
    grid.onCursor = () => {
      this.#continuing = false;
      this.#finished = undefined;
    };
    grid.onCursor(grid.cursor);
    grid.table.addEventListener("click", (event) =>
      grid.moveCursor(grid.cellOf(event) ?? grid.cursor),
    );
    grid.table.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (this.#press(event.key)) event.preventDefault();
    });
  }

  /** Fits the keypad to the draft. Its buttons are kept where they can be: one may be under a finger. */
  refresh() {
    const { board, words } = this.#draft.puzzle;
    this.#grid?.table.classList.toggle("pz-paintable", this.#typesRegions);
    const [least, most] = this.#usualRange();
    const digits = [..."0123456789"].slice(least, most + 1);
    const isNarrow = most < 10 && !this.#typesRegions && this.#hasOwnRange();
    const numbers = isNarrow ? digits : [..."1234567890"];
    const letters = board.alphabet?.symbols.length ? board.alphabet.symbols : numbers;
    const keys = this.#typesRegions ? numbers : [...letters, ...words];
    if (this.#keys === String(keys)) return;
    this.#keys = String(keys);
    /** @type {(label: string, key: string, look?: Parameters<typeof button>[2]) => HTMLElement} */
    const key = (label, name, look) => button(label, () => this.#press(name), look);
    this.keypad.style.setProperty(
      "--keys",
      String(Math.min(6, keys.length > 4 ? Math.ceil(keys.length / 2 + 1) : 6)),
    );
    fill(
      this.keypad,
      keys.map((name) => key(name, name)),
      key("Blank", ".", { icon: "close", iconOnly: true }),
      key("Next cell", "next cell", { icon: "forward", iconOnly: true }),
    );
  }

  /** Whether the kind's clues are known to be its values, or counts of lamps. */
  #hasOwnRange() {
    const { sign, board } = this.#draft.puzzle;
    return sign.name === "lamp" || sign.name === "bit" || (sign.isWritten && !!board.kind.name);
  }

  #usualRange() {
    const { sign, values, board } = this.#draft.puzzle;
    if (this.#typesRegions || !this.#hasOwnRange()) return [0, Math.max(board.width, board.height)];
    return [values?.min ?? 0, values?.max ?? (sign.name === "lamp" ? MOST_LAMPS : 1)];
  }

  /** @param {string} key @returns {boolean} Whether it meant something. */
  #press(key) {
    const grid = this.#grid;
    if (!grid) return false;
    const { board, words } = this.#draft.puzzle;
    const { cursor } = grid;
    const finished = this.#finished;
    const held = (this.#typesRegions ? board.regions : board.clues)?.[cursor] ?? null;
    const spelled = this.#typesRegions
      ? undefined
      : (numberOfLetter(board, key) ?? words.find((it) => it.toLowerCase() === key.toLowerCase()));
    if (spelled !== undefined || key === ".") {
      this.#write(cursor, spelled ?? null);
      this.#finish(cursor, false);
    } else if (/^\d$/.test(key)) {
      const [least, most] = this.#usualRange();
      const longer = 10 * Number(held) + Number(key);
      const number = this.#continuing && longer <= LARGEST ? longer : Number(key);
      this.#write(cursor, number < least ? null : number);
      this.#continuing = true;
      if (!this.#longNumbers && (number === 0 || 10 * number > most)) this.#finish(cursor, false);
    } else if (key === " " && finished && !finished.isSpaced) {
      finished.isSpaced = true;
    } else if (key === " " && this.#continuing) {
      this.#finish(cursor, true);
    } else if (key === "Enter" && finished && (!finished.isSpaced || cursor % board.width === 0)) {
      this.#finished = undefined;
    } else if (key === " " || key === "Enter" || key === "next cell") {
      this.#moveTo(cursor + 1);
    } else if (key === "Backspace" || key === "Delete") {
      const back = finished?.cell ?? (held === null ? cursor - 1 : cursor);
      this.#moveTo(key === "Backspace" ? back : cursor);
      this.#write(grid.cursor, null);
    } else {
      return false;
    }
    return true;
  }

  /** @type {(cell: number, isSpaced: boolean) => void} */
  #finish(cell, isSpaced) {
    this.#moveTo(cell + 1);
    this.#finished = { cell, isSpaced };
  }

  /** @param {number} cell */
  #moveTo(cell) {
    const grid = /** @type {GridView} */ (this.#grid);
    const focus = grid.table.contains(document.activeElement);
    grid.moveCursor(Math.max(0, Math.min(grid.cells.length - 1, cell)), { focus });
    grid.reveal(grid.cursor);
  }

  /** A blank region is the first, and 0 is none. @type {(cell: number, clue: number | string | null) => void} */
  #write(cell, clue) {
    const { board } = this.#draft;
    this.#draft.change(
      this.#typesRegions
        ? { ...board, regions: board.regions?.with(cell, Number(clue ?? 1)) }
        : { ...board, clues: board.clues.with(cell, clue) },
    );
  }
}
