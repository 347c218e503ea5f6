// What a half-drawn puzzle still lacks, as far as its declared inputs show.

import { counted } from "../../shell/dom.js";
import { cluesIn, isLined } from "./board.js";
import { isList } from "./entry.js";

/** @import { PuzzleBoard } from "../../api.js" */
/** @import { Layer } from "./board.js" */

/** @param {Layer} layer */
export const nounOf = ({ name }) => name.replaceAll("_", " ");

/** @param {Layer} layer */
export const pluralOf = (layer) => nounOf(layer).replace(/([^s])$/, "$1s");

/** @type {(board: PuzzleBoard, layers: Layer[]) => string[]} */
export function missingIn(board, layers) {
  const label = layers.find(({ styles }) => styles.includes("corner"));
  return layers.flatMap((layer) => {
    const clues = cluesIn(board, layer);
    if (isList(layer) && (layer.places === "rows" || layer.places === "cols")) {
      const [done, lines] = [clues.filter((it) => it !== null), { rows: "rows", cols: "columns" }];
      const text = `${done.length} of ${clues.length} ${lines[layer.places]} have their numbers`;
      return done.length < clues.length ? text : [];
    }
    if (!isLined(layer)) return [];
    const outside = clues.filter((it) => !it).length;
    const all = new Set(clues.filter(Boolean));
    const labels = label ? cluesIn(board, label) : [];
    const labelled = new Set(clues.filter((it, cell) => it && labels[cell] !== null));
    return [
      outside > 0 &&
        layer.styles.length > 0 &&
        `${counted(outside, "cell is", "cells are")} in no ${nounOf(layer)}`,
      label &&
        labelled.size < all.size &&
        `${labelled.size} of ${counted(all.size, nounOf(layer), pluralOf(layer))} ${labelled.size === 1 ? "has its" : "have their"} ${nounOf(label)}`,
    ].filter((it) => typeof it === "string");
  });
}
