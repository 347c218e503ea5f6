// A board on the screen, as tokens, as a formula or as a matrix. It draws what it is told and
// reports picks; it knows nothing of the engine, saves or routes.
//
//     const view = new BoardView(board, { onPick: (spot) => … });   // no onPick: read-only
//     parent.append(view.element);
//     view.show({ values });                                        // changes are animated
//     view.highlight({ boxes: [{ box: 2, mark: "bad" }], tokens: [{ token: -3 }] });
//     view.setExtraBoxes(learnedClauses);                           // numbered after the board's
//     view.destroy();
//
// Tokens grow to fill the element. Give it a height in CSS, or pass `height: "content"`.

import { fit } from "./fit.js";
import { spokenName, tokenElement } from "./glyph.js";
import { destination } from "./keys.js";
import { isKept, isPresent, stateOf } from "./model.js";
import { describe, forecast } from "./preview.js";

/** @import { TokenBoard } from "../../api.js" */
/** @import { Look } from "./glyph.js" */
/** @import { Gesture, Highlights, Position, Spot } from "./model.js" */

/**
 * @typedef {object} BoardOptions
 * @property {Look} [look]
 * @property {string} [label] The view's name for a screen reader.
 * @property {(spot: Spot) => void} [onPick] A token was clicked, tapped or entered.
 * @property {(spot: Spot | null) => void} [onPoint] A token is pointed at or focused, or none is.
 * @property {"given" | "content"} [height] With `content`, it takes up to about half the window.
 * @property {number} [largest] The largest token, in pixels.
 * @property {() => boolean} [isRead] Whether seeing the whole board now counts for more than hitting it.
 * @property {boolean} [isWatched] Picks are rare: seeing every box matters more than easy taps.
 */

/** @typedef {Spot & { element: HTMLElement, index: number, state: string }} Piece */
/** @typedef {{ element: HTMLElement, pieces: Piece[], state: string }} Box */

/** Long boards are cut into sheets of so many boxes, which the browser skips while out of sight. */
const SHEET = 120;
const LONG_BOARD = 3 * SHEET;
/** A board with more boxes is drawn plainly, for speed. */
export const CROWDED = 120;
const BOX_WORDS = { open: "", safe: ", safe", last: ", last token", empty: ", empty" };

export class BoardView {
  element = document.createElement("div");
  /** What a pick would do, for the preview; to point changes nothing. @type {Gesture | "point"} */
  gesture = "keep-shape";

  #board;
  #options;
  #look;
  #extra = document.createElement("div");
  /** @type {number[][]} */
  #tokens = [];
  /** @type {Box[]} */
  #boxes = [];
  /** @type {Piece[]} */
  #pieces = [];
  /** @type {Map<number, Piece[]>} */
  #byToken = new Map();
  /** @type {WeakMap<EventTarget, Piece>} */
  #byElement = new WeakMap();
  /** @type {Position} */
  #position = { values: [] };
  /** The attributes that the preview and the highlights have set, to be taken off again. */
  #painted = {
    preview: /** @type {[Element, string][]} */ ([]),
    highlight: /** @type {[Element, string][]} */ ([]),
  };
  /** @type {Piece | undefined} */
  #tabStop;
  #resizes = new ResizeObserver(() => requestAnimationFrame(() => this.#fit()));

  /**
   * @param {TokenBoard} board
   * @param {BoardOptions} [options]
   */
  constructor(board, options = {}) {
    this.#board = board;
    this.#options = options;
    this.#look = options.look ?? "tokens";
    const { element } = this;
    element.className = `tk-board tk-as-${this.#look}`;
    element.setAttribute("role", "group");
    element.setAttribute("aria-label", options.label ?? "Board");
    element.classList.toggle("tk-long", board.boxes.length > LONG_BOARD);
    element.classList.toggle("tk-crowded", board.boxes.length > CROWDED);

    const perSheet = board.boxes.length > LONG_BOARD ? SHEET : LONG_BOARD;
    for (let first = 0; first < board.boxes.length; first += perSheet) {
      const sheet = Object.assign(document.createElement("div"), { className: "tk-sheet" });
      sheet.append(...board.boxes.slice(first, first + perSheet).map((box) => this.#addBox(box)));
      element.append(sheet);
    }
    this.#extra.className = "tk-sheet tk-extra";
    element.append(this.#extra);

    if (options.onPick && this.#pieces.length > 0) this.#listen(options.onPick);
    else element.tabIndex = 0;
    if (this.#look === "tokens") this.#resizes.observe(element);
    this.show(this.#position);
  }

  /** Draws a position, touching only what has changed. @param {Position} position */
  show(position) {
    this.#position = position;
    this.#unpaint("preview");
    const clashing = new Set(position.clashing);
    const deadlocks = new Set(position.deadlocks);
    this.#boxes.forEach((box, index) => {
      const state = stateOf(position, this.#tokens[index], index);
      if (state !== box.state) {
        box.state = state;
        box.element.dataset.state = state;
        const noun = this.#look === "tokens" ? "Box" : "Clause";
        box.element.setAttribute("aria-label", `${noun} ${index + 1}${BOX_WORDS[state]}`);
      }
      const selected = position.selected?.[index];
      for (const piece of box.pieces) {
        const color = Math.abs(piece.token);
        let look = isKept(position, piece.token) ? "kept" : "open";
        if (selected !== undefined) look = selected === piece.slot ? "chosen" : "spare";
        if (clashing.has(color) && look !== "spare") look = "clashing";
        if (deadlocks.has(color) && state === "last") look = "deadlocked";
        if (selected === undefined && !isPresent(position, piece)) look = "removed";
        if (look !== piece.state) this.#restyle(piece, look);
      }
    });
    const isAtRisk = this.#boxes.some(({ state }) => state !== "safe");
    this.element.classList.toggle("tk-at-risk", isAtRisk);
  }

  /** Shows what picking a token would do; null clears it. @param {Spot | null} spot */
  preview(spot) {
    this.#unpaint("preview");
    const spotsOf = (/** @type {number} */ token) => this.#byToken.get(token) ?? [];
    const result = spot && forecast(this.#tokens, spotsOf, this.#position, spot, this.gesture);
    if (!result) return;
    /** @type {(spot: Spot, fate: string) => void} */
    const paint = ({ box, slot }, fate) =>
      this.#paint("preview", this.#boxes[box].pieces[slot].element, "data-preview", fate);
    for (const going of result.going) paint(going, "going");
    for (const staying of result.staying) paint(staying, "staying");
    for (const [box, fate] of result.boxes) {
      this.#paint("preview", this.#boxes[box].element, "data-preview", fate);
    }
    const { element } = this.#boxes[spot.box].pieces[spot.slot];
    this.#paint("preview", element, "aria-description", describe(result));
  }

  /** Replaces the highlights; `{}` clears them. @param {Highlights} highlights */
  highlight({ boxes = [], tokens = [], watched = [], dimOthers = false }) {
    this.#unpaint("highlight");
    watched.forEach((pair, box) => {
      for (const token of pair) {
        const { element } = this.#boxes[box].pieces[this.#tokens[box].indexOf(token)];
        this.#paint("highlight", element, "data-watched", "");
        this.#paint("highlight", element, "title", "watched");
      }
    });
    if (dimOthers) this.#paint("highlight", this.element, "data-dim", "");
    for (const { box, mark = "focus" } of boxes) {
      if (this.#boxes[box]) this.#paint("highlight", this.#boxes[box].element, "data-mark", mark);
    }
    for (const { token, box, mark = "focus", note } of tokens) {
      for (const piece of this.#byToken.get(token) ?? []) {
        if ((box ?? piece.box) !== piece.box) continue;
        this.#paint("highlight", piece.element, "data-mark", mark);
        if (note) this.#paint("highlight", piece.element, "data-note", note);
      }
    }
  }

  /** Draws more boxes below the board's own, such as learned clauses. @param {number[][]} boxes */
  setExtraBoxes(boxes) {
    const own = this.#board.boxes.length;
    const differs = boxes.findIndex((box, at) => String(box) !== String(this.#tokens[own + at]));
    const same = differs < 0 ? boxes.length : differs;
    for (const box of this.#boxes.splice(own + same).reverse()) {
      box.element.remove();
      this.#pieces.length -= box.pieces.length;
      for (const { token } of box.pieces) this.#byToken.get(token)?.pop();
    }
    this.#tokens.length = this.#boxes.length;
    this.#extra.append(...boxes.slice(same).map((box) => this.#addBox(box)));
    this.show(this.#position);
    this.#fit();
  }

  /** @param {number} box */
  tokensOf(box) {
    return this.#tokens[box];
  }

  /** Scrolls the view, and not the page, until a box is in sight. @param {number} box */
  reveal(box) {
    const target = this.#boxes[box]?.element.getBoundingClientRect();
    const frame = this.element.getBoundingClientRect();
    if (target && (target.top < frame.top || target.bottom > frame.bottom)) {
      this.element.scrollTop += target.top - frame.top - (frame.height - target.height) / 2;
    }
  }

  /** Puts the keyboard on the board. */
  focus() {
    (this.#tabStop?.element ?? this.element).focus({ preventScroll: true });
  }

  destroy() {
    this.#resizes.disconnect();
    this.element.remove();
  }

  /** @param {number[]} tokens */
  #addBox(tokens) {
    const box = this.#boxes.length;
    const element = Object.assign(document.createElement("div"), { className: "tk-box" });
    element.setAttribute("role", "group");
    element.dataset.number = String(box + 1);
    const pieces = tokens.map((token, slot) => {
      const tag = this.#options.onPick ? "button" : "span";
      const drawn = tokenElement(this.#board, token, this.#look, tag);
      if (tag === "button") drawn.tabIndex = -1;
      const piece = { box, slot, token, element: drawn, index: this.#pieces.length, state: "open" };
      this.#pieces.push(piece);
      this.#byElement.set(drawn, piece);
      if (!this.#byToken.get(token)?.push(piece)) this.#byToken.set(token, [piece]);
      element.append(drawn);
      return piece;
    });
    this.#tokens.push(tokens);
    this.#boxes.push({ element, pieces, state: "" });
    return element;
  }

  /** @type {(piece: Piece, state: string) => void} */
  #restyle(piece, state) {
    piece.state = state;
    piece.element.dataset.state = state;
    const name = spokenName(this.#board, piece.token, this.#look);
    piece.element.setAttribute("aria-label", state === "open" ? name : `${name}, ${state}`);
    // A removed token stays focusable, so that the keyboard never loses its place.
    const isDead = state === "removed" && this.gesture !== "point";
    if (this.#options.onPick) piece.element.ariaDisabled = isDead ? "true" : null;
  }

  /** @type {(layer: "preview" | "highlight", element: Element, name: string, value: string) => void} */
  #paint(layer, element, name, value) {
    element.setAttribute(name, value);
    this.#painted[layer].push([element, name]);
  }

  /** @param {"preview" | "highlight"} layer */
  #unpaint(layer) {
    for (const [element, name] of this.#painted[layer].splice(0)) element.removeAttribute(name);
  }

  #fit() {
    const { clientWidth: width, clientHeight } = this.element;
    if (this.#look !== "tokens" || width === 0) return;
    const height = this.#options.height === "content" ? window.innerHeight * 0.55 : clientHeight;
    const { onPick, isWatched, isRead, largest = 96 } = this.#options;
    const lengths = this.#tokens.map((box) => box.length);
    const added = lengths.splice(this.#board.boxes.length);
    const isForFingers = Boolean(onPick) && !isWatched && matchMedia("(pointer: coarse)").matches;
    const user = isRead?.() ? "eye" : isForFingers ? "finger" : "mouse";
    const fitted = fit(lengths, added, { width, height }, largest, user);
    this.element.style.setProperty("--tk-size", `${fitted.size}px`);
    this.element.style.setProperty("--tk-row", `${fitted.width}px`);
  }

  /** @param {Piece} piece */
  #moveTabStop(piece) {
    if (this.#tabStop) this.#tabStop.element.tabIndex = -1;
    this.#tabStop = piece;
    piece.element.tabIndex = 0;
  }

  /** @param {(spot: Spot) => void} onPick */
  #listen(onPick) {
    const { element } = this;
    const pieceOf = (/** @type {Event} */ { target }) =>
      (target && this.#byElement.get(target)) ?? null;
    const point = (/** @type {Piece | null} */ piece) => {
      this.preview(piece);
      this.#options.onPoint?.(piece && { box: piece.box, slot: piece.slot, token: piece.token });
    };
    this.#moveTabStop(this.#pieces[0]);
    element.addEventListener("pointerover", (event) => point(pieceOf(event)));
    element.addEventListener("pointerleave", () => point(null));
    element.addEventListener("focusout", () => point(null));
    element.addEventListener("focusin", (event) => {
      const piece = pieceOf(event);
      if (piece) this.#moveTabStop(piece);
      if (piece?.element.matches(":focus-visible, :hover")) point(piece);
    });
    element.addEventListener("click", (event) => {
      const piece = pieceOf(event);
      if (piece && piece.state !== "removed") {
        onPick({ box: piece.box, slot: piece.slot, token: piece.token });
      }
    });
    element.addEventListener("keydown", (event) => {
      const from = pieceOf(event);
      if (!from || event.altKey || event.ctrlKey || event.metaKey) return;
      const elements = this.#pieces.map((piece) => piece.element);
      const present = (/** @type {number} */ index) =>
        this.gesture === "point" || this.#pieces[index].state !== "removed";
      const next = destination(event.key, elements, from.index, present);
      if (next === undefined) return;
      event.preventDefault();
      elements[next].focus();
    });
  }
}
