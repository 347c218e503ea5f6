// Resolution: the student picks two clauses, and builds their resolvent.

import { h } from "../shell/dom.js";
import { asClause, clauseList, resolventBuilder } from "./clauses.js";

/** @import { ExerciseState } from "../api.js" */
/** @import { Attempt } from "./desk.js" */

export class ProofBench {
  #view;
  #builder;
  #prompt = h("p", { class: "muted" });
  /** By which a step cites each clause. @type {number[]} */
  #numbers = [];
  /** @type {number[]} */
  #picked = [];

  /**
   * @param {ExerciseState} state
   * @param {Attempt} attempt
   * @param {AbortSignal} signal
   */
  constructor(state, attempt, signal) {
    const { board, view } = clauseList(state, signal, (clause) => this.#pick(clause));
    this.#view = view;
    this.#builder = resolventBuilder(board, (literals) => {
      const parents = this.#picked.map((clause) => this.#numbers[clause]);
      return attempt(`${asClause(board, literals)} from ${parents.join(", ")}`);
    });
    this.element = view.element;
    this.controls = h("div", { class: "pr-controls" }, this.#prompt, this.#builder.element);
  }

  /** @param {ExerciseState} state */
  draw({ clauses, given, numbers }) {
    this.#numbers = numbers;
    this.#view.setExtraBoxes(clauses.slice(given));
    this.#view.show({ values: [], boxes: clauses.map((it) => (it.length > 0 ? "open" : "empty")) });
    this.#show([]);
  }

  focus() {
    this.#view.focus();
  }

  /** A third clause takes the place of the second. @param {number} clause */
  #pick(clause) {
    const others = this.#picked.filter((it) => it !== clause);
    this.#show(this.#picked.includes(clause) ? others : [...others.slice(0, 1), clause]);
  }

  /** @param {number[]} picked */
  #show(picked) {
    this.#picked = picked;
    this.#view.highlight({ boxes: picked.map((box) => ({ box })) });
    this.#builder.offer(picked.map((clause) => this.#view.tokensOf(clause)));
    this.#builder.element.hidden = picked.length < 2;
    this.#prompt.textContent = [
      "Tap two clauses.",
      `Resolve clause ${picked[0] + 1} with which?`,
      "Tap the resolvent’s literals, if any.",
    ][picked.length];
  }
}
