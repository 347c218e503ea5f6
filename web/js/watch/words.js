// The words around a step's sentence, which itself comes from the engine.

import { segmented } from "../shell/controls.js";
import { counted, h } from "../shell/dom.js";
import { inlineToken, spokenName } from "../tokens/board/glyph.js";
import { isLocal } from "./route.js";

/** @import { TokenBoard, WatchSolver, WatchStep, Words } from "../api.js" */

/** @type {[Words, string][]} */
const WORDS = [
  ["tokens", "Tokens"],
  ["logic", "Logic"],
];

/** @type {(words: Words, onchange: (words: Words) => unknown) => HTMLElement} */
export const wordsSwitch = (words, onchange) =>
  segmented("In the words of", WORDS, words, onchange);

/** Speaks of a board in the words of the game, or in those of logic. */
export class Vocabulary {
  #board;

  /**
   * @param {TokenBoard} board
   * @param {Words} words
   */
  constructor(board, words) {
    this.#board = board;
    this.isLogic = words === "logic";
    /** @type {"formula" | "tokens"} */
    this.look = this.isLogic ? "formula" : "tokens";
  }

  /**
   * @template Text
   * @param {Text} inTokens
   * @param {Text} inLogic
   */
  say(inTokens, inLogic) {
    return this.isLogic ? inLogic : inTokens;
  }

  /** `box 3` or `clause 3`. @param {number} index */
  box(index) {
    return `${this.say("box", "clause")} ${index + 1}`;
  }

  /** @param {number} count */
  boxes(count) {
    return this.isLogic ? counted(count, "clause") : counted(count, "box", "boxes");
  }

  /** For a screen reader. @param {number} token */
  name(token) {
    return spokenName(this.#board, token, this.look);
  }

  /** A small token, or a literal. @param {number} token */
  glyph(token) {
    if (!this.isLogic) return inlineToken(this.#board, token);
    const attributes = { class: "watch-literal", role: "img", "aria-label": this.name(token) };
    return h(
      "span",
      attributes,
      `${token < 0 ? "¬" : ""}${this.#board.colors[Math.abs(token) - 1]}`,
    );
  }

  /** About how wide that is, in rem. @param {number} token */
  breadth(token) {
    const letters = this.#board.colors[Math.abs(token) - 1].length + Number(token < 0);
    return this.say(1.5, Math.max(1.5, Math.min(7, 0.7 + 0.5 * letters)));
  }
}

/** @type {Record<WatchSolver, string>} What stands in for the sentence before the first step. */
const INTRODUCTIONS = {
  dpll: "DPLL plays every forced move, guesses when there is none, and takes its latest guess back when a box runs empty.",
  cdcl: "CDCL guesses and follows forced moves too, but when a box runs empty it works out why, and adds a box that rules the mistake out.",
  walksat:
    "WalkSAT has drawn a shape for every colour by lot, and will flip one colour at a time until no box is empty.",
  tokens:
    "In token search, the boxes take turns to select one token each, and no colour may be selected in both shapes.",
};

/** @type {Record<WatchSolver, string>} */
const INTRODUCTIONS_IN_LOGIC = {
  dpll: "DPLL propagates every unit clause, decides when there is none, and flips its latest decision at a conflict.",
  cdcl: "CDCL decides and propagates too, but at a conflict it resolves to find the cause, and learns a clause that rules it out.",
  walksat:
    "WalkSAT has drawn a value for every variable by lot, and will flip one at a time until no clause is false.",
  tokens:
    "In token search, the clauses take turns to select one literal each, and no two may select opposites.",
};

/** @type {(solver: WatchSolver, words: Vocabulary) => string} */
export const introduction = (solver, words) =>
  words.say(INTRODUCTIONS, INTRODUCTIONS_IN_LOGIC)[solver];

/** @type {Record<WatchStep["kind"], [word: string, tone: string, inLogic?: string]>} */
const BADGES = {
  decide: ["Guess", "", "Decide"],
  propagate: ["Forced", "warn", "Propagate"],
  pure: ["Pure", ""],
  watch: ["Watch", ""],
  conflict: ["Conflict", "bad"],
  backtrack: ["Backtrack", ""],
  resolve: ["Resolve", "bad"],
  learn: ["Learn", "good"],
  backjump: ["Backjump", ""],
  forget: ["Forget", ""],
  flip: ["Flip", ""],
  select: ["Select", ""],
  reset: ["Restart", "warn"],
  restart: ["Restart", "warn"],
  won: ["Won", "good", "Satisfiable"],
  infeasible: ["Cannot be won", "bad", "Unsatisfiable"],
  stuck: ["Stuck", "bad"],
};

/**
 * @param {WatchStep | null} step
 * @param {Vocabulary} words
 * @returns {[word: string, tone: string]}
 */
export function badgeOf(step, words) {
  if (!step) return ["Start", ""];
  if ("drawn" in step && step.drawn) return ["By lot", "warn"];
  const [word, tone, inLogic = word] = BADGES[step.kind];
  return [words.say(word, inLogic), tone];
}

/** @type {(player: import("./route.js").Player, words: Vocabulary) => string} */
export const costName = ({ solver }, words) =>
  solver === "walksat" ? words.say("empty", "false") : "waiting";

/** @param {import("./lane.js").Moment} moment */
export function countsOf({ scene: { guesses, forced, conflicts, history }, player, words }) {
  const counts = isLocal(player)
    ? [
        `${words.boxes(history.latest)} ${costName(player, words)}`,
        `best ${Math.min(...history.lows).toLocaleString("en")}`,
      ]
    : [
        words.say(counted(guesses, "guess", "guesses"), counted(guesses, "decision")),
        words.say(counted(forced, "forced", "forced"), counted(forced, "unit")),
        counted(conflicts, "conflict"),
      ];
  return counts.join(" · ");
}

/**
 * Why a move is on the trail.
 * @param {import("./run/scene.js").Entry} entry
 * @param {Vocabulary} words
 */
export function causeOf({ cause, box }, words) {
  if (box !== null) return words.box(box);
  if (cause === "decision") return words.say("guess", "decision");
  return cause === "pure" ? "pure" : words.say("second try", "flipped");
}

/**
 * Says what the boxes are that a player gets from a solver.
 * @param {number} first
 * @param {number} last
 * @param {WatchSolver} solver
 */
export function addedBoxes(first, last, solver) {
  const boxes = first === last ? `Box ${last} holds` : `Boxes ${first} to ${last} hold`;
  return `${boxes} what ${solver === "cdcl" ? "CDCL has learned" : "DPLL has refuted"}.`;
}
