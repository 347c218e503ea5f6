// What the screens say and offer for a kind of puzzle, beyond what the engine tells them. All kinds
// that come from a rules file share one presentation; Hitori has its own.

import { rulesCard } from "./own-rules.js";

/** @import { Notation, PuzzleGrade, PuzzleKind } from "../api.js" */
/** @import { Puzzle } from "./puzzle.js" */

/**
 * @typedef {object} Presentation
 * @property {Record<number, { name: string, error: string } | undefined>} rules Short names by
 *   number, and how the cells that break each are drawn.
 * @property {(puzzle: Puzzle, signal: AbortSignal) => { element: HTMLElement, show: (broken: number[]) => void }} rulesCard
 * @property {Record<PuzzleGrade, string>} needs What a grade asks of the player.
 * @property {Record<string, { name: string, idea: string } | undefined>} techniques
 * @property {["repeats" | "neighbours", string][]} aids
 * @property {[Notation, string][]} notations
 * @property {Record<string, string | undefined>} encodings
 * @property {(puzzle: Puzzle) => string | undefined} firstEncoding
 * @property {(kind: PuzzleKind) => string} command Its command, with `VERB` in it.
 * @property {string} pasteExample
 * @property {number} [smallestSide] Set where any size from there on can be generated.
 * @property {number} [sideForEveryGrade]
 */

/** @type {Presentation} */
export const FROM_RULES = {
  rules: {},
  rulesCard,
  needs: {
    easy: "One rule at a time.",
    medium: "Suppositions that soon fail.",
    hard: "Long suppositions.",
    expert: "Several cases at once.",
  },
  techniques: {
    unit: { name: "By the rules", idea: "A rule leaves the outlined cell no choice." },
    supposition: {
      name: "Supposition",
      idea: "Try the outlined cell one way, and follow what that forces. A rule soon breaks.",
    },
    "long-supposition": {
      name: "Long supposition",
      idea: "Try the outlined cell one way, and follow what that forces until a rule breaks.",
    },
    cases: {
      name: "Cases",
      idea: "One way of marking the outlined cell splits into cases, and each of them breaks a rule.",
    },
  },
  aids: [],
  notations: [["grid", "Spaced grid"]],
  encodings: {
    minimal: "A digit in each cell, and none twice in a row, column or box.",
    efficient: "The minimal clauses, and at most one digit in a cell.",
    extended: "The efficient clauses, and each digit somewhere in each row, column and box.",
    optimized: "The extended clauses, less every variable and clause that the givens settle.",
  },
  firstEncoding: ({ encodings }) => encodings[0],
  command: ({ name }) => `tokensat puzzle VERB --rules ${name ?? "FILE"}`,
  pasteExample:
    "A row on each line, with . for a blank.\nA grid of regions, if any, comes after it.\nOr a puzz.link URL, or a game ID.",
};
