// The kinds of exercise, and the way to a new one.

import { ask } from "../shell/engine.js";
import { navigate } from "../shell/router.js";
import { idOf } from "../shell/store.js";
import { routeOf, works } from "./saves.js";

/** @import { Course, Exercise, ExerciseKind, Words } from "../api.js" */

/** In the order of a course. @type {Record<ExerciseKind, { title: string, task: string }>} */
export const KINDS = {
  table: { title: "Truth table", task: "Work out a formula’s value in every row." },
  formalise: { title: "Formalisation", task: "Write a sentence as a formula." },
  classify: { title: "Validity", task: "Is a formula always true, never, or sometimes?" },
  equiv: { title: "Equivalence", task: "Do two formulas say the same?" },
  entails: { title: "Entailment", task: "Does the conclusion follow from the premises?" },
  encode: { title: "Encoding", task: "Write clauses for a problem in words." },
  cnf: { title: "CNF conversion", task: "Rewrite a formula, one law at a time." },
  tseitin: { title: "Tseitin", task: "Name each subformula, and write its clauses." },
  propagation: { title: "Unit propagation", task: "Find each unit, until none is left." },
  dpll: { title: "DPLL", task: "Decide, propagate and backtrack." },
  cdcl: { title: "CDCL", task: "Trace a conflict, learn a clause and jump back." },
  watched: { title: "Watched literals", task: "Move two watches through each clause." },
  resolution: { title: "Resolution", task: "Derive the empty clause." },
};

export const ALL_KINDS = /** @type {ExerciseKind[]} */ (Object.keys(KINDS));

/** @param {ExerciseKind} kind */
export const isConversion = (kind) => kind === "cnf" || kind === "tseitin";

/** Whether a course's conventions apply to it. @param {ExerciseKind} kind */
export const isRun = (kind) => ["propagation", "dpll", "cdcl", "watched"].includes(kind);

/** Whether it is done on clauses, which can be shown as boxes of tokens. @param {ExerciseKind} kind */
export const hasBoard = (kind) => isRun(kind) || kind === "resolution";

/** Those of a course's conventions that apply. @type {(kind: ExerciseKind, course: Course) => Course | undefined} */
export function courseFor(kind, course) {
  const { learn: _, afterConflict: __, ...withoutLearning } = course;
  if (!isRun(kind)) return undefined;
  return kind === "cdcl" ? course : withoutLearning;
}

/** Whether it asks what formulas mean, and not for the steps of a procedure. @param {ExerciseKind} kind */
export const isQuestion = (kind) => !isConversion(kind) && !hasBoard(kind);

/** Whether the student writes the formula. The exercise's own is then the answer. @param {ExerciseKind} kind */
export const isWritten = (kind) => kind === "formalise" || kind === "encode";

/** Whether it is about one formula, which the student sees. @param {ExerciseKind} kind */
export const takesFormula = (kind) => kind !== "equiv" && !isWritten(kind);

/**
 * Its formula, and the solver that takes the steps of its key.
 * @type {(exercise: Exercise, words: Words) => import("../workbench/send.js").Parcel}
 */
export function parcelOf({ kind, formula, rule = "first", course }, words) {
  if (!isRun(kind)) return { text: formula, setup: { words } };
  /** @type {import("../watch/route.js").Player} */
  const player = {
    solver: kind === "cdcl" ? "cdcl" : "dpll",
    rule: rule === "any" ? "first" : rule,
  };
  const watched = kind === "watched" || course?.watched;
  return { text: formula, setup: { players: [player], course: { ...course, watched }, words } };
}

/**
 * The exercise if it can be done; if its formula is empty, with one that is generated.
 * @type {(exercise: Exercise, signal: AbortSignal, wish?: string) => Promise<Exercise>}
 */
export function makeExercise(exercise, signal, wish) {
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  return ask("exercise.new", { exercise, wish, seed }, { signal, seconds: 10 });
}

/** The sentences to formalise are few, so a draw may bring one that has been begun. */
const DRAWS = 30;

/**
 * Opens an exercise of this kind, with these conventions: on a formula, or else on a new one.
 * @type {(like: Omit<Exercise, "formula">, signal: AbortSignal, formula?: string) => Promise<void>}
 */
export async function practise({ kind, rule, course }, signal, formula = "") {
  let link = "";
  for (let draw = 0; draw < DRAWS; draw++) {
    const exercises = [await makeExercise({ kind, rule, course, formula }, signal)];
    link = await ask("exercise.link", { title: KINDS[kind].title, exercises }, { signal });
    if (formula || !works.get(idOf(link))) break;
  }
  navigate(routeOf(link));
}
