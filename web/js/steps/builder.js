// Builds a clause from tokens or literals.

import { button } from "../shell/controls.js";
import { fill, h, update } from "../shell/dom.js";
import { inlineToken, tokenElement } from "../tokens/board/glyph.js";

/** @import { TokenBoard } from "../api.js" */
/** @import { Look } from "../tokens/board/glyph.js" */

/** @typedef {{ token: number, element: HTMLElement }} Copy */

/** Tokens to tap, the box that the chosen ones make, and a button that hands it in. */
export class Builder {
  #board;
  #look;
  #palette = h("div", { class: "tk-palette", role: "group" });
  #draft = h("div", { class: "tk-draft", role: "group" });
  /** Two parents may each offer the same token. @type {Copy[]} */
  #offered = [];
  /** @type {Copy[]} */
  #chosen = [];

  /**
   * @param {TokenBoard} board
   * @param {string} action
   * @param {(tokens: number[]) => unknown} onSubmit
   * @param {Look} [look]
   */
  constructor(board, action, onSubmit, look = "tokens") {
    this.#board = board;
    this.#look = look;
    this.#palette.ariaLabel = `${look === "tokens" ? "Tokens" : "Literals"} to choose from`;
    this.#draft.ariaLabel = look === "tokens" ? "New box" : "New clause";
    const submit = button(action, () => onSubmit(this.#tokens), { kind: "primary", once: true });
    const row = h("div", { class: "tk-bench-row" }, this.#draft, submit);
    this.element = h("div", { class: "tk-builder" }, this.#palette, row);
  }

  /** Starts an empty box. @param {number[][]} groups The tokens on offer. */
  offer(groups) {
    this.#offered = [];
    const drawn = (/** @type {number} */ token) => {
      const element = tokenElement(this.#board, token, this.#look, "button");
      const copy = { token, element };
      this.#offered.push(copy);
      return update(element, { onclick: () => this.#flip(copy) });
    };
    const hadFocus = this.#palette.contains(document.activeElement);
    fill(
      this.#palette,
      groups.map((tokens) => h("div", {}, tokens.map(drawn))),
    );
    if (hadFocus) this.#offered[0]?.element.focus();
    this.#choose([]);
  }

  /** Offers both shapes of every colour, the squares above the rounds. */
  offerAll() {
    this.#palette.classList.add("tk-stacked");
    const squares = this.#board.colors.map((_, color) => color + 1);
    this.offer([squares, squares.map((token) => -token)]);
  }

  /** A token goes in once, however many of its copies are chosen. */
  get #tokens() {
    return [...new Set(this.#chosen.map(({ token }) => token))];
  }

  /** A box with both shapes of a colour says nothing, so one shape replaces the other. @param {Copy} copy */
  #flip(copy) {
    const others = this.#chosen.filter((it) => it !== copy && it.token !== -copy.token);
    this.#choose(this.#chosen.includes(copy) ? others : [...others, copy]);
  }

  /** @param {Copy[]} copies */
  #choose(copies) {
    this.#chosen = copies;
    for (const copy of this.#offered)
      update(copy.element, { "aria-pressed": copies.includes(copy) });
    const drawn = this.#tokens.map((token) => inlineToken(this.#board, token, this.#look));
    const nothing = this.#look === "tokens" ? "an empty box" : "the empty clause";
    fill(this.#draft, drawn.length > 0 ? drawn : nothing);
  }
}
