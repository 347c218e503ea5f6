// What the game says about a position, in the engine's markup: `{-3}` stands for a token.

/** @import { TokenGoal, TokenPosition } from "../../api.js" */
/** @import { Gesture } from "../board/model.js" */
/** @import { Change } from "./session.js" */

/** @type {Record<TokenGoal, string>} */
const AIMS = {
  win: "Leave no box empty.",
  refute: "Close every case with an empty box.",
  either: "Make every box safe, or prove that nobody can.",
};

const INVITATIONS = {
  "remove-token": "Tap a token to remove it, until no colour clashes.",
  "keep-token": "Tap the one token that its box should keep.",
};

/** @type {(position: TokenPosition, state: string) => number[]} */
export function boxesIn(position, state) {
  return position.boxes.flatMap((found, box) => (found === state ? [box] : []));
}

/** @param {number[]} boxes At least one. */
export function listed(boxes) {
  const numbers = boxes.map((box) => String(box + 1));
  if (boxes.length === 1) return `Box ${numbers[0]}`;
  if (boxes.length > 6) return `${boxes.length} boxes`;
  return `Boxes ${numbers.slice(0, -1).join(", ")} and ${numbers.at(-1)}`;
}

/**
 * A line about a game that is not over.
 * @param {TokenPosition} position
 * @param {Change} change
 * @param {object} context
 * @param {Gesture} context.gesture
 * @param {boolean} context.isFresh
 * @param {boolean} context.canBacktrack
 * @param {TokenGoal} context.goal
 * @param {number | null} [context.opening] The token that the lesson says to keep first.
 * @param {boolean} [context.isPicture]
 * @param {string} [context.flaw] What is wrong in a level's picture.
 */
export function situation(position, change, context) {
  const { gesture, isFresh, canBacktrack, goal, opening, isPicture, flaw } = context;
  const { status, culprit, deadlocks, trail, boxes } = position;
  if (status === "safe") return "*Every box is safe.* Nothing can go wrong now.";
  if (status === "stuck" && culprit === null) {
    return `*Stuck.* One box must keep {${deadlocks[0]}}, and another {${-deadlocks[0]}}.`;
  }
  if (status === "stuck") {
    const empty = boxesIn(position, "empty");
    const fact = `*${listed(empty)} ${empty.length > 1 ? "are" : "is"} empty.*`;
    if (!canBacktrack) return `${fact} Try another way.`;
    if (goal === "refute") return `${fact} That closes the case of {${culprit}}.`;
    return `${fact} The choice to blame is {${culprit}}.`;
  }
  const step = trail.at(-1);
  if (change.move === "back" && step) {
    return `{${-step.token}} has failed, so {${step.token}} is forced.`;
  }
  if (flaw) return flaw;
  if (isFresh && opening) return `Tap {${opening}} to keep it, and see where it leads.`;
  if (gesture === "keep-shape" ? isFresh : isFresh || change.type === "open") {
    if (gesture !== "keep-shape") return INVITATIONS[gesture];
    return `${isPicture ? "Play in the picture or the boxes." : "Tap a token to keep it."} ${AIMS[goal]}`;
  }
  const safe =
    goal === "refute"
      ? "No box is empty yet."
      : `${boxesIn(position, "safe").length} of ${boxes.length} boxes safe.`;
  const last = gesture === "keep-shape" ? boxesIn(position, "last") : [];
  if (last.length === 0) return safe;
  return `${safe} ${listed(last)} ${last.length > 1 ? "are" : "is"} down to a last token.`;
}

/**
 * What has just happened, for a player who cannot see it.
 * @param {number[][]} boxes
 * @param {Change} change
 */
export function deed(boxes, { type, move = "", automatic }) {
  if (type !== "move")
    return { undo: "Undone.", redo: "Redone.", restart: "Restarted." }[String(type)] ?? "";
  const [first, second] = move.slice(1).split(".").map(Number);
  const kept = move[0] === "r" ? first : -first;
  const words = {
    r: () => `Kept {${kept}}.`,
    s: () => `Kept {${kept}}.`,
    t: () => `Removed {${boxes[first - 1][second - 1]}} from box ${first}.`,
    k: () => `Kept only {${boxes[first - 1][second - 1]}} in box ${first}.`,
  }[move[0]];
  return `${automatic ? "Forced: " : ""}${words?.() ?? ""}`;
}
