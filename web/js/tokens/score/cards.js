// A scorecard for each board: the try under way, the first result and the best.
//
// It belongs to the board and not to a game, so no restart, link or second tab begins it anew. Each
// game has a stake, which says what part it has in that.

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
 * @property {number} began When the board was first seen.
 * @property {string} [series] Such as `endless/hard` or `daily/2026-12-25`.
 * @property {Result} [first]
 * @property {Result} [best]
 */

/**
 * @typedef {object} Stake
 * @property {number} try The one that the game takes part in.
 * @property {Tally} tally The try's, when the game last added to it.
 * @property {boolean} [isEnded] Whether this game has ended the try.
 * @property {boolean} [isRetreating] Whether it has gone back since its last move.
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

/** @param {any} stake */
export const isStake = (stake) =>
  [stake.try, ...COUNTS.map((name) => stake.tally[name])].every(isCount);

/** In each count. @type {(one: Tally, other: Tally) => Tally} */
export function larger(one, other) {
  const tally = { ...one };
  for (const name of COUNTS) tally[name] = Math.max(one[name], other[name]);
  return tally;
}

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
    const isOneTry = here.state === "open" && other.state === "open" && here.tries === other.tries;
    const tally = isOneTry ? larger(here.tally, other.tally) : here.tally;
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
function better(held, other) {
  if (!held || !other) return held ?? other;
  return ((other.stars ?? 0) - (held.stars ?? 0) || held.cost - other.cost) > 0 ? other : held;
}

/**
 * A level under the one-token rules may repeat an earlier one's board, and has a card of its own.
 * @type {(board: BoardData, levelRules?: TokenRules) => string}
 */
export const cardId = ({ boxes }, levelRules) =>
  idOf(levelRules === "one-token" ? [boxes, levelRules] : boxes);

/** @param {string} level The id of one that is no game. */
export const taskCardId = (level) => `task/${level}`;

/** @returns {Card} */
const blank = () => ({ began: Date.now(), state: "scored", tries: 0, tally: CLEAN, paid: {} });

/** Puts a board in a series, in whatever game it is finished. @type {(id: string, series: string) => void} */
export function enrol(id, series) {
  if (!cards.get(id)?.series) cards.update((card = blank()) => ({ ...card, series }), id);
}

/** Unless one is under way. @param {string} id */
export function beginTry(id) {
  const card = cards.get(id) ?? blank();
  if (card.state === "open") return;
  cards.put(id, { ...card, state: "open", tries: card.tries + 1, tally: CLEAN, paid: {} });
}

/** Makes the latest try cost at least so much. @type {(id: string, least: Tally) => Card} */
export function raiseTry(id, least) {
  return cards.update((card = blank()) => ({ ...card, tally: larger(card.tally, least) }), id);
}

/**
 * Adds to the try under way, if there is one.
 * @type {(id: string, counts: Partial<Tally>, paid?: Card["paid"]) => void}
 */
export function addToTry(id, counts, paid) {
  const card = cards.get(id);
  if (card?.state !== "open") return;
  const tally = { ...card.tally };
  for (const name of COUNTS) tally[name] += counts[name] ?? 0;
  cards.put(id, { ...card, tally, paid: { ...card.paid, ...paid } });
}

/** @param {string} id */
export function endTry(id) {
  const card = cards.get(id);
  if (card?.state === "open") cards.put(id, { ...card, state: "ended" });
}

/**
 * Enters the score of a try that has ended. The next may have begun while the engine worked.
 * @type {(id: string, ended: Card, score: TokenScore) => void}
 */
export function enterResult(id, ended, score) {
  const result = { ...score, try: ended.tries, at: Date.now() };
  cards.update((card = ended) => {
    const state = card.tries === ended.tries ? "scored" : card.state;
    return { ...card, state, first: card.first ?? result, best: better(card.best, result) };
  }, id);
}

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
