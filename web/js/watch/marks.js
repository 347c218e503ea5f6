// A scene in the terms of the token board: its position, and what to point out.

/** @import { WatchStep } from "../api.js" */
/** @import { Highlights, Position } from "../tokens/board/model.js" */
/** @import { Moment } from "./lane.js" */

/**
 * @param {Moment} moment
 * @returns {Position}
 */
export function positionOf({ board, scene, player }) {
  /** @type {(boolean | null)[]} */
  const values = board.colors.map(() => null);
  if (player.solver === "tokens") {
    // A waiting box has no entry at all, which leaves its tokens bright.
    const selected = /** @type {number[]} */ (scene.selection.map((slot) => slot ?? undefined));
    const stateOf = (/** @type {number[]} */ tokens, /** @type {number} */ box) =>
      selected[box] !== undefined ? "safe" : tokens.length > 0 ? "open" : "empty";
    return { values, selected, boxes: board.boxes.map(stateOf) };
  }
  for (const token of [...scene.kept, ...scene.trail.map((entry) => entry.token)]) {
    values[Math.abs(token) - 1] = token > 0;
  }
  if (scene.last?.kind !== "learn") return { values };

  // Every token of a new box is already ruled out. It shows them for one step all the same.
  const removed = [...board.boxes, ...scene.learned.slice(0, -1)].map((tokens) =>
    tokens.flatMap((token, slot) => (values[Math.abs(token) - 1] === token < 0 ? slot : [])),
  );
  return { values, removed };
}

/**
 * The box that a step is about.
 * @param {WatchStep | null} step
 */
export const focusOf = (step) => (step && "box" in step ? step.box : undefined);

/**
 * @param {import("./run/scene.js").Scene} scene
 * @returns {Highlights}
 */
export function highlightsOf({ last: step, analysis }) {
  switch (step?.kind) {
    case "decide":
    case "backtrack":
    case "pure":
      return { tokens: [{ token: step.token }] };
    case "propagate":
    case "watch":
    case "flip":
      return { boxes: [{ box: step.box }], tokens: [{ token: step.token, box: step.box }] };
    case "conflict":
      return { boxes: [{ box: step.box, mark: "bad" }] };
    case "resolve":
      return {
        boxes: [{ box: analysis?.box ?? step.box, mark: "bad" }, { box: step.box }],
        dimOthers: true,
      };
    case "learn":
      return { boxes: [{ box: step.box }], dimOthers: true };
    case "backjump":
      return { boxes: [{ box: step.box }] };
    case "select": {
      const moved = step.moved.map(([box, slot]) => ({
        box,
        mark: slot === null ? "bad" : "good",
      }));
      return { boxes: [{ box: step.box }, ...moved] };
    }
    default:
      return {};
  }
}
