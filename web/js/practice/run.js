// Unit propagation, DPLL and CDCL. The student picks a literal or a clause, which costs nothing,
// and then says what happens to it. Nothing on the screen gives a unit or a conflict away.

import { button } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { handOf, trailOf } from "../tokens/task/trail.js";
import { asClause, clauseList, resolventBuilder, spelled } from "./clauses.js";

/** @import { ExerciseState } from "../api.js" */
/** @import { Attempt } from "./desk.js" */

/** @typedef {[label: string, step: string]} Offer */

/** @param {ExerciseState} state */
const isResolving = ({ ask }) => ask === "resolve" || ask === "learn";

export class RunBench {
  #state;
  #attempt;
  #board;
  #view;
  #builder;
  #trail = h("div", { class: "tk-trail", role: "group", "aria-label": "Trail" });
  #hand = h("div", { class: "pr-hand" });
  #prompt = h("p", { class: "muted" });
  #actions = h("div", { class: "pr-actions" });
  /** @type {{ clause: number, literal?: number } | undefined} */
  #picked;
  /** @type {Set<number>} */
  #blamed = new Set();

  /**
   * @param {ExerciseState} state
   * @param {Attempt} attempt
   * @param {AbortSignal} signal
   */
  constructor(state, attempt, signal) {
    const { board, view } = clauseList(state, signal, (at, literal) => this.#pick(at, literal));
    this.#state = state;
    this.#attempt = attempt;
    this.#board = board;
    this.#view = view;
    this.#builder = resolventBuilder(board, (literals) =>
      attempt(`resolve with ${(this.#picked?.clause ?? 0) + 1}: ${asClause(board, literals)}`),
    );
    this.element = h("div", { class: "pr-run" }, view.element, this.#trail);
    const controls = [this.#hand, this.#prompt, this.#builder.element, this.#actions];
    this.controls = h("div", { class: "pr-controls" }, controls);
  }

  /** @param {ExerciseState} state */
  draw(state) {
    const { trail, clauses, given, conflict, ask } = state;
    [this.#state, this.#picked, this.#blamed] = [state, undefined, new Set()];
    const set = new Set(trail.map(({ token }) => token));
    this.#view.setExtraBoxes(clauses.slice(given));
    this.#view.show({
      values: this.#board.colors.map(
        (_, at) => set.has(at + 1) || (set.has(-at - 1) ? false : null),
      ),
      boxes: clauses.map((clause, at) =>
        at === conflict ? "empty" : clause.some((it) => set.has(it)) ? "safe" : "open",
      ),
    });
    /** @type {(literal: number, isChoice: boolean) => void} */
    const onPick = (literal, isChoice) => {
      if (ask === "blame" && isChoice && !this.#blamed.delete(literal)) this.#blamed.add(literal);
      this.#picked = undefined;
      this.#offer(trail.find(({ token }) => token === literal)?.box);
    };
    const blamed = ask === "blame" ? this.#blamed : undefined;
    fill(this.#trail, trailOf(this.#board, trail, blamed, onPick, "formula"));
    this.#offer();
  }

  /** When to stop resolving is part of the exercise. @param {ExerciseState} state */
  question(state) {
    return isResolving(state) ? "Resolve this clause, or learn it?" : undefined;
  }

  focus() {
    this.#view.focus();
  }

  /** @type {(clause: number, literal?: number) => void} */
  #pick(clause, tapped) {
    if (this.#state.done || (this.#state.conflict !== null && !isResolving(this.#state))) return;
    const literal = isResolving(this.#state) ? undefined : tapped;
    const isAgain = this.#picked?.clause === clause && this.#picked.literal === literal;
    this.#picked = isAgain ? undefined : { clause, literal };
    this.#offer();
  }

  /** @param {number | null} [reason] A clause to point out. */
  #offer(reason) {
    const { working, trail, watches, ask } = this.#state;
    const { clause = reason ?? undefined, literal } = this.#picked ?? {};
    const picked = literal === undefined ? [] : [{ token: literal, box: clause }];
    this.#view.highlight({
      boxes: clause === undefined || literal !== undefined ? [] : [{ box: clause }],
      tokens: picked,
      watched: watches ?? [],
    });
    const isBuilding = isResolving(this.#state) && this.#picked !== undefined;
    this.#builder.element.hidden = !isBuilding;
    if (isBuilding) this.#builder.offer([working ?? [], this.#view.tokensOf(clause ?? 0)]);
    const holds = working && (isResolving(this.#state) || ask === "backjump") && !isBuilding;
    const name = ask === "backjump" ? "Learned" : "In hand";
    fill(this.#hand, holds && handOf(this.#board, name, working, trail, "formula"));
    const [prompt, offers] = this.#offers();
    this.#prompt.textContent = prompt;
    const action = (/** @type {Offer} */ [label, step]) =>
      button(label, () => this.#attempt(step), { once: true });
    fill(this.#actions, offers.map(action));
  }

  /** Whether steps with this verb occur in such an exercise. @param {Offer} offer */
  #isUsed = ([, step]) =>
    this.#state.statement.notation.some((it) => it.split(" ")[0] === step.split(" ")[0]);

  /** @returns {[prompt: string, offers: Offer[]]} */
  #offers() {
    const { ask, conflict, trail, working } = this.#state;
    const name = (/** @type {number} */ literal) => spelled(this.#board, literal);
    if (ask === "blame") {
      const blamed = [...this.#blamed].map(name).join(", ");
      const prompt = "Tap them on the trail.";
      return [prompt, blamed ? [[`Blame ${blamed}`, `blame ${blamed}`]] : []];
    }
    if (isResolving(this.#state)) {
      if (this.#picked) return ["Tap the literals of the resolvent.", []];
      const learn = `learn ${asClause(this.#board, working ?? [])}`;
      return ["To resolve, tap the other clause.", [["Learn it", learn]]];
    }
    if (ask === "backjump") {
      const levels = Array.from({ length: trail.at(-1)?.level ?? 0 }, (_, level) => level);
      return ["", levels.map((level) => [`Level ${level}`, `backjump ${level}`])];
    }
    if (conflict === null) return this.#forward();
    /** @type {Offer[]} */
    const flips = trail
      .filter(({ cause }) => cause === "decision" || cause === "second-try")
      .map(({ token }) => [`Flip ${name(token)}`, `backtrack ${name(-token)}`]);
    /** @type {Offer[]} */
    const offers = [...flips, ["Restart", "restart"], ["Unsatisfiable", "unsat"]];
    return ["", offers.filter(this.#isUsed)];
  }

  /** @returns {[prompt: string, offers: Offer[]]} */
  #forward() {
    if (!this.#picked) {
      /** @type {Offer[]} */
      const endings = [
        ["Satisfiable", "sat"],
        ["Unsatisfiable", "unsat"],
        ["No unit is left", "done"],
      ];
      return ["Tap a literal or a clause, or end here.", endings.filter(this.#isUsed)];
    }
    const { clause, literal } = this.#picked;
    const number = clause + 1;
    /** @type {Offer} */
    const conflict = [`Conflict in ${number}`, `conflict ${number}`];
    if (literal === undefined) return [`Clause ${number}:`, [conflict]];
    const [own, opposite] = [literal, -literal].map((it) => spelled(this.#board, it));
    /** @type {Offer} */
    const watch = [`Watch ${own}`, `watch ${number}: ${own}`];
    /** @type {Offer[]} */
    const offers = [
      [`Decide ${own}`, `decide ${own}`],
      [`Decide ${opposite}`, `decide ${opposite}`],
      [`Propagate ${own}`, `propagate ${own} by ${number}`],
      watch,
      [`Pure ${own}`, `pure ${own}`],
    ];
    const isSet = this.#state.trail.some(({ token }) => Math.abs(token) === Math.abs(literal));
    const fitting = isSet ? [watch, conflict] : offers;
    return [`${own} in clause ${number}:`, fitting.filter(this.#isUsed)];
  }
}
