// What a run asks now, and the steps that have a button.

/** @import { ExerciseMove, ExerciseState } from "../api.js" */

/**
 * What a run is waiting for. `forbid` builds the learned clause with no resolution, and `retreat`
 * follows a conflict from which nothing is learned.
 * @typedef {"forward" | "blame" | "forbid" | "resolve" | "backjump" | "retreat" | "wait"} Phase
 */
/** @typedef {{ clause: number, literal?: number }} Picked */
/**
 * Among tokens, a label or a prompt has a token as `{-3}`.
 * @typedef {[label: string, step: ExerciseMove, spoken?: string]} Offer
 */

/** @type {(state: ExerciseState) => Phase} */
export function phaseOf({ done, ask, conflict }) {
  if (done) return "wait";
  if (ask === "blame" || ask === "backjump") return ask;
  if (ask === "resolve" || ask === "learn") return "resolve";
  return conflict === null ? "forward" : "retreat";
}

/** @type {(state: ExerciseState, literal: number, isTokens: boolean) => string} */
const spelled = ({ names }, literal, isTokens) =>
  isTokens ? `{${literal}}` : (literal < 0 ? "¬" : "") + names[Math.abs(literal) - 1];

/** Those that such an exercise has. @type {(state: ExerciseState, offers: Offer[]) => Offer[]} */
const used = ({ statement }, offers) =>
  offers.filter(([, { type }]) => statement.steps.includes(type));

/** @type {(isTokens: boolean) => Offer} */
const unsat = (isTokens) => [isTokens ? "Cannot be won" : "Unsatisfiable", { type: "unsat" }];

/**
 * A level of the course shows no prompt, since its coach asks.
 * @param {ExerciseState} state
 * @param {Phase} phase
 * @param {{ isTokens: boolean, isExercise?: boolean, picked?: Picked, blamed: number[] }} bench
 * @returns {[prompt: string, offers: Offer[]]}
 */
export function offersIn(state, phase, { isTokens, isExercise, picked, blamed }) {
  const { trail, working, question } = state;
  const name = (/** @type {number} */ literal) => spelled(state, literal, isTokens);
  switch (phase) {
    case "forward":
      return isExercise ? forward(state, isTokens, picked) : ["", []];
    case "blame": {
      const label = isExercise ? `Blame ${blamed.map(name).join(", ")}`.trim() : "Check";
      return [
        `Tap the ${isTokens ? "choices" : "decisions"} to blame.`,
        [[label, { type: "blame", literals: blamed }]],
      ];
    }
    case "resolve": {
      if (picked) {
        return [isTokens ? "Tap the new box’s tokens." : "Tap the resolvent’s literals.", []];
      }
      // When to stop resolving is part of the exercise.
      return [
        `Tap a ${isTokens ? "box to merge" : "clause to resolve"} with, or learn.`,
        [[isExercise ? "Learn it" : "Learn", { type: "learn", literals: working ?? [] }]],
      ];
    }
    case "backjump": {
      /** @type {(_: unknown, level: number) => Offer} */
      const jump = (_, level) =>
        isExercise
          ? [`Level ${level}`, { type: "backjump", level }]
          : [String(level), { type: "backjump", level }, `Jump to level ${level}`];
      return [
        "To which level do you jump back?",
        Array.from({ length: trail.at(-1)?.level ?? 0 }, jump),
      ];
    }
    case "retreat": {
      /** @type {Offer[]} */
      const offers = trail
        .filter(({ cause }) => cause === "decision" || cause === "second-try")
        .map(({ token }) => [
          `${isTokens ? "Take back" : "Flip"} ${name(token)}`,
          { type: "backtrack", literal: -token },
        ]);
      offers.push(["Restart", { type: "restart" }], unsat(isTokens));
      return [question ?? "", used(state, offers)];
    }
    default:
      return ["", []];
  }
}

/** Whether what is asked after a conflict has just one answer to pick. @param {ExerciseState} state */
export function hasOneAnswer(state) {
  const phase = phaseOf(state);
  if (phase === "blame") return state.trail.filter(({ box }) => box === null).length === 1;
  if (phase !== "backjump" && phase !== "retreat") return false;
  return offersIn(state, phase, { isTokens: false, isExercise: true, blamed: [] })[1].length === 1;
}

/**
 * The offers are the same whichever step is due, so they give no unit or conflict away.
 * @type {(state: ExerciseState, isTokens: boolean, picked?: Picked) => [prompt: string, offers: Offer[]]}
 */
function forward(state, isTokens, picked) {
  /** @type {(inTokens: string, inLogic: string) => string} */
  const say = (inTokens, inLogic) => (isTokens ? inTokens : inLogic);
  if (!picked) {
    const endings = used(state, [
      [say("Won", "Satisfiable"), { type: "sat" }],
      unsat(isTokens),
      [say("Nothing is forced", "No unit is left"), { type: "done" }],
    ]);
    return [`Tap a ${say("token or a box", "literal or a clause")}, or end here.`, endings];
  }
  const { clause, literal } = picked;
  const place = `${say("box", "clause")} ${clause + 1}`;
  /** @type {Offer} */
  const conflict = [
    say(`Box ${clause + 1} is empty`, `Conflict in ${clause + 1}`),
    { type: "conflict", clause },
  ];
  const isConflict = `Is ${place} ${say("empty", "a conflict")}?`;
  if (literal === undefined) return [isConflict, [conflict]];
  const [own, opposite] = [literal, -literal].map((it) => spelled(state, it, isTokens));
  /** @type {Offer} */
  const watch = [`Watch ${own}`, { type: "watch", literal, clause }];
  if (state.trail.some(({ token }) => Math.abs(token) === Math.abs(literal))) {
    const offers = used(state, [watch, conflict]);
    return [offers.length > 1 ? `${own} in ${place}:` : isConflict, offers];
  }
  const offers = used(state, [
    [`${say("Choose", "Decide")} ${own}`, { type: "decide", literal }],
    [`${say("Choose", "Decide")} ${opposite}`, { type: "decide", literal: -literal }],
    [`${say("Forced", "Propagate")} ${own}`, { type: "propagate", literal, clause }],
    watch,
    [`${say("One shape", "Pure")} ${own}`, { type: "pure", literal }],
  ]);
  if (offers.length === 1) return [`Is ${place} ${say("down to a last token", "unit")}?`, offers];
  return [say("A choice, or a forced move?", "Decide, or propagate?"), offers];
}
