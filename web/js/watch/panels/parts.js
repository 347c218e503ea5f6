// What the panels are built from.

import { fill, h, update } from "../../shell/dom.js";
import { inlineToken } from "../../tokens/board/glyph.js";

/** @import { TokenBoard } from "../../api.js" */
/** @import { Child } from "../../shell/dom.js" */

/** The most tokens that a small box shows. */
const MAX_CHIP_TOKENS = 24;

/** A titled area that scrolls, and so takes the keyboard focus. */
export class Panel {
  body = h("div", { class: "watch-scroll", tabindex: 0, role: "group" });
  #title = h("h2");
  #note = h("p", { class: "muted" });

  /** @param {string} name */
  constructor(name) {
    const header = h("header", {}, this.#title, this.#note);
    this.element = h("div", { class: `watch-panel ${name}` }, header, this.body);
  }

  /**
   * @param {string} title
   * @param {string} note
   */
  label(title, note) {
    if (this.#title.textContent !== title) {
      this.#title.textContent = title;
      this.body.ariaLabel = title;
    }
    if (this.#note.textContent !== note) this.#note.textContent = note;
  }

  /** @param {...(Child | Child[])} content */
  show(...content) {
    fill(this.body, ...content);
  }

  /**
   * The room for a picture and the size of a rem, in the picture's pixels: a large panel magnifies
   * them. Scroll bars change nothing.
   */
  measure() {
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    const [width, height] = [this.body.offsetWidth - 2, this.body.offsetHeight - 2];
    const zoom = Math.max(1, Math.min(1.5, width / (32 * rem), height / (13 * rem)));
    this.body.style.setProperty("--zoom", String(zoom));
    return { width: width / zoom, height: height / zoom, rem, zoom };
  }

  scrollToEnd() {
    this.body.scrollTo(this.body.scrollWidth, this.body.scrollHeight);
  }
}

/**
 * A picture with a text alternative: lines in an SVG, under tokens that `placed` has put on it.
 * @param {{ width: number, height: number }} size
 * @param {string} description
 * @param {...(Child | Child[])} content
 */
export function picture({ width, height }, description, ...content) {
  const style = { width: `${width}px`, height: `${height}px` };
  const attributes = { class: "watch-picture", role: "img", "aria-label": description, style };
  return h("div", attributes, ...content);
}

/**
 * Centres an element on a point of a picture.
 * @param {HTMLElement} element
 * @param {{ x: number, y: number }} point
 */
export function placed(element, { x, y }) {
  element.classList.add("watch-placed");
  return update(element, { style: { left: `${x}px`, top: `${y}px` } });
}

/**
 * A small box of tokens.
 * @param {TokenBoard} board
 * @param {number[]} tokens
 */
export const boxChip = (board, tokens) => chip(tokens, (token) => inlineToken(board, token));

/**
 * The same, or a clause, in the words of a run.
 * @param {import("../lane.js").Moment} moment
 * @param {number[]} tokens
 * @param {number} [cancelled] A token that is struck out, in either shape.
 */
export function clauseChip({ words }, tokens, cancelled = 0) {
  const element = chip(tokens, (token) => {
    const glyph = words.glyph(token);
    glyph.classList.toggle("watch-cancelled", Math.abs(token) === Math.abs(cancelled));
    return glyph;
  });
  element.classList.toggle("watch-clause", words.isLogic);
  if (words.isLogic && tokens.length === 0) element.append("⊥");
  return element;
}

/** @type {(tokens: number[], glyph: (token: number) => HTMLElement) => HTMLElement} */
function chip(tokens, glyph) {
  const drawn = tokens.slice(0, MAX_CHIP_TOKENS).map(glyph);
  const more = tokens.length - drawn.length;
  return h("span", { class: "watch-chip" }, drawn, more > 0 && `+${more}`);
}
