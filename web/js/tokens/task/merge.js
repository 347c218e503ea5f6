// A refutation by merging: what the coach says and hints while the player is at a `ProofBench`.

import { h } from "../../shell/dom.js";
import { ask } from "../../shell/engine.js";
import { BAD_PAIRS, MERGE_MISTAKES, ProofBench } from "../../steps/proof.js";

/** @import { Exercise, ExerciseTry, TokenBoard } from "../../api.js" */
/** @import { TaskHost, Work } from "./screen.js" */

export class MergeWork {
  #exercise;
  #host;
  #bench;
  /** Those that are drawn. @type {string[]} */
  #steps = [];

  /**
   * @param {TokenBoard} board
   * @param {Exercise} exercise
   * @param {TaskHost} host
   */
  constructor(board, exercise, host) {
    const { attempt, say, signal } = host;
    this.#exercise = exercise;
    this.#host = host;
    this.#bench = new ProofBench({
      board,
      look: "tokens",
      attempt,
      signal,
      // Whatever the player would build, the checker says at once if two boxes cannot be merged.
      objection: async (step) => {
        const { verdicts } = await this.#check([...this.#steps, step]);
        return BAD_PAIRS[verdicts.at(-1)?.mistake ?? ""];
      },
      onPick: (count, objection) => {
        if (objection) say({ text: objection, tone: "bad" });
        else if (count < 2) say();
        else say({ text: "Tap the tokens that go into the new box, if any, and then Merge." });
      },
    });
    const { element, controls } = this.#bench;
    // A double tap would pick a box and put it down.
    element.toggleAttribute("data-once", true);
    this.element = h("div", { class: "tk-stage tk-merging" }, element, controls);
  }

  /** @type {Work["judge"]} */
  async judge(tries) {
    const state = await this.#check(tries);
    const { verdicts, clauses, numbers, allowed } = state;
    const wrong = verdicts.find(({ right }) => !right);
    if (wrong) return { wrong: MERGE_MISTAKES[wrong.mistake ?? ""] ?? wrong.says };
    const steps = verdicts.map(({ step }) => step);
    const draw = () => {
      this.#steps = steps;
      this.#bench.draw(state);
    };
    const step = allowed[0]?.move;
    if (step?.type !== "derive")
      return { steps, text: "The new box is empty.", draw, isDone: true };
    const hint = {
      text: `Merge boxes ${step.parents.join(" and ")}, and leave out their clash.`,
      step,
      point: () => this.#bench.select(step.parents.map((number) => numbers.indexOf(number))),
    };
    const text =
      steps.length === 0
        ? "Tap two boxes that hold one colour in opposite shapes."
        : `*Box ${clauses.length} is new,* and can be merged like any other.`;
    return { steps, text, draw, hint };
  }

  /** @param {ExerciseTry[]} steps */
  #check(steps) {
    const { signal } = this.#host;
    return ask("exercise.check", { exercise: this.#exercise, steps }, { signal });
  }
}
