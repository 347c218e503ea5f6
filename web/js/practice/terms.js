// The terms that can be tapped: what each means, its other name, and the level that teaches it.

import { openDialog } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { ask } from "../shell/engine.js";

/**
 * @typedef {object} Term
 * @property {string} logic
 * @property {string} [tokens] Its name in the game, if that is another.
 * @property {string} forms A pattern for the words that stand for it, in either vocabulary.
 * @property {string} means
 * @property {string} [level]
 */

/** Where two begin alike, the longer comes first. @type {Term[]} */
export const TERMS = [
  {
    logic: "Unit propagation",
    tokens: "forced move",
    forms: "unit propagation|propagat(?:es?|ion)|force[ds]?(?: moves?)?",
    means:
      "A unit clause can only be satisfied by its one open literal, so that is set true. This may make more clauses unit.",
    level: "dominoes",
  },
  {
    logic: "Unit clause",
    tokens: "last token",
    forms: "unit clauses?|units?|last token",
    means: "A clause in which one literal has no value yet, and all the others are false.",
    level: "last-token",
  },
  {
    logic: "Pure literal",
    tokens: "one shape",
    forms: "pure(?: literals?| variables?)?|one shape",
    means:
      "A literal whose opposite is in no clause that is still to be satisfied. Setting it true does no harm.",
    level: "one-shape",
  },
  {
    logic: "Literal",
    tokens: "token",
    forms: "literals?|tokens?",
    means:
      "A variable, such as a, or its negation, ¬a. A square token is the variable, and a round one its negation.",
    level: "reference",
  },
  {
    logic: "Empty clause",
    tokens: "empty box",
    forms: "empty clause|empty box",
    means:
      "A clause with no literal, which nothing satisfies. Deriving it proves that the formula is unsatisfiable.",
    level: "merge",
  },
  {
    logic: "Clause",
    tokens: "box",
    forms: "clauses?|box(?:es)?",
    means: "Literals joined by “or”. At least one of them has to be true.",
    level: "formula",
  },
  {
    logic: "Conjunctive normal form",
    tokens: "board",
    forms: "conjunctive normal form|CNF",
    means: "Clauses joined by “and”. Every one of them has to be satisfied.",
    level: "loose-thread",
  },
  {
    logic: "Satisfied",
    tokens: "safe",
    forms: "satisfied|safe",
    means: "A clause is satisfied once one of its literals is true.",
    level: "safe-boxes",
  },
  {
    logic: "Satisfiable",
    tokens: "can be won",
    forms: "satisfiable|can be won",
    means: "Some values of the variables make the formula true. Such values are a model.",
    level: "no-way-in",
  },
  {
    logic: "Unsatisfiable",
    tokens: "cannot be won",
    forms: "unsatisfiable|cannot be won",
    means:
      "No values of the variables make the formula true. A conflict with no decision left to take back shows it.",
    level: "impossible",
  },
  {
    logic: "Decision",
    tokens: "choice",
    forms: "decide|decisions?|choose|choices?|guess(?:es)?",
    means:
      "When no clause is unit, a variable is given a value on trial. The conventions say which variable, and which value.",
    level: "cases",
  },
  {
    logic: "Conflict",
    tokens: "empty box",
    forms: "conflicts?|empty",
    means: "Every literal of a clause is false, so the values so far cannot all stay.",
    level: "backtrack",
  },
  {
    logic: "Backtrack",
    forms: "backtrack|reversed?",
    means:
      "Undo the latest decision that has not been flipped yet, with all that followed it, and set its opposite.",
    level: "backtrack",
  },
  {
    logic: "DPLL",
    forms: "DPLL",
    means: "Propagate every unit, decide when there is none, and backtrack at a conflict.",
    level: "cases",
  },
  {
    logic: "Blame",
    forms: "blame",
    means:
      "Follow each literal of the false clause back through the clause that forced it. The decisions that you reach are to blame.",
    level: "blame",
  },
  {
    logic: "Resolution",
    tokens: "merge",
    forms: "resol(?:ve|ving|vent|utions?)|merge",
    means:
      "Two clauses that clash on one variable give a third, their resolvent, with all their other literals: a ∨ b and ¬a ∨ c give b ∨ c.",
    level: "merge",
  },
  {
    logic: "Learned clause",
    tokens: "learned box",
    forms: "learn(?:ed)?",
    means:
      "A clause that follows from a conflict by resolution. It joins the others, and keeps that conflict from coming again.",
    level: "never-again",
  },
  {
    logic: "Decision level",
    forms: "levels?",
    means:
      "Each decision opens a level, which also holds all that it forces. Level 0 comes before any decision.",
    level: "learn",
  },
  {
    logic: "First UIP",
    forms: "first UIP",
    means:
      "Resolve the false clause with the reasons of its literals, until only one is of the latest level. That one’s opposite is the first unique implication point.",
    level: "learn",
  },
  {
    logic: "Backjump",
    forms: "backjump|jumps? back",
    means:
      "Go back to the lowest level at which the learned clause is unit, and undo all later levels.",
    level: "jump",
  },
  {
    logic: "CDCL",
    forms: "CDCL",
    means:
      "Conflict-driven clause learning: decide and propagate, and at each conflict learn a clause and jump back.",
    level: "cdcl",
  },
  {
    logic: "Trail",
    tokens: "moves so far",
    forms: "trail",
    means: "The literals that are true so far, in the order in which they were set.",
    level: "blame",
  },
  {
    logic: "Watched literal",
    forms: "watched literals?|watch(?:es|ed|ing)?",
    means:
      "Each clause watches two literals. It cannot be unit while neither is false, so a solver looks at it only when one becomes false.",
  },
];

const ANY_TERM = new RegExp(`\\b(?:${TERMS.map(({ forms }) => `(${forms})`).join("|")})\\b`, "gi");

/**
 * A text in which a term can be tapped where it first shows.
 * @param {string} text
 * @param {Set<Term | string>} passed Terms that have shown, and words that name a variable here.
 * @param {AbortSignal} signal
 */
export function withTerms(text, passed, signal) {
  /** @type {(Node | string)[]} */
  const pieces = [];
  let from = 0;
  for (const match of text.matchAll(ANY_TERM)) {
    const [[word, ...groups], end] = [match, match.index + match[0].length];
    const term = TERMS[groups.findIndex(Boolean)];
    // "Clause 3" is a name, and asks for no definition.
    if (
      passed.has(term) ||
      passed.has(word) ||
      /^(box|clause) \d/i.test(text.slice(match.index, end + 2))
    )
      continue;
    passed.add(term);
    const attributes = {
      type: /** @type {const} */ ("button"),
      class: "pr-term",
      "aria-haspopup": "dialog",
    };
    const onclick = () => explain(term, signal);
    pieces.push(text.slice(from, match.index), h("button", { ...attributes, onclick }, word));
    from = end;
  }
  return [...pieces, text.slice(from)];
}

/** @type {(term: Term, signal: AbortSignal) => Promise<void>} */
async function explain({ logic, tokens, means, level }, signal) {
  const inGame = tokens && h("p", {}, "In the game: ", h("strong", {}, tokens));
  const lesson = h("p", { hidden: !level }, "\u00a0");
  openDialog(logic, inGame, h("p", {}, means), lesson);
  if (!level) return;
  const levels = (await ask("tokens.course", {}, { signal })).flatMap((it) => it.levels);
  const at = levels.findIndex(({ id }) => id === level);
  const name = `Level ${at + 1}: ${levels[at].title}`;
  lesson.replaceChildren("Play it in ", h("a", { href: `#/tokens/level/${level}` }, name));
}
