// What a pick would do. This only paints a forecast: the engine makes the move.

import { isKept, isPresent, stateOf, stateWith } from "./model.js";

/** @import { BoxState } from "../../api.js" */
/** @import { Gesture, Position, Spot } from "./model.js" */

/** @typedef {{ staying: Spot[], going: Spot[], boxes: Map<number, BoxState> }} Forecast */

/**
 * @param {number[][]} boxes
 * @param {(token: number) => Spot[]} spotsOf Everywhere that such a token started.
 * @param {Position} position
 * @param {Spot} spot
 * @param {Gesture | "point"} gesture
 * @returns {Forecast | null} Null if the pick would do nothing.
 */
export function forecast(boxes, spotsOf, position, spot, gesture) {
  /** @param {number} box */
  const left = (box) =>
    boxes[box]
      .map((token, slot) => ({ box, slot, token }))
      .filter((other) => isPresent(position, other));
  if (gesture === "point" || !isPresent(position, spot)) return null;

  /** @type {Forecast} */
  const result = { staying: [], going: [], boxes: new Map() };
  if (gesture === "keep-shape") {
    if (isKept(position, spot.token)) return null;
    result.staying = spotsOf(spot.token);
    result.going = spotsOf(-spot.token);
    for (const { box } of [...result.going, ...result.staying]) {
      if (result.boxes.has(box) || stateOf(position, boxes[box], box) === "safe") continue;
      const tokens = left(box).map(({ token }) => token);
      const rest = tokens.filter((token) => token !== -spot.token);
      result.boxes.set(box, rest.includes(spot.token) ? "safe" : stateWith(rest));
    }
    return result;
  }

  const others = left(spot.box).filter(({ slot }) => slot !== spot.slot);
  if (others.length === 0) return null;
  const rest = gesture === "keep-token" ? [spot] : others;
  result.going = gesture === "keep-token" ? others : [spot];
  result.staying = gesture === "keep-token" ? rest : [];
  const tokens = rest.map(({ token }) => token);
  const isSafe = tokens.some((token) => isKept(position, token));
  result.boxes.set(spot.box, isSafe ? "safe" : stateWith(tokens));
  return result;
}

/**
 * A forecast in words, for a screen reader.
 * @param {Forecast} forecast
 */
export function describe({ going, boxes }) {
  /** @type {[BoxState, string][]} */
  const fates = [
    ["empty", "empty"],
    ["last", "down to a last token"],
    ["safe", "safe"],
  ];
  const parts = fates.flatMap(([state, words]) => {
    const numbers = [...boxes].filter(([, fate]) => fate === state).map(([box]) => box + 1);
    if (numbers.length === 0) return [];
    const which = numbers.length > 4 ? `${numbers.length} boxes` : `box ${numbers.join(", ")}`;
    return [`${which} ${words}`];
  });
  const removal = `Removes ${going.length} ${going.length === 1 ? "token" : "tokens"}`;
  return parts.length ? `${removal}, and leaves ${parts.join("; ")}` : removal;
}
