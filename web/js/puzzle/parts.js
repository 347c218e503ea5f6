// Small pieces that the puzzle views share.

import { button } from "../shell/controls.js";
import { h, withCode } from "../shell/dom.js";
import { EngineError } from "../shell/engine.js";
import { isCancellation, reportDefect, sentenceOf } from "../shell/notify.js";
import { placeAt } from "./grid/places.js";

/** @import { Child } from "../shell/dom.js" */
/** @import { GridView } from "./grid/view.js" */

/** The most that a server grants one search. */
export const LONGEST_SEARCH = 10;

/**
 * A heading, a grid and a panel: side by side on a wide screen, stacked on a narrow one.
 * @param {Child[]} head
 * @param {HTMLElement} stage
 * @param {Child[]} panel
 */
export function layout(head, stage, panel) {
  return h(
    "div",
    { class: "pz-layout" },
    h("div", { class: "pz-head" }, head),
    stage,
    h("div", { class: "pz-panel" }, panel),
  );
}

/**
 * A text of the engine's in which pointing at the name of a cell or an edge lights it.
 * @param {GridView} grid
 * @param {string} text
 * @returns {Child[]}
 */
export function withCells(grid, text) {
  return text.split(/\b(r\d+c\d+(?:[-|]r\d+c\d+)?)\b/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    // An edge lies halfway between its two cells.
    const [row, col, toRow = row, toCol = col] = (piece.match(/\d+/g) ?? []).map(Number);
    const place = placeAt(grid.puzzle, [col + toCol - 1, row + toRow - 1]);
    const onpointerenter = () => grid.paint("point", { on: place === undefined ? [] : [place] });
    const onpointerleave = () => grid.paint("point");
    return h("span", { class: "pz-name", onpointerenter, onpointerleave }, piece);
  });
}

/** @param {unknown} error */
export const isOutOfTime = (error) => error instanceof EngineError && error.kind === "out-of-time";

/** Why the rules cannot take a clue is left out where it quotes them. @param {string} message */
export const withoutFormula = (message) =>
  message.replace(/(the rules cannot take): .*`[^`]*[(=<>].*/s, "$1");

/**
 * The engine tells of a fault in the rules, or of a limit, in the words of their language. That is
 * for whoever writes rules, in the workbench. A player is told what it comes to.
 * @param {unknown} error
 */
export function inPlainWords(error) {
  if (!(error instanceof EngineError) || error.kind !== "invalid") return error;
  const [cause] = error.message.split(", in rule ");
  let message = withoutFormula(error.message);
  if (/past the limit/.test(cause)) {
    message = "This puzzle is too large for the page. Try a smaller grid, or `tokensat puzzle`.";
  } else if (error.line !== null) {
    const isPlain = /^[\w ,]+$/.test(cause);
    message = isPlain ? cause : "The rules do not fit a puzzle with this size and these settings.";
  }
  return new EngineError({ kind: error.kind, message, line: null, column: null });
}

/**
 * A refusal of the engine's, to show in place. A cancellation is thrown on.
 * @param {unknown} error
 * @param {string} [outOfTime] What to say if the time ran out.
 */
export function refusal(error, outOfTime) {
  if (isCancellation(error)) throw error;
  reportDefect(error);
  const text = (isOutOfTime(error) && outOfTime) || sentenceOf(inPlainWords(error));
  return h("p", { class: "notice warn", role: "alert" }, withCode(text));
}

/**
 * Shows that a search is under way, once it has taken long enough to notice.
 * @param {string} text
 * @param {() => unknown} [cancel]
 */
export function waiting(text, cancel) {
  return h(
    "div",
    { class: "pz-waiting", role: "status" },
    h("span", { class: "pz-spinner" }),
    h("span", {}, text),
    cancel && button("Cancel", cancel),
  );
}

/**
 * A field for the length of a side.
 * @param {number} value
 * @param {number} min
 * @param {number} max
 */
export function sideInput(value, min, max) {
  return h("input", { type: "number", class: "pz-side", required: true, min, max, value });
}
