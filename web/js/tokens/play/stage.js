// The middle of the play screen: the three linked views, a level's scene, and the tree of cases.

import { h } from "../../shell/dom.js";
import { TreeLayout } from "../../shell/tree-layout.js";
import { BoardView, CROWDED } from "../board/view.js";
import { SceneView } from "./scene.js";
import { drawTree } from "./tree.js";

/** @import { TokenBoard, TokenPosition, TokenScene } from "../../api.js" */
/** @import { Look } from "../board/glyph.js" */
/** @import { Gesture, Highlights, Spot } from "../board/model.js" */

/** @type {Record<Look, string>} */
export const VIEW_NAMES = { tokens: "Tokens", formula: "Formula", matrix: "Matrix" };

export class Stage {
  #board;
  #onPick;
  #scene;
  /** Only the views that are shown exist. @type {Map<Look, BoardView>} */
  #views = new Map();
  #main = h("div", { class: "tk-views" });
  #layout = new TreeLayout();
  #cases = h("div", {
    class: "tk-cases-scroll",
    tabindex: 0,
    role: "group",
    "aria-label": "Cases",
  });
  #tree = h("section", { class: "tk-cases" }, h("h2", {}, "Cases tried"), this.#cases);
  /** @type {Gesture} */
  #gesture = "keep-shape";
  /** @type {Highlights} */
  #highlights = {};
  /** @type {TokenPosition | undefined} */
  #position;

  /**
   * @param {TokenBoard} board
   * @param {TokenScene | null | undefined} scene
   * @param {(spot: Spot) => void} onPick
   */
  constructor(board, scene, onPick) {
    this.#board = board;
    this.#onPick = onPick;
    this.#scene =
      scene &&
      new SceneView(scene, board, {
        onPick: (token) => onPick(this.#firstSpot(token)),
        onPoint: (token) => this.#point(token === null ? null : this.#firstSpot(token)),
      });
    this.#tree.hidden = true;
    const side = h("div", { class: "tk-side" }, this.#scene?.element, this.#tree);
    this.element = h("div", { class: "tk-stage" }, this.#main, side);
  }

  /** @param {Look[]} looks */
  setViews(looks) {
    for (const look of /** @type {Look[]} */ (Object.keys(VIEW_NAMES))) {
      if (!looks.includes(look)) {
        this.#views.get(look)?.destroy();
        this.#views.delete(look);
      } else if (!this.#views.has(look)) {
        this.#addView(look);
      }
    }
    this.#main.dataset.views = looks.toSorted().join(" ");
  }

  /** @param {Gesture} gesture */
  setGesture(gesture) {
    this.#gesture = gesture;
    for (const view of this.#views.values()) view.gesture = gesture;
  }

  /** @type {(position: TokenPosition, withTree: boolean) => void} */
  show(position, withTree) {
    const { cases, status } = position;
    this.#position = position;
    // Not an attribute for every status: each change of one would restyle the whole board.
    this.element.classList.toggle("tk-won", status === "won");
    for (const view of this.#views.values()) view.show(position);
    this.#scene?.show(position.values);
    // It appears with the first dead end: any sooner would hint at what the board holds. It then
    // stays, and a crowded board waits for a backtrack, because making room moves every token.
    const isDeadEnd = status === "stuck" && this.#board.boxes.length <= CROWDED;
    const hasNews = cases.some(({ refuted }) => refuted || isDeadEnd);
    if (withTree && hasNews) this.#tree.hidden = false;
    if (!this.#tree.hidden) {
      drawTree(this.#layout, this.#board, cases, status === "stuck", (tree) => {
        this.#cases.replaceChildren(tree);
        this.#cases.scrollTo(this.#cases.scrollWidth, this.#cases.scrollHeight);
      });
    }
  }

  /** @param {Highlights} highlights */
  highlight(highlights) {
    this.#highlights = highlights;
    for (const view of this.#views.values()) view.highlight(highlights);
    if (highlights.boxes?.length) this.reveal(highlights.boxes[0].box);
  }

  /** @param {number} box */
  reveal(box) {
    for (const view of this.#views.values()) view.reveal(box);
  }

  focus() {
    this.#views.values().next().value?.focus();
  }

  destroy() {
    this.setViews([]);
  }

  /** @param {Look} look */
  #addView(look) {
    const view = new BoardView(this.#board, {
      look,
      label: VIEW_NAMES[look],
      largest: Math.max(96, Math.round(window.innerHeight / 7)),
      onPick: this.#onPick,
      onPoint: (spot) => this.#point(spot, view),
    });
    view.gesture = this.#gesture;
    if (this.#position) view.show(this.#position);
    view.highlight(this.#highlights);
    this.#views.set(look, view);
    this.#main.append(view.element);
  }

  /** @type {(spot: Spot | null, source?: BoardView) => void} */
  #point(spot, source) {
    for (const view of this.#views.values()) {
      if (view === source) continue;
      view.preview(spot);
      if (spot && source) view.reveal(spot.box);
    }
    this.#scene?.point(spot?.token ?? null);
  }

  /** @param {number} token One that the board holds. */
  #firstSpot(token) {
    const box = this.#board.boxes.findIndex((tokens) => tokens.includes(token));
    return { box, slot: this.#board.boxes[box].indexOf(token), token };
  }
}
