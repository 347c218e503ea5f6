// The tree of cases as one line: the choices that stand, each after the cases closed beside it.

import { button, setAvailable } from "../../shell/controls.js";
import { openDialog } from "../../shell/dialog.js";
import { fill, h } from "../../shell/dom.js";
import { TreeLayout } from "../../shell/tree-layout.js";
import { inlineToken } from "../board/glyph.js";
import { casesInWords, drawTree } from "./tree.js";

/** @import { TokenBoard, TokenCase, TokenPosition } from "../../api.js" */

/**
 * The latest case and those that it lies within, with the cases that were closed beside them.
 * @param {TokenCase[]} cases Parents first.
 */
function alongThePath(cases) {
  const path = new Set(/** @type {(number | null)[]} */ ([null]));
  /** @type {number | null} */
  let at = cases.length > 0 ? cases.length - 1 : null;
  for (; at !== null; at = cases[at].parent) path.add(at);
  return cases.filter(({ parent }) => path.has(parent));
}

export class CaseStrip {
  #board;
  #layout = new TreeLayout();
  #line = h("div", { class: "tk-strip-line", role: "img", tabindex: 0 });
  #opener = button("Tree", () => this.#openTree(), { kind: "quiet" });
  /** @type {TokenPosition | undefined} */
  #position;
  element = h(
    "div",
    { class: "tk-strip", role: "group", "aria-label": "Cases", hidden: true },
    h("span", {}, "Cases"),
    this.#line,
    this.#opener,
  );

  /** @param {TokenBoard} board */
  constructor(board) {
    this.#board = board;
  }

  /** @param {TokenPosition} position */
  show(position) {
    const { cases } = position;
    this.#position = position;
    const drawn = alongThePath(cases).map(({ token, refuted }) =>
      h("span", { class: "tk-case", "data-closed": refuted }, inlineToken(this.#board, token)),
    );
    fill(this.#line, drawn.length > 0 ? drawn : "no choice made yet");
    this.#line.ariaLabel = casesInWords(this.#board, cases);
    setAvailable(this.#opener, cases.length > 0);
    // Later, because measuring now would lay out the whole board in the middle of a move.
    requestAnimationFrame(() => this.#line.scrollTo(this.#line.scrollWidth, 0));
  }

  #openTree() {
    if (!this.#position?.cases.length) return;
    const { cases, status } = this.#position;
    const frame = h("div", { class: "tk-cases", tabindex: 0, role: "group", "aria-label": "Tree" });
    const key =
      "Each choice is on the left, and the opposite that its failure forced on the right.";
    openDialog("Cases tried", frame, h("p", { class: "muted" }, `${key} A cross is a dead end.`));
    drawTree(this.#layout, this.#board, cases, status === "stuck", (tree) => fill(frame, tree));
  }
}
