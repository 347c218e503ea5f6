// A refutation by merging: the player picks two boxes, and builds the box that they make.

import { h } from "../../shell/dom.js";
import { ask } from "../../shell/engine.js";
import { asSet, Builder, taskBoard } from "./parts.js";

/** @import { Exercise, TokenBoard } from "../../api.js" */
/** @import { Desk, Work } from "./screen.js" */

/** The checker's kinds of mistake, in the words of tokens. @type {Record<string, string>} */
const BAD_PAIRS = {
  "no-clash": "*Those two do not clash.* One must hold a colour’s square, and the other its round.",
  "two-pivots":
    "*Those two clash on two colours.* Each could rely on one of those, so they tell you nothing.",
};
/** @type {Record<string, string>} */
const BAD_BOXES = {
  "kept-pivot": "*Not quite.* The colour that they clash on goes, in both shapes.",
  "lost-literal": "*A token is missing.* Only the colour that they clash on may go.",
};

export class MergeWork {
  #board;
  #exercise;
  #desk;
  #view;
  #builder;
  #prompt = h("p", { class: "tk-prompt" });
  /** @type {string[]} */
  #steps = [];
  /** The boxes to merge: none, one or two. @type {number[]} */
  #picked = [];
  #isDone = false;

  /**
   * @param {TokenBoard} board
   * @param {Exercise} exercise
   * @param {Desk} desk
   */
  constructor(board, exercise, desk) {
    this.#board = board;
    this.#exercise = exercise;
    this.#desk = desk;
    this.#view = taskBoard(board, 2, desk.signal, (box) => this.#pick(box));
    this.#builder = new Builder(board, "Merge", (tokens) =>
      desk.attempt(this.#stepOf(tokens, this.#picked)),
    );
    const bench = h("div", { class: "tk-bench" }, this.#prompt, this.#builder.element);
    this.element = h("div", { class: "tk-stage tk-merging" }, this.#view.element, bench);
  }

  /** @type {Work["judge"]} */
  async judge(steps) {
    const { verdicts, clauses, given, done, allowed } = await this.#check(steps);
    const wrong = verdicts.find(({ right }) => !right);
    if (wrong) return { wrong: { ...BAD_PAIRS, ...BAD_BOXES }[wrong.mistake ?? ""] ?? wrong.says };
    const draw = () => {
      [this.#steps, this.#isDone] = [steps, done];
      this.#view.setExtraBoxes(clauses.slice(given));
      this.#view.reveal(clauses.length - 1);
      this.#show([]);
    };
    if (done) return { text: "The new box is empty.", draw, isDone: true };
    const [{ step }] = allowed;
    const pair = (/from (\d+), (\d+)/.exec(step) ?? []).slice(1);
    const point = () => this.#show(pair.map((number) => Number(number) - 1));
    const hint = {
      text: `Merge boxes ${pair.join(" and ")}, and leave out their clash.`,
      step,
      point,
    };
    const text =
      steps.length === 0
        ? "Tap two boxes that hold one colour in opposite shapes."
        : `*Box ${clauses.length} is new,* and can be merged like any other.`;
    return { text, draw, hint };
  }

  /** @param {string[]} steps */
  #check(steps) {
    return ask(
      "exercise.check",
      { exercise: this.#exercise, steps },
      { signal: this.#desk.signal },
    );
  }

  /** @type {(tokens: number[], pair: number[]) => string} */
  #stepOf(tokens, pair) {
    return `${asSet(this.#board, tokens)} from ${pair.map((box) => box + 1).join(", ")}`;
  }

  /** @param {number} box */
  async #pick(box) {
    if (this.#isDone) return;
    const before = this.#picked;
    const others = before.filter((it) => it !== box);
    const picked = before.includes(box) ? others : before.length === 1 ? [...before, box] : [box];
    if (picked.length < 2) {
      this.#show(picked);
      return this.#desk.say();
    }
    // Whatever the player would build, the checker says at once if these two cannot be merged.
    const { verdicts } = await this.#check([...this.#steps, this.#stepOf([], picked)]);
    if (this.#picked !== before) return;
    const objection = BAD_PAIRS[verdicts.at(-1)?.mistake ?? ""];
    if (objection) return this.#desk.say({ text: objection, tone: "bad" });
    this.#show(picked);
    this.#desk.say({ text: "Tap the tokens that go into the new box, if any, and then Merge." });
  }

  /** @param {number[]} picked */
  #show(picked) {
    this.#picked = picked;
    this.#view.highlight({ boxes: picked.map((box) => ({ box })) });
    const hadFocus = this.#builder.element.contains(document.activeElement);
    this.#builder.offer(picked.map((box) => this.#view.tokensOf(box)));
    this.#builder.element.hidden = picked.length < 2;
    this.#prompt.hidden = picked.length === 2;
    this.#prompt.textContent =
      picked.length > 0 ? `Merge box ${picked[0] + 1} with which?` : "Pick a box.";
    if (hadFocus && picked.length < 2) this.#view.focus();
  }
}
