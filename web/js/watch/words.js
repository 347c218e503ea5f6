// The words around a step's sentence, which itself comes from the engine.

import { counted } from "../shell/dom.js";
import { isLocal } from "./route.js";

/** @import { WatchSolver, WatchStep } from "../api.js" */

/** @type {Record<WatchSolver, string>} What stands in for the sentence before the first step. */
export const INTRODUCTIONS = {
  dpll: "DPLL plays every forced move, guesses when there is none, and takes its latest guess back when a box runs empty.",
  cdcl: "CDCL guesses and follows forced moves too, but when a box runs empty it works out why, and adds a box that rules the mistake out.",
  walksat:
    "WalkSAT has drawn a shape for every colour by lot, and will flip one colour at a time until no box is empty.",
  tokens:
    "In token search, the boxes take turns to select one token each, and no colour may be selected in both shapes.",
};

/** @type {Record<WatchStep["kind"], [word: string, tone: string]>} */
const BADGES = {
  decide: ["Guess", ""],
  propagate: ["Forced", "warn"],
  conflict: ["Conflict", "bad"],
  backtrack: ["Backtrack", ""],
  resolve: ["Resolve", "bad"],
  learn: ["Learn", "good"],
  backjump: ["Backjump", ""],
  forget: ["Forget", ""],
  flip: ["Flip", ""],
  select: ["Select", ""],
  restart: ["Restart", "warn"],
  won: ["Won", "good"],
  infeasible: ["Cannot be won", "bad"],
  stuck: ["Stuck", "bad"],
};

/**
 * @param {WatchStep | null} step
 * @returns {[word: string, tone: string]}
 */
export function badgeOf(step) {
  if (!step) return ["Start", ""];
  return "drawn" in step && step.drawn ? ["By lot", "warn"] : BADGES[step.kind];
}

/** @param {import("./route.js").Player} player */
export const costName = ({ solver }) => (solver === "walksat" ? "empty" : "waiting");

/**
 * @param {import("./run/scene.js").Scene} scene
 * @param {import("./route.js").Player} player
 */
export function countsOf({ guesses, forced, conflicts, history }, player) {
  const counts = isLocal(player)
    ? [
        `${counted(history.latest, "box", "boxes")} ${costName(player)}`,
        `best ${Math.min(...history.lows).toLocaleString("en")}`,
      ]
    : [
        counted(guesses, "guess", "guesses"),
        counted(forced, "forced", "forced"),
        counted(conflicts, "conflict"),
      ];
  return counts.join(" · ");
}

/**
 * Says what the boxes are that a player gets from a solver.
 * @param {number} first
 * @param {number} last
 * @param {import("./route.js").Player} player
 */
export function addedBoxes(first, last, { solver }) {
  const boxes = first === last ? `Box ${last} holds` : `Boxes ${first} to ${last} hold`;
  return `${boxes} what ${solver === "cdcl" ? "CDCL has learned" : "DPLL has refuted"}.`;
}
