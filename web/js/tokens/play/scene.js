// The problem that a level's board was made from: a picture to play in, which fills in with play.

import { h, svg, update } from "../../shell/dom.js";
import { drawCells } from "./scene-cells.js";

/** @import { TokenBoard, TokenPosition, TokenScene } from "../../api.js" */
/** @import { Drawn } from "./scene-cells.js" */

/**
 * @typedef {object} SceneEvents
 * @property {(token: number) => void} onPick
 * @property {(token: number | null) => void} onPoint
 * @property {(why: string) => void} onRefuse
 */

const TITLES = { map: "Map", pigeons: "Pigeons and holes", queens: "Chessboard", sudoku: "Sudoku" };
const FLAWS = {
  map: "A region has two paints",
  pigeons: "A pigeon sits in two holes",
  queens: "A row has two queens",
  sudoku: "A cell has two digits",
};

export class SceneView {
  /** Two values where one belongs. No box forbids that, but it never leads to a win. */
  flaw = /** @type {string | undefined} */ (undefined);

  #scene;
  #board;
  #events;
  #picture;
  /** @type {Drawn[]} */
  #cells;
  /** @type {(boolean | null)[]} */
  #values = [];
  /** On a map, which of a region's options a tap takes. */
  #brush = 0;

  /**
   * @param {TokenScene} scene
   * @param {TokenBoard} board
   * @param {SceneEvents} events
   */
  constructor(scene, board, events) {
    this.#scene = scene;
    this.#board = board;
    this.#events = events;
    this.#picture = svg("svg", { viewBox: "-2 -2 104 104", role: "img" });
    this.#cells = drawCells(this.#picture, scene, board);
    for (const { cell, ground, marks } of this.#cells) {
      if (scene.kind === "map") this.#listen(ground, cell, () => cell.options[this.#brush][0]);
      else for (const [color, mark] of marks) this.#listen(mark, cell, () => color);
    }
    const brushes = scene.kind === "map" && this.#brushes();
    this.element = h("div", { class: `tk-scene tk-scene-${scene.kind}` }, this.#picture, brushes);
  }

  /** @param {TokenPosition} position */
  show({ values, boxes }) {
    this.#values = values;
    const isTaken = (/** @type {number} */ token) => token > 0 && values[token - 1] === true;
    const doubled = this.#board.boxes.map((box) => box.filter(isTaken)).find((box) => box[1]);
    const emptied = this.#board.boxes.filter((_, box) => boxes[box] === "empty").flat();
    const troubled = new Set([...(doubled ?? []), ...emptied.map(Math.abs)]);
    this.flaw = doubled && `*${FLAWS[this.#scene.kind]}:* {${doubled[0]}} and {${doubled[1]}}.`;

    const settled = [];
    for (const { cell, group, alarm, marks } of this.#cells) {
      const taken = cell.options.filter(([color]) => isTaken(color));
      for (const [color, mark] of marks) {
        const value = values[color - 1];
        mark.dataset.state = value === null ? "open" : value ? "taken" : "out";
      }
      const isTroubled = cell.options.some(([color]) => troubled.has(color));
      const [first, last] = [taken[0], taken.at(-1)].map((it) => it && this.#paintOf(it[1])?.fill);
      group.dataset.taken = String(Math.min(taken.length, 2));
      group.style.setProperty("--tk-first", first ?? null);
      group.style.setProperty("--tk-second", last ?? null);
      alarm.classList.toggle("tk-raised", isTroubled);
      const meaning = taken.map(([, words]) => words).join(" and ");
      if (meaning) settled.push(`${cell.name} ${meaning}${isTroubled ? " (in conflict)" : ""}`);
    }
    const state = settled.join(", ") || "nothing settled yet";
    this.#picture.setAttribute("aria-label", `${TITLES[this.#scene.kind]}: ${state}`);
  }

  /** Rings the option that a token stands for. @param {number | null} token */
  point(token) {
    this.#ring("tk-pointed", token === null ? [] : [token]);
  }

  /** Rings the options that a hint speaks of. @param {number[]} tokens */
  highlight(tokens) {
    this.#ring("tk-hinted", tokens);
  }

  /** @type {(name: string, tokens: number[]) => void} */
  #ring(name, tokens) {
    for (const [color, mark] of this.#cells.flatMap(({ marks }) => [...marks])) {
      mark.classList.toggle(name, tokens.includes(color) || tokens.includes(-color));
    }
  }

  /** A map is painted in the first region's shades. @param {string} meaning */
  #paintOf(meaning) {
    const option = this.#scene.cells[0].options.find(([, words]) => words === meaning);
    return option && this.#board.paints[option[0] - 1];
  }

  /** @type {(target: SVGElement, cell: Drawn["cell"], colorOf: () => number) => void} */
  #listen(target, cell, colorOf) {
    const { onPick, onPoint, onRefuse } = this.#events;
    const isFilled = () => cell.options.some(([color]) => this.#values[color - 1]);
    target.addEventListener("click", () => {
      const color = colorOf();
      if (isFilled()) onRefuse("That place is filled. Undo to change it.");
      else if (this.#values[color - 1] === null) onPick(color);
      else onRefuse(`{${-color}} is kept, which rules that out.`);
    });
    target.addEventListener("pointerenter", () => onPoint(isFilled() ? null : colorOf()));
    target.addEventListener("pointerleave", () => onPoint(null));
  }

  #brushes() {
    const brushes = this.#scene.cells[0].options.map(([color, hue], at) => {
      const onclick = () => {
        this.#brush = at;
        for (const other of brushes) update(other, { "aria-pressed": other === brushes[at] });
      };
      const { fill, ink } = this.#board.paints[color - 1];
      const style = { "--tk-fill": fill, "--tk-ink": ink };
      return h("button", { type: "button", "aria-pressed": at === 0, style, onclick }, hue);
    });
    return h("div", { class: "tk-brushes", role: "group", "aria-label": "Paint" }, brushes);
  }
}
