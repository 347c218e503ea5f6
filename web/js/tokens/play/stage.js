// The middle of the play screen: the three linked views, a level's scene, and the strip of cases.

import { h } from "../../shell/dom.js";
import { BoardView } from "../board/view.js";
import { SceneView } from "./scene.js";
import { CaseStrip } from "./strip.js";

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
  #main = h("div", { class: "tk-views" }, h("p", { class: "tk-key" }, "¬ not     ∨ or     ∧ and"));
  #strip;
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
   * @param {(why: string) => void} onRefuse A tap on the picture that cannot be a move.
   */
  constructor(board, scene, onPick, onRefuse) {
    this.#board = board;
    this.#onPick = onPick;
    this.#scene =
      scene &&
      new SceneView(scene, board, {
        onPick: (token) => onPick(this.#firstSpot(token)),
        onPoint: (token) => this.#point(token === null ? null : this.#firstSpot(token)),
        onRefuse,
      });
    this.#strip = new CaseStrip(board);
    const table = h("div", { class: "tk-table" }, this.#scene?.element, this.#main);
    this.element = h("div", { class: "tk-stage" }, this.#strip.element, table);
  }

  /** What is wrong in the picture although no box forbids it. */
  get flaw() {
    return this.#scene?.flaw;
  }

  get views() {
    return [...this.#views.keys()];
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

  get showsCases() {
    return !this.#strip.element.hidden;
  }

  /** @param {boolean} isShown */
  setCases(isShown) {
    this.#strip.element.hidden = !isShown;
    if (isShown && this.#position) this.#strip.show(this.#position);
  }

  /** @param {TokenPosition} position */
  show(position) {
    this.#position = position;
    // Not an attribute for every status: each change of one would restyle the whole board.
    this.element.classList.toggle("tk-won", position.status === "won");
    for (const view of this.#views.values()) view.show(position);
    this.#scene?.show(position);
    if (this.showsCases) this.#strip.show(position);
  }

  /** @param {Highlights} highlights */
  highlight(highlights) {
    this.#highlights = highlights;
    for (const view of this.#views.values()) view.highlight(highlights);
    this.#scene?.highlight(highlights.tokens?.map(({ token }) => token) ?? []);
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

  /** A result or an explanation takes room from the board, and is about all of it. */
  get #isRead() {
    const status = this.#position?.status;
    return status === "won" || status === "refuted" || Boolean(this.#highlights.boxes?.length);
  }

  /** @param {Look} look */
  #addView(look) {
    const view = new BoardView(this.#board, {
      look,
      label: VIEW_NAMES[look],
      largest: Math.floor(Math.min(window.innerHeight / 6, window.innerWidth / 4)),
      isRead: () => this.#isRead,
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
