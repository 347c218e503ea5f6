// What a board view is told, and the little that it works out for itself in order to draw.

/** @import { BoxState, TokenBoard } from "../../api.js" */

/**
 * A token where it lies. `token` is its DIMACS number; `box` and `slot` count from 0.
 * @typedef {{ box: number, slot: number, token: number }} Spot
 */

/**
 * A position to draw. The engine's `TokenPosition` is one, and so is `{ values }` alone.
 * @typedef {object} Position
 * @property {(boolean | null)[]} values By colour: true if its squares stay, false if its rounds do.
 * @property {BoxState[]} [boxes] Worked out from `values` where it is missing or too short.
 * @property {number[][] | null} [removed] By box, the slots that are gone. Else `values` decides.
 * @property {number[]} [clashing] Colours, from 1, whose tokens are marked as clashing.
 * @property {number[]} [deadlocks] Colours whose last tokens are marked as the trouble.
 * @property {(number | null)[]} [selected] By box, a slot to show as chosen, with the others dimmed.
 */

/**
 * Things to point out. A mark is `"focus"`, `"good"` or `"bad"`.
 * @typedef {object} Highlights
 * @property {{ box: number, mark?: string }[]} [boxes]
 * @property {{ token: number, box?: number | null, mark?: string, note?: string }[]} [tokens]
 *   Every such token, or only those in `box`. A note is a character or two, such as a step number.
 * @property {number[][]} [watched] For each box, the tokens that it watches.
 * @property {boolean} [dimOthers] Whether the boxes that are not named fade back.
 */

/**
 * What a pick does, which is what the preview shows: keep a shape (classic rules), remove one
 * token, or remove the others of its box (one-token rules).
 * @typedef {"keep-shape" | "remove-token" | "keep-token"} Gesture
 */

/**
 * Whether a token is still on the board.
 * @param {Position} position
 * @param {Spot} spot
 */
export function isPresent(position, { box, slot, token }) {
  if (position.removed) return !position.removed[box]?.includes(slot);
  return position.values[Math.abs(token) - 1] !== token < 0;
}

/**
 * Whether a token's colour is settled in its favour.
 * @param {Position} position
 * @param {number} token
 */
export function isKept(position, token) {
  return position.values[Math.abs(token) - 1] === token > 0;
}

/**
 * @param {Position} position
 * @param {number[]} tokens
 * @param {number} box
 * @returns {BoxState}
 */
export function stateOf(position, tokens, box) {
  const given = position.boxes?.[box];
  if (given) return given;
  const left = tokens.filter((token, slot) => isPresent(position, { box, slot, token }));
  return left.some((token) => isKept(position, token)) ? "safe" : stateWith(left);
}

/**
 * The state of a box that is not safe and has these tokens left.
 * @param {number[]} left
 * @returns {BoxState}
 */
export function stateWith(left) {
  if (left.length === 0) return "empty";
  return left.every((token) => token === left[0]) ? "last" : "open";
}

/**
 * A token in words: "red square".
 * @param {TokenBoard} board
 * @param {number} token
 */
export function tokenName(board, token) {
  return `${board.colors[Math.abs(token) - 1]} ${token > 0 ? "square" : "round"}`;
}
