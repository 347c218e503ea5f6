// The keys that a layer's clues are made of.

import { button } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { UNBOUNDED } from "./board.js";
import { fieldsOf, isList, patternOf, rangeOf, wordsOf } from "./entry.js";

/** @import { Layer } from "./board.js" */

/** @typedef {[key: string, label: string]} Key */

const MOST_ACROSS = 7;
/** Words are arrows where a field has all of one of these. */
const COMPASSES = ["n e s w", "u r d l", "up right down left"].map((it) => it.split(" "));

/** @type {(words: string[], signs?: string[]) => Key[]} */
function keysOf(words, signs = []) {
  const compass = COMPASSES.find((all) => all.every((it) => words.includes(it))) ?? [];
  return words.map((word, at) => [word, signs[at] ?? "↑→↓←"[compass.indexOf(word)] ?? word]);
}

/** @type {(layer: Layer, board: import("../../api.js").PuzzleBoard) => Key[]} */
export function keysFor(layer, { alphabet }) {
  const [fields, range] = [fieldsOf(patternOf(layer) ?? []), rangeOf(layer)];
  const isOpen = isList(layer) || fields.some(({ words }) => words.length === 0);
  const [least, most] = isOpen ? [0, UNBOUNDED] : (range ?? [1, 0]);
  const digits = most < 10 ? [..."0123456789"].slice(least, most + 1) : [..."1234567890"];
  /** @type {Key[]} */
  const keys = keysOf(alphabet?.symbols.length ? alphabet.symbols : digits);
  keys.push(...keysOf(wordsOf(layer), layer.signs), ...fields.flatMap((it) => keysOf(it.words)));
  // In such a layer a blank is a black cell, and 0 a white one.
  if (layer.styles.includes("split") && range?.[0] === 0) keys.push(["plain 0", "White"]);
  if (isList(layer)) keys.push([",", "Gap"]);
  return keys;
}

/** @type {(keys: Key[], press: (key: string) => unknown) => HTMLElement} */
export function keypad(keys, press) {
  const count = keys.length + 2;
  const across = Math.ceil(count / Math.ceil(count / MOST_ACROSS));
  const buttons = [...keys, ["blank", "Blank"], ["next place", "Next"]].map(([key, label]) => {
    const element = button(label, () => press(key));
    element.classList.toggle("pz-wordy", label.length > 2);
    return element;
  });
  return h(
    "div",
    { class: "pz-keypad", role: "group", "aria-label": "Keypad", style: { "--keys": across } },
    buttons,
  );
}
