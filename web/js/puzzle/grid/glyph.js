// A clue or a value as the engine's layout has it: a text, a shape, an arrow or a list.

import { h, svg } from "../../shell/dom.js";

/** @import { PuzzleGlyph } from "../../api.js" */

const PEARL = "M-13 0a13 13 0 1 0 26 0a13 13 0 1 0-26 0";
const TRIANGLE = "M0-12l13 23h-26z";
/**
 * Around the middle of a cell of side 40: the signs of a shape, its name, its path, and its class.
 * @type {[string, string, string, string?][]}
 */
const SHAPES = [
  ["○◯⚪", "white circle", PEARL, "pz-white"],
  ["●⬤⚫", "black circle", PEARL, "pz-black"],
  ["★⭐", "star", "M0-13l4 9 10 1-8 6 3 10-9-6-9 6 3-10-8-6 10-1z", "pz-solid"],
  ["■", "black square", "M-13-13h26v26h-26z", "pz-black"],
  ["□", "square", "M-12-12h24v24h-24z"],
  ["△", "triangle", TRIANGLE],
  ["▲", "black triangle", TRIANGLE, "pz-solid"],
  ["×", "cross", "M-9-9l18 18m0-18l-18 18"],
  ["╱", "rising diagonal", "M-19 19l38-38"],
  ["╲", "falling diagonal", "M-19-19l38 38"],
  ["<", "less than", "M6-10l-13 10 13 10"],
  [">", "greater than", "M-6-10l13 10-13 10"],
  ["∧^", "pointing up", "M-10 6l10-13 10 13"],
  ["∨", "pointing down", "M-10-6l10 13 10-13"],
  ["⛺", "tent", "M0-12l14 24h-28zM0 1l4 11h-8z"],
  ["🌲🌳♣", "tree", "M-1 15v-9a7 7 0 1 1-5.5-12a7 7 0 1 1 13 0a7 7 0 1 1-5.5 12v9z", "pz-solid"],
];
const ARROWS = { top: "↑", right: "→", bottom: "↓", left: "←" };

/** @param {string} sign */
const shapeOf = (sign) => SHAPES.find(([signs]) => [...signs].includes(sign));

/** On one line. @type {(glyph: PuzzleGlyph) => string} */
export function textOf(glyph) {
  if ("arrow" in glyph) return glyph.arrow[0] + ARROWS[glyph.arrow[1]];
  return "list" in glyph ? glyph.list.join(" ") : "text" in glyph ? glyph.text : glyph.shape;
}

/** For a screen reader. @type {(glyph: PuzzleGlyph) => string} */
export function spoken(glyph) {
  if ("arrow" in glyph) return `${glyph.arrow[0]} arrow to the ${glyph.arrow[1]}`.trim();
  return ("shape" in glyph && shapeOf(glyph.shape)?.[1]) || textOf(glyph);
}

/** Around the origin of a picture in which a cell's side is 40. @type {(glyph: PuzzleGlyph) => SVGElement} */
export function inPicture(glyph) {
  const shape = "shape" in glyph && shapeOf(glyph.shape);
  if (shape) return svg("path", { class: `pz-shape ${shape[3] ?? ""}`, d: shape[2] });
  if ("arrow" in glyph) {
    const [text, side] = glyph.arrow;
    const turns = Object.keys(ARROWS).indexOf(side);
    // Above its text, or to the right of it.
    const [arrow, beside] = turns % 2 ? ["0 -11", "0 6"] : ["12 0", "-4 0"];
    const transform = `translate(${text ? arrow : 0}) rotate(${90 * turns})`;
    const label = svg("g", { transform: `translate(${beside})` }, inPicture({ text }));
    const d = "M0-14l4.5 9h-3.6v18h-1.8v-18h-3.6z";
    return svg("g", {}, svg("path", { transform, d }), label);
  }
  const text = textOf(glyph);
  const size = Math.min(22, 50 / Math.max(1, [...text].length));
  return svg("text", { "font-size": size, y: 0.355 * size }, text);
}

/** As the content of a cell or a key. @type {(glyph: PuzzleGlyph) => Node | string} */
export function inBox(glyph) {
  if ("text" in glyph) return glyph.text;
  if ("list" in glyph) {
    const items = glyph.list.map((item) => h("span", {}, item));
    return h("span", { class: "pz-list", "data-count": Math.min(items.length, 5) }, items);
  }
  const frame = { class: "pz-glyph", viewBox: "-20 -20 40 40", "aria-hidden": true };
  return svg("svg", frame, inPicture(glyph));
}
