// Enters clues, or the numbers of regions, at the cursor: from the keyboard or from a keypad.
//
// The cursor moves on as soon as no further digit could give a usual number, so a small puzzle is
// typed with one key a cell. "Long numbers" turns that off.

import { segmented, toggle } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { capitalised, numberOfLetter } from "../words.js";
import { blankOf, cluesIn, isMap, withClue } from "./board.js";
import { Cursor, isOutside } from "./cursor.js";
import { freshTyping, isList, numberFieldsOf, patternOf, withDigit, withWord } from "./entry.js";
import { keypad, keysFor } from "./keypad.js";
import { nounOf, pluralOf } from "./missing.js";
import { Painter } from "./painting.js";

/** @import { GridView } from "../grid/view.js" */
/** @import { Clue } from "./board.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Typed } from "./entry.js" */

export class Typist {
  /** The choice of a layer, and the keys or pens for it. */
  element = h("div", { class: "pz-slot pz-typist" });
  #draft;
  #cursor;
  #painter;
  /** @type {GridView | undefined} */
  #grid;
  #typing;
  #longNumbers = false;
  /**
   * The place just finished, while the cursor stands where that has left it, and whether a space has
   * followed. People type spaces and line ends out of habit, and those must skip nothing.
   * @type {{ at: number, place: number, isSpaced: boolean } | undefined}
   */
  #finished;
  /** What the tools were made for. They are kept while it stays: one may be under a finger. */
  #madeFor = "";
  #tools = h("div", { class: "pz-slot" });
  #prompt = h("p", { class: "pz-prompt", "aria-live": "polite" });
  /** @type {HTMLElement | undefined} */
  #fields;
  #layers;

  /** @param {Draft} draft */
  constructor(draft) {
    this.#draft = draft;
    const cursor = new Cursor(draft);
    this.#cursor = cursor;
    this.#painter = new Painter(draft, cursor);
    this.#typing = freshTyping(cursor.layer);
    cursor.onMove = () => {
      this.#typing = freshTyping(cursor.layer);
      this.#finished = undefined;
      this.refresh();
    };
    this.longNumbers = toggle("Long numbers: stay in the cell", false, (on) => {
      this.#longNumbers = on;
    });
    /** @type {[string, string][]} */
    const names = cursor.layers.map((layer, at) => [
      String(at),
      capitalised(isOutside(layer) ? nounOf(layer) : pluralOf(layer)),
    ]);
    const choose = (/** @type {string} */ at) => cursor.choose(Number(at));
    this.#layers = segmented("What to enter", names, String(cursor.at), choose);
    this.#layers.hidden = names.length < 2;
    fill(this.element, this.#layers, this.#prompt, this.#tools);
  }

  /** @param {GridView} grid */
  attach(grid) {
    this.#grid = grid;
    grid.table.classList.add("pz-editable");
    this.#cursor.attach(grid);
    this.#painter.attach(grid);
    this.#cursor.onMove();
    grid.table.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (this.#press(event.key)) event.preventDefault();
    });
  }

  /** Fits the tools to the draft and the cursor. */
  refresh() {
    const [{ layer, at, name }, { board }] = [this.#cursor, this.#draft];
    this.#cursor.draw();
    this.#grid?.table.classList.toggle("pz-paintable", this.#painter.isOn);
    this.#grid?.table.classList.toggle("pz-numbering", blankOf(layer) === 1);
    this.longNumbers.hidden = layer.usual === undefined;
    check(this.#layers, at);
    const held = this.#held;
    const text = Array.isArray(held) ? held.join(" ") || "0" : held;
    const prompt = `${capitalised(name)}: ${text ?? "blank"}`;
    this.#prompt.hidden = layer.places === "cells";
    if (this.#prompt.textContent !== prompt) this.#prompt.textContent = prompt;

    const keys = keysFor(layer, board);
    const madeFor = JSON.stringify(isMap(layer) ? at : [keys, patternOf(layer)]);
    if (this.#madeFor !== madeFor) {
      this.#madeFor = madeFor;
      /** @type {[string, string][]} */
      const fields = numberFieldsOf(layer).map(([field, it]) => [String(field), capitalised(it)]);
      const choose = (/** @type {string} */ field) => this.#toField(Number(field));
      this.#fields = fields.length > 1 ? segmented("Part", fields, "", choose) : undefined;
      const press = (/** @type {string} */ key) => this.#press(key);
      fill(
        this.#tools,
        isMap(layer) ? this.#painter.pens(layer) : [this.#fields, keypad(keys, press)],
      );
    }
    if (this.#fields) check(this.#fields, this.#typing.field);
  }

  get #held() {
    return cluesIn(this.#draft.board, this.#cursor.layer)[this.#cursor.place] ?? null;
  }

  /** @param {string} key @returns {boolean} Whether it meant something. */
  #press(key) {
    const cursor = this.#cursor;
    const { layer, place } = cursor;
    const [finished, held, typing] = [this.#finished, this.#held, this.#typing];
    const typed = this.#typed(key);
    const fields = numberFieldsOf(layer).map(([field]) => field);
    const nextField = fields.at(fields.indexOf(typing.field) + 1);
    const isSeparator = key === "," || Boolean(patternOf(layer)?.includes(key));
    if (typed) {
      this.#finished = undefined;
      this.#typing = { ...typing, continues: /^\d$/.test(key), hasBegun: true };
      this.#write(typed.clue);
      if (typed.isDone) this.#finish(false);
    } else if (key === " " && finished && !finished.isSpaced) {
      finished.isSpaced = true;
    } else if (isList(layer) && (key === "," || (key === " " && typing.hasBegun))) {
      this.#typing = { ...typing, continues: false, hasBegun: true };
    } else if (isSeparator && nextField !== undefined) {
      this.#toField(nextField);
    } else if (key === " " && typing.hasBegun) {
      this.#finish(true);
    } else if (key === "Enter" && finished && (!finished.isSpaced || place % cursor.across === 0)) {
      this.#finished = undefined;
    } else if (key === " " || key === "Enter" || key === "next place") {
      cursor.moveTo(place + 1);
    } else if (key === "Backspace" && !finished && Array.isArray(held) && held.length > 1) {
      this.#typing = { ...typing, continues: false, hasBegun: true };
      this.#write(held.slice(0, -1));
    } else if (key === "Backspace" || key === "Delete") {
      const back = finished?.place ?? (held === null ? place - 1 : place);
      if (key === "Backspace" && finished) cursor.choose(finished.at);
      cursor.moveTo(key === "Backspace" ? back : place);
      this.#write(null);
    } else {
      return false;
    }
    return true;
  }

  /** The clue that a key leaves at the cursor, if it is one that writes. @type {(key: string) => Typed | undefined} */
  #typed(key) {
    const [{ layer }, { board }, held] = [this.#cursor, this.#draft, this.#held];
    const letter = isMap(layer) ? undefined : numberOfLetter(board, key);
    if (letter !== undefined || key === "plain 0") return { clue: letter ?? 0, isDone: true };
    if (/^\d$/.test(key)) {
      const { clue, isDone } = withDigit(layer, board, held, Number(key), this.#typing);
      return { clue, isDone: isDone && !(this.#longNumbers && layer.usual !== undefined) };
    }
    // Where clues are few or long, a mistake is mended on the spot.
    const blank = { clue: null, isDone: key === "." || layer.usual !== undefined };
    return withWord(layer, held, key) ?? (key === "." || key === "blank" ? blank : undefined);
  }

  /** @param {number} field */
  #toField(field) {
    this.#typing = { continues: false, hasBegun: true, field };
    this.refresh();
  }

  /** @param {boolean} isSpaced */
  #finish(isSpaced) {
    const { at, place } = this.#cursor;
    this.#cursor.moveTo(place + 1);
    this.#finished = { at, place, isSpaced };
  }

  /** @param {Clue} clue */
  #write(clue) {
    const { layer, place } = this.#cursor;
    if (place >= cluesIn(this.#draft.board, layer).length) return;
    this.#draft.change(withClue(this.#draft.board, layer, place, clue));
  }
}

/** @type {(choices: HTMLElement, value: number) => void} */
function check(choices, value) {
  for (const radio of choices.querySelectorAll("input")) radio.checked = radio.value === `${value}`;
}
