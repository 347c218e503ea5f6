// What there is to draw after some step of a run. The engine decides every step; this only keeps
// the books. Whatever a copy shares with its original is never changed in place.

import { addCost, copyHistory, newHistory } from "./history.js";
import { growTree, newTree } from "./tree.js";

/** @import { WatchLayout, WatchStep } from "../../api.js" */

/**
 * @typedef {object} Entry A move on the trail.
 * @property {number} token The token that it keeps.
 * @property {"decision" | "second-try" | "pure" | "forced"} cause
 * @property {number | null} box The box that forced it.
 * @property {number} level
 *
 * @typedef {object} Analysis A conflict, from the step that finds it to the one that leaves it.
 * @property {Entry[]} trail The trail at the conflict.
 * @property {number} box The empty box.
 * @property {{ token: number, box: number, resolvent: number[] }[]} resolutions
 * @property {number | null} learned The box that came of it.
 *
 * @typedef {object} Scene
 * @property {number} step How many steps have been taken.
 * @property {WatchStep | null} last
 * @property {"won" | "infeasible" | "stuck" | null} outcome
 * @property {number} guesses
 * @property {number} forced
 * @property {number} conflicts
 * @property {Entry[]} trail
 * @property {Entry[]} undone The moves that the last step took back.
 * @property {number[][]} learned
 * @property {(number[] | undefined)[]} watches Of each box that has moved a watch.
 * @property {Analysis | null} analysis
 * @property {import("./tree.js").Branch[] | null} tree Only for DPLL.
 * @property {number[]} kept WalkSAT's token of each colour.
 * @property {(number | null)[]} selection Token search's slot in each box.
 * @property {import("./history.js").History} history The costs of a local search.
 */

/**
 * @param {boolean} hasTree
 * @param {WatchLayout | null} layout
 * @returns {Scene}
 */
export function firstScene(hasTree, layout) {
  return {
    step: 0,
    last: null,
    outcome: null,
    guesses: 0,
    forced: 0,
    conflicts: 0,
    trail: [],
    undone: [],
    learned: [],
    watches: [],
    analysis: null,
    tree: hasTree ? newTree() : null,
    kept: [...(layout?.kept ?? [])],
    selection: [...(layout?.selection ?? [])],
    history: newHistory(layout?.cost ?? 0),
  };
}

/**
 * @param {Scene} scene
 * @returns {Scene}
 */
export function copyScene(scene) {
  return {
    ...scene,
    trail: [...scene.trail],
    learned: [...scene.learned],
    watches: [...scene.watches],
    tree: scene.tree && [...scene.tree],
    kept: [...scene.kept],
    selection: [...scene.selection],
    history: copyHistory(scene.history),
  };
}

/** @param {Entry[]} trail */
const levelOf = (trail) => trail.at(-1)?.level ?? 0;

/**
 * The tokens that a box watches: at first, its first two.
 * @param {Scene} scene
 * @param {number[][]} given The board's own boxes.
 * @param {number} box
 */
export const watchesOf = (scene, given, box) =>
  scene.watches[box] ?? [...new Set(given[box] ?? scene.learned[box - given.length])].slice(0, 2);

/**
 * @param {Scene} scene
 * @param {WatchStep} step
 * @param {number[][]} given The board's own boxes.
 */
export function applyStep(scene, step, given) {
  if (scene.last?.kind === "backjump") scene.analysis = null;
  scene.step += 1;
  scene.last = step;
  scene.undone = [];
  if (scene.tree) growTree(scene.tree, step, scene.step);
  if (step.kind === "won" || step.kind === "infeasible" || step.kind === "stuck") {
    scene.outcome = step.kind;
  }
  applyMove(scene, step);
  if (step.kind === "watch") {
    const moved = (/** @type {number} */ token) => (token === step.from ? step.token : token);
    scene.watches[step.box] = watchesOf(scene, given, step.box).map(moved);
  }
  applyLearning(scene, step, given.length);
  applyWalk(scene, step);
}

/**
 * @param {Scene} scene
 * @param {WatchStep} step
 */
function applyMove(scene, step) {
  const { trail } = scene;
  const level = levelOf(trail);
  if (step.kind === "decide") {
    scene.guesses += 1;
    trail.push({ token: step.token, cause: "decision", box: null, level: level + 1 });
  } else if (step.kind === "propagate") {
    scene.forced += 1;
    trail.push({ token: step.token, cause: "forced", box: step.box, level });
  } else if (step.kind === "pure") {
    trail.push({ token: step.token, cause: "pure", box: null, level });
  } else if (step.kind === "reset") {
    scene.analysis = null;
    scene.undone = trail.splice(0);
  } else if (step.kind === "conflict") {
    scene.conflicts += 1;
    scene.analysis = { trail: [...trail], box: step.box, resolutions: [], learned: null };
  } else if (step.kind === "backtrack") {
    scene.analysis = null;
    scene.undone = trail.splice(trail.length - step.undone);
    trail.push({ token: step.token, cause: "second-try", box: null, level: level - 1 });
  } else if (step.kind === "backjump") {
    scene.undone = trail.splice(trail.findIndex((entry) => entry.level > step.level));
  }
}

/**
 * @param {Scene} scene
 * @param {WatchStep} step
 * @param {number} given
 */
function applyLearning(scene, step, given) {
  const { analysis } = scene;
  if (step.kind === "resolve" && analysis) {
    scene.analysis = { ...analysis, resolutions: [...analysis.resolutions, step] };
  } else if (step.kind === "learn" && analysis) {
    scene.analysis = { ...analysis, learned: step.box };
    scene.learned.push(step.tokens);
  } else if (step.kind === "forget") {
    const gone = new Set(step.boxes);
    const renumber = (/** @type {number} */ box) => box - step.boxes.filter((b) => b < box).length;
    scene.learned = scene.learned.filter((_, index) => !gone.has(given + index));
    scene.watches = [...scene.watches].filter((_, box) => !gone.has(box));
    scene.trail = scene.trail.map((entry) => ({ ...entry, box: entry.box && renumber(entry.box) }));
  }
}

/**
 * @param {Scene} scene
 * @param {WatchStep} step
 */
function applyWalk(scene, step) {
  if (step.kind === "flip") {
    scene.kept[Math.abs(step.token) - 1] = step.token;
    addCost(scene.history, step.cost);
  } else if (step.kind === "select") {
    scene.selection[step.box] = step.slot;
    for (const [box, slot] of step.moved) scene.selection[box] = slot;
    addCost(scene.history, step.cost);
  } else if (step.kind === "restart") {
    scene.kept = [...step.layout.kept];
    scene.selection = [...step.layout.selection];
    addCost(scene.history, step.layout.cost);
  }
}
