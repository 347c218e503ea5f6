// A score in stars and in words.

import { counted, h, prefersStillness, svg } from "../../shell/dom.js";

/** @import { TokenControl, TokenScore } from "../../api.js" */

const STAR = "M12 2.5l2.9 6.2 6.7.8-5 4.6 1.3 6.7-5.9-3.3-5.9 3.3 1.3-6.7-5-4.6 6.7-.8z";

/** Three stars, of which so many are filled. @param {number} count */
export function stars(count) {
  const star = (/** @type {number} */ place) =>
    svg(
      "svg",
      { viewBox: "0 0 24 24", class: place < count ? "won" : null },
      svg("path", { d: STAR }),
    );
  const label = `${count} of 3 stars`;
  return h("span", { class: "tk-stars", role: "img", "aria-label": label }, [0, 1, 2].map(star));
}

/** Draws the eye to a score that has just been charged. @param {HTMLElement} element */
export function flash(element) {
  if (prefersStillness()) return;
  element.animate({ background: ["var(--warn-soft)", "transparent"], scale: [1.08, 1] }, 700);
}

/**
 * What would cost the next star, if another can go.
 * @param {TokenScore} score
 * @param {boolean} paysForHints
 */
export function atStake({ stars, cost, par, mostForTwoStars }, paysForHints) {
  const limit = stars === 3 ? par : stars === 2 ? mostForTwoStars : null;
  if (limit === null) return "";
  if (cost === limit) return `A slip ${paysForHints ? "or hint " : ""}costs a star`;
  if (stars === 2) return `${limit - cost + 1} more slips cost a star`;
  const [one, many] = paysForHints ? ["slip or hint", "slips or hints"] : ["slip", "slips"];
  return `Room for ${counted(limit - cost, one, many)}`;
}

/**
 * In the order of a score's charges: one of them, when it is charged, and the control that it takes.
 * @type {[string, string, TokenControl?][]}
 */
export const CHARGES = [
  ["dead end", "Each time a box empties, or two last tokens clash"],
  ["undo", "Several in a row, or a restart, count as one. Leaving a dead end is free."],
  ["hint", "All its stages count as one. So does watching a solver.", "hints"],
  ["win check", "Turning it on, and each move while it is on", "light"],
  ["minimal set", "Shown before the end", "minimal-set"],
  ["automatic move", "Only where forced moves alone finish the board", "forced-moves"],
];

/**
 * Such as "2 dead ends, 1 hint".
 * @param {TokenScore} score
 * @param {boolean} [isTask] In a level that is no game, a wrong step stands for a dead end.
 */
export function spent({ charges }, isTask) {
  const names = CHARGES.map(([one], at) => (isTask && at === 0 ? "wrong step" : one));
  const parts = names.flatMap((one, at) =>
    charges[at] > 0 ? counted(charges[at], one, pluralOf(one)) : [],
  );
  return parts.join(", ") || (isTask ? "no wrong step or hint" : "no dead end, undo or hint");
}

/** @param {string} charge */
export const pluralOf = (charge) => `${charge}s`;
