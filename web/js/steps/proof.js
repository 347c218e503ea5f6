// Resolution: two clauses are picked, and their resolvent is built.

import { h } from "../shell/dom.js";
import { clauseView } from "./board.js";
import { Builder } from "./builder.js";
import { Prompt } from "./prompt.js";

/** @import { ExerciseMove, ExerciseState } from "../api.js" */
/** @import { BenchSetting } from "./board.js" */

/**
 * @typedef {object} ProofHooks
 * @property {(step: ExerciseMove) => Promise<string | undefined>} [objection] Why the two parents
 *   of a step cannot be picked together, if they cannot.
 * @property {(count: number, objection?: string) => void} [onPick] With how many are picked.
 */

/** @type {Record<BenchSetting["look"], (first: number) => string[]>} By how many are picked. */
const PROMPTS = {
  tokens: (first) => ["Pick a box.", `Merge box ${first} with which?`, "Tap the new box’s tokens."],
  formula: (first) => [
    "Tap two clauses to resolve.",
    `Resolve clause ${first} with which?`,
    "Tap the resolvent’s literals.",
  ],
};

/** The checker's kinds of mistake, in the words of tokens. @type {Record<string, string>} */
export const BAD_PAIRS = {
  "no-clash": "*Those two do not clash.* One must hold a colour’s square, and the other its round.",
  "two-pivots":
    "*Those two clash on two colours.* Each could rely on one of those, so they tell you nothing.",
};
/** @type {Record<string, string>} */
export const MERGE_MISTAKES = {
  ...BAD_PAIRS,
  "kept-pivot": "*Not quite.* The colour that they clash on goes, in both shapes.",
  "lost-literal": "*A token is missing.* Only the colour that they clash on may go.",
};

export class ProofBench {
  #setting;
  #view;
  #builder;
  #prompt;
  /** By which a step cites each clause. @type {number[]} */
  #numbers = [];
  /** None, one or two. @type {number[]} */
  #picked = [];
  #isDone = false;

  /** @param {BenchSetting & ProofHooks} setting */
  constructor(setting) {
    const { board, look, isExercise, attempt } = setting;
    const isTokens = look === "tokens";
    this.#setting = setting;
    this.#view = clauseView(setting, (clause) => this.#pick(clause));
    const submit = (/** @type {number[]} */ literals) =>
      attempt(this.#stepOf(this.#picked, literals));
    this.#builder = new Builder(board, isTokens ? "Merge" : "Resolve", submit, look);
    this.#prompt = isExercise
      ? new Prompt(setting, () => this.#putDown())
      : h("p", { class: "tk-prompt" });
    this.element = this.#view.element;
    const prompt = this.#prompt instanceof Prompt ? this.#prompt.element : this.#prompt;
    const kind = isExercise ? "pr-controls" : "tk-bench";
    this.controls = h("div", { class: kind }, prompt, this.#builder.element);
  }

  /** @param {ExerciseState} state */
  draw({ clauses, given, numbers, done }) {
    [this.#numbers, this.#isDone] = [numbers, done];
    this.#view.setExtraBoxes(clauses.slice(given));
    if (!this.#setting.isExercise) this.#view.reveal(clauses.length - 1);
    else
      this.#view.show({
        values: [],
        boxes: clauses.map((it) => (it.length > 0 ? "open" : "empty")),
      });
    this.select([]);
  }

  focus() {
    this.#view.focus();
  }

  /** @param {number[]} picked */
  select(picked) {
    this.#picked = picked;
    this.#view.highlight({ boxes: picked.map((box) => ({ box })) });
    const hadFocus = this.#builder.element.contains(document.activeElement);
    this.#builder.offer(picked.map((clause) => this.#view.tokensOf(clause)));
    this.#builder.element.hidden = picked.length < 2;
    const prompt = PROMPTS[this.#setting.look](this.#numbers[picked[0]])[picked.length];
    if (this.#prompt instanceof Prompt) this.#prompt.show(prompt, picked.length > 0);
    else Object.assign(this.#prompt, { hidden: picked.length > 1, textContent: prompt });
    if (hadFocus && picked.length < 2) this.focus();
  }

  #putDown() {
    this.select([]);
    this.focus();
  }

  /** @type {(pair: number[], literals: number[]) => ExerciseMove} */
  #stepOf([left, right], literals) {
    return { type: "derive", parents: [this.#numbers[left], this.#numbers[right]], literals };
  }

  /** @param {number} clause */
  async #pick(clause) {
    if (this.#isDone) return;
    const { isExercise, objection, onPick } = this.#setting;
    const before = this.#picked;
    const others = before.filter((it) => it !== clause);
    // A third starts a new pair in a level, and takes the place of the second in an exercise.
    const kept = !isExercise && others.length === 2 ? [] : others.slice(0, 1);
    const picked = before.includes(clause) ? others : [...kept, clause];
    const why =
      objection && picked.length === 2 ? await objection(this.#stepOf(picked, [])) : undefined;
    if (this.#picked !== before) return;
    if (why === undefined) this.select(picked);
    onPick?.(this.#picked.length, why);
  }
}
