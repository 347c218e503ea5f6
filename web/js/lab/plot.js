// Bar charts with their meaning in words. Bars are sized in percentages, so they fit any screen.

import { h } from "../shell/dom.js";

/** @import { Estimate } from "../api.js" */

/**
 * @typedef {object} Row
 * @property {string} label
 * @property {string} finding What its bars say, in a word or two.
 * @property {boolean} strong Drawn in colour, and not in grey.
 * @property {HTMLElement[]} bars
 */

/** @param {number} share */
const percent = (share) => `${100 * Math.min(1, Math.max(0, share))}%`;

/**
 * A bar from the left edge, with words behind it.
 * @type {(share: number, words: string, kind?: string) => HTMLElement}
 */
export function bar(share, words, kind) {
  const style = { "--length": percent(share) };
  return h("div", { class: "lab-bar", "data-kind": kind, style }, words);
}

/** A bar from the middle: to the left for -1, and to the right for 1. @param {number} reach */
export function leaning(reach) {
  const style = {
    "--from": percent(0.5 + Math.min(0, reach) / 2),
    "--length": percent(Math.min(1, Math.abs(reach)) / 2),
  };
  return h("div", { class: "lab-leaning", style });
}

/**
 * @param {string} title For screen readers.
 * @param {Row[]} rows
 */
export function plot(title, rows) {
  const items = rows.map(({ label, finding, strong, bars }) =>
    h(
      "li",
      { class: strong ? "strong" : null },
      h("span", { class: "lab-label" }, label),
      h("span", { class: "lab-finding" }, finding),
      bars,
    ),
  );
  return h("ul", { class: "lab-plot", "aria-label": title }, items);
}

/**
 * The estimates behind a plot, folded away for those who want them.
 * @param {string} meaning
 * @param {[string, Estimate | null][]} rows
 * @param {(value: number) => string} write
 */
export function figures(meaning, rows, write) {
  const cells = (/** @type {Estimate | null} */ found) => [
    found ? write(found.value) : "no data",
    found && found.low !== null && found.high !== null
      ? `${write(found.low)} to ${write(found.high)}`
      : "–",
  ];
  const heads = ["Of", "Estimate", "95% interval"].map((text) => h("th", { scope: "col" }, text));
  const body = rows.map(([label, found]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      cells(found).map((text) => h("td", {}, text)),
    ),
  );
  return h(
    "details",
    { class: "lab-small lab-figures" },
    h("summary", {}, "The statistics"),
    h("p", { class: "muted" }, meaning),
    h("table", { class: "table" }, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, body)),
  );
}

/**
 * A number with a true minus sign, and never "−0".
 * @param {number} value
 * @param {number} decimals
 */
export function rounded(value, decimals) {
  return (Number(value.toFixed(decimals)) + 0).toFixed(decimals).replace("-", "−");
}
