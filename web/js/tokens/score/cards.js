// A scorecard for each board: the try under way, the first result and the best.
//
// It belongs to the board and not to a game, so no restart, link or second tab begins it anew.

import { idOf, Kind } from "../../shell/store.js";

/** @import { BoardData, TokenRules, TokenScore, TokenTally } from "../../api.js" */

/** @typedef {TokenTally & { moves: number }} Tally */
/** @typedef {TokenScore & { try: number, at: number }} Result Its try counts from 1. */

/**
 * @typedef {object} Card
 * @property {"open" | "ended" | "scored"} state Of the latest try. One that has ended waits for the
 *   engine to score it.
 * @property {number} tries
 * @property {Tally} tally
 * @property {Record<string, string>} paid By count of the tally, the position last charged for.
 * @property {number} began When the first try did.
 * @property {string} [series] Such as `endless/hard` or `daily/2026-12-25`.
 * @property {Result} [first]
 * @property {Result} [best]
 */

/** @type {Tally} */
export const CLEAN = {
  deadEnds: 0,
  undos: 0,
  hints: 0,
  lights: 0,
  minimalSets: 0,
  forced: 0,
  moves: 0,
};
const COUNTS = /** @type {(keyof Tally)[]} */ (Object.keys(CLEAN));

/** @param {any} value */
const isCount = (value) => Number.isInteger(value) && value >= 0 && value < 2 ** 32;

/** @param {any} result */
const isResult = (result) =>
  result === undefined ||
  ([result.cost, result.try, result.par ?? 0, ...result.charges].every(isCount) &&
    [null, 1, 2, 3].includes(result.stars) &&
    Number.isFinite(result.at));

/** @type {Kind<Card>} */
export const cards = new Kind("tokens/score", {
  isWellFormed: ({ state, tries, tally, paid, began, series = "", first, best }) =>
    ["open", "ended", "scored"].includes(state) &&
    [tries, ...COUNTS.map((name) => tally[name])].every(isCount) &&
    paid instanceof Object &&
    Number.isFinite(began) &&
    typeof series === "string" &&
    [first, best].every(isResult),
  merge(here, other) {
    const tally = { ...here.tally };
    if (here.state === "open" && other.state === "open" && here.tries === other.tries) {
      for (const name of COUNTS) tally[name] = Math.max(tally[name], other.tally[name]);
    }
    return {
      ...(progressOf(other) > progressOf(here) ? other : { ...here, tally }),
      series: here.series ?? other.series,
      first:
        (other.first?.at ?? Infinity) < (here.first?.at ?? Infinity) ? other.first : here.first,
      best: better(here.best, other.best),
    };
  },
});

/** @param {Card} card */
const progressOf = ({ tries, state }) => tries + (state === "open" ? 0 : 0.5);

/**
 * A tie goes to the one that is held.
 * @type {(held: Result | undefined, other: Result | undefined) => Result | undefined}
 */
export function better(held, other) {
  if (!held || !other) return held ?? other;
  return ((other.stars ?? 0) - (held.stars ?? 0) || held.cost - other.cost) > 0 ? other : held;
}

/**
 * A level under the one-token rules may repeat an earlier one's board, and has a card of its own.
 * @type {(board: BoardData, levelRules?: TokenRules) => string}
 */
export const cardId = ({ boxes }, levelRules) =>
  idOf(levelRules === "one-token" ? [boxes, levelRules] : boxes);

/** The cards of a series, or of all below it, as they were begun. @param {string} series */
export function cardsOf(series) {
  const all = cards.list().map(({ data }) => data);
  const own = all.filter((card) => `${card.series}/`.startsWith(`${series}/`));
  return own.sort((one, other) => one.began - other.began);
}

/**
 * The boards in a row that had three stars at the first try. Walking away from a board ends a run
 * too, unless nothing had gone wrong on it.
 * @param {Card[]} series
 */
export function runsIn(series) {
  let [current, longest] = [0, 0];
  for (const { first, tally } of series) {
    if (first) current = first.stars === 3 ? current + 1 : 0;
    else if (tally.deadEnds + tally.undos + tally.hints + tally.lights > 0) current = 0;
    longest = Math.max(longest, current);
  }
  return { current, longest };
}
