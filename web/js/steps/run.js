// A run of unit propagation, DPLL or CDCL: its clauses, its trail, and the steps on offer.

import { button, setAvailable } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { richText } from "../tokens/board/glyph.js";
import { clauseView } from "./board.js";
import { Builder } from "./builder.js";
import { offersIn, phaseOf } from "./offers.js";
import { Prompt } from "./prompt.js";
import { handOf, trailOf } from "./trail.js";

/** @import { ExerciseEntry, ExerciseState } from "../api.js" */
/** @import { BenchSetting } from "./board.js" */
/** @import { Offer, Phase, Picked } from "./offers.js" */

/**
 * @typedef {object} RunHooks
 * @property {(literal: number, entry: ExerciseEntry, state: ExerciseState) => void} [onAskWhy] A
 *   literal that has a value was tapped. The entry is its variable's.
 */

export class RunBench {
  #setting;
  #isLevel;
  #view;
  #builder;
  #trail = h("div", { class: "tk-trail", role: "group" });
  #hand = h("div", { class: "tk-hand" });
  #prompt;
  #actions = h("div", { class: "pr-actions" });
  /** @type {ExerciseState | undefined} */
  #state;
  /** @type {Phase} */
  #phase = "wait";
  /** @type {Picked | undefined} */
  #picked;
  /** @type {Set<number>} */
  #blamed = new Set();

  /** @param {BenchSetting & RunHooks} setting */
  constructor(setting) {
    const { board, look, isExercise, attempt } = setting;
    const isTokens = look === "tokens";
    this.#setting = setting;
    this.#isLevel = !isExercise;
    this.#prompt = isExercise && new Prompt(setting, () => this.#putDown());
    this.#view = clauseView(setting, (clause, literal) => this.#pick(clause, literal));
    const submit = (/** @type {number[]} */ literals) =>
      attempt(
        this.#picked
          ? { type: "resolve", clause: this.#picked.clause, literals }
          : { type: "learn", literals },
      );
    const action = !isExercise ? "Learn" : isTokens ? "Merge" : "Resolve";
    this.#builder = new Builder(board, action, submit, look);
    this.#trail.ariaLabel = isTokens ? "Moves so far" : "Trail";
    this.element = this.#view.element;
    this.element.classList.toggle("tk-ghosts", isTokens);
    const [trail, hand, builder] = [this.#trail, this.#hand, this.#builder.element];
    this.controls = this.#prompt
      ? h(
          "div",
          { class: "pr-controls" },
          trail,
          this.#prompt.element,
          hand,
          builder,
          this.#actions,
        )
      : h("div", { class: "tk-bench" }, trail, hand, builder);
  }

  /**
   * @param {ExerciseState} state
   * @param {Phase} [phase]
   * @param {number[]} [blamed] The decisions to show as marked, where none are asked for.
   */
  draw(state, phase = phaseOf(state), blamed = undefined) {
    const { board } = this.#setting;
    const { trail, clauses, given, conflict } = state;
    [this.#state, this.#phase, this.#picked, this.#blamed] = [
      state,
      phase,
      undefined,
      new Set(blamed),
    ];
    const hasFocus = () =>
      [this.element, this.controls].some((it) => it.contains(document.activeElement));
    const hadFocus = hasFocus();
    const set = new Set(trail.map(({ token }) => token));
    const values = board.colors.map(
      (_, at) => set.has(at + 1) || (set.has(-at - 1) ? false : null),
    );
    // In an exercise, to see a unit or a conflict is the exercise, so neither is marked.
    const boxes = clauses.map((clause, at) =>
      at === conflict ? "empty" : clause.some((it) => set.has(it)) ? "safe" : "open",
    );
    this.#view.gesture = this.#isLevel && phase === "forward" ? "keep-shape" : "point";
    this.#view.setExtraBoxes(clauses.slice(given));
    this.#view.show(this.#isLevel ? { values } : { values, boxes });
    if (this.#isLevel && phase === "backjump") this.#view.reveal(clauses.length - 1);
    if (phase === "forbid") this.#builder.offerAll();
    const marks = phase === "blame" || blamed ? this.#blamed : undefined;
    fill(
      this.#trail,
      trailOf(this.#setting, trail, marks, (...tap) => this.#pickOnTrail(...tap)),
    );
    this.point(null);
    this.#offer();
    // A narrow screen has room for one row of it, and shows the latest moves.
    requestAnimationFrame(() => (this.#trail.scrollLeft = this.#trail.scrollWidth));
    if (hadFocus && !hasFocus()) this.focus();
  }

  focus() {
    this.#view.focus();
  }

  /** Marks a clause, or one of its literals. @type {(clause: number | null, literal?: number) => void} */
  point(clause, literal) {
    this.#view.highlight({
      boxes: clause === null || literal !== undefined ? [] : [{ box: clause }],
      tokens: clause === null || literal === undefined ? [] : [{ token: literal, box: clause }],
      watched: this.#state?.watches ?? [],
    });
    if (this.#isLevel && clause !== null) this.#view.reveal(clause);
  }

  /** @type {(clause: number, literal?: number) => unknown} */
  #pick(clause, tapped) {
    const [phase, { attempt }] = [this.#phase, this.#setting];
    if (this.#isLevel) {
      const isOther = clause !== this.#state?.conflict;
      if (phase === "resolve" && isOther) return attempt({ type: "resolve", clause });
      if (tapped === undefined || phase === "wait" || this.#askWhy(tapped)) return undefined;
      return phase === "forward" && attempt({ type: "decide", literal: tapped });
    }
    if (phase !== "forward" && phase !== "resolve") return undefined;
    const literal = phase === "resolve" ? undefined : tapped;
    const isAgain = this.#picked?.clause === clause && this.#picked.literal === literal;
    this.#picked = isAgain ? undefined : { clause, literal };
    this.point(isAgain ? null : clause, literal);
    return this.#offer();
  }

  #putDown() {
    this.#picked = undefined;
    this.point(null);
    this.#offer();
    this.focus();
  }

  /** @type {(literal: number, isDecision: boolean) => void} */
  #pickOnTrail(literal, isDecision) {
    const isMarking = this.#phase === "blame" && isDecision;
    if (isMarking && !this.#blamed.delete(literal)) this.#blamed.add(literal);
    if (!isMarking || !this.#isLevel) this.#askWhy(literal);
    this.#picked = undefined;
    this.#offer();
  }

  /** Points out a literal's reason, and says whether it has a value. @param {number} literal */
  #askWhy(literal) {
    const entry = this.#state?.trail.find(({ token }) => Math.abs(token) === Math.abs(literal));
    if (!entry || !this.#state) return false;
    this.point(entry.box);
    this.#setting.onAskWhy?.(literal, entry, this.#state);
    return true;
  }

  #offer() {
    const [state, phase, picked] = [this.#state, this.#phase, this.#picked];
    if (!state) return;
    const { board, look, isExercise, attempt } = this.#setting;
    const isTokens = look === "tokens";
    const parent = phase === "resolve" && picked && this.#view.tokensOf(picked.clause);
    const isBuilding = Boolean(parent) || phase === "forbid";
    this.#builder.element.hidden = !isBuilding;
    if (parent) this.#builder.offer([state.working ?? [], parent]);
    const blamed = [...this.#blamed];
    const [prompt, offers] = offersIn(state, phase, { isTokens, isExercise, picked, blamed });
    const buttons = offers.map((/** @type {Offer} */ [label, step, spoken]) => {
      const kind = isExercise ? undefined : "primary";
      const isIdle = isExercise && step.type === "blame" && blamed.length === 0;
      const element = button(label, () => isIdle || attempt(step), { kind, once: true });
      if (isIdle) setAvailable(element, false);
      if (isTokens) fill(element, h("span", {}, richText(board, label)));
      if (spoken) element.ariaLabel = spoken;
      return element;
    });
    if (this.#prompt) this.#prompt.show(prompt, picked !== undefined);
    const held = !parent && this.#held(state);
    const areBeside = !isExercise || phase === "resolve";
    fill(this.#hand, held, areBeside && buttons);
    fill(this.#actions, !areBeside && buttons);
    this.#hand.hidden = isBuilding || (!this.#isLevel && !held);
    // The learned clause shows its own levels.
    const isNeedless = state.trail.length === 0 || phase === "backjump";
    this.#trail.hidden = isBuilding || (!this.#isLevel && isNeedless);
  }

  /** The clause in hand, or the tokens that are marked. @param {ExerciseState} state */
  #held({ working, trail }) {
    const [phase, { board, look }] = [this.#phase, this.#setting];
    if (phase === "blame") {
      return this.#isLevel && handOf(board, "To blame", [...this.#blamed], undefined, look);
    }
    if (!working || (phase !== "resolve" && phase !== "backjump")) return false;
    const name = phase === "backjump" && !this.#isLevel ? "Learned" : "In hand";
    return handOf(board, name, working, trail, look);
  }
}
