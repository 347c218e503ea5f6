// One exercise. `exercise.check` judges each try, and a `Bench` for the kind offers the steps.

import { button, setAvailable } from "../shell/controls.js";
import { fill, h, prefersStillness } from "../shell/dom.js";
import { ask } from "../shell/engine.js";
import { boardOf, paintedBoardOf } from "../steps/board.js";
import { hasOneAnswer } from "../steps/offers.js";
import { ProofBench } from "../steps/proof.js";
import { RunBench } from "../steps/run.js";
import { hasBoard, isConversion, isQuestion, isRun, isWritten, KINDS } from "./exercises.js";
import { summaryOf } from "./summary.js";
import { TableBench } from "./table.js";
import { VerdictBench } from "./verdict.js";
import { BARE_PRAISE, isSlip, Wording } from "./wording.js";
import { AnswerBench, StepField, WritingBench } from "./writing.js";

/** @import { Exercise, ExerciseKind, ExerciseState, ExerciseTry, ExerciseVerdict, Words } from "../api.js" */
/** @import { Answer } from "./saves.js" */

/**
 * @typedef {object} Bench
 * @property {HTMLElement} element What is worked on.
 * @property {HTMLElement} controls
 * @property {(state: ExerciseState) => void} draw At the start, and after each right step. That of a
 *   question also after a wrong one.
 * @property {() => void} focus
 * @property {(state: ExerciseState) => string | undefined} [question] In place of the engine's.
 * @property {string} [instruction] In place of the engine's.
 */
/**
 * Tries steps in turn, up to the first that is wrong, and says whether all were right.
 * @typedef {(...steps: ExerciseTry[]) => Promise<boolean>} Attempt
 */
/**
 * What the bench of a question of meaning starts from.
 * @typedef {object} QuestionSetting
 * @property {ExerciseKind} kind
 * @property {ExerciseState} state
 * @property {string} draft What it last gave to `keepDraft`.
 * @property {(draft: string) => void} keepDraft Saves what is entered, checked or not.
 * @property {Attempt} attempt
 */
/**
 * @typedef {object} Host
 * @property {(answer: Answer) => void} onTry
 * @property {(draft: string) => void} onDraft
 * @property {HTMLElement[]} tools
 * @property {() => HTMLElement[]} waysOn Offered once it is done.
 * @property {AbortSignal} signal
 */

/** As `exercise mark` rounds it. @param {ExerciseState} state */
function percentOf({ credit }) {
  return credit < 1 ? Math.min(99, Math.round(100 * credit)) : 100;
}

export class ExerciseController {
  element = h("div", { class: "pr-exercise" });
  #exercise;
  #host;
  #words;
  /** @type {Wording | undefined} */
  #wording;
  /** @type {Bench | undefined} */
  #bench;
  /** @type {string[]} */
  #steps = [];
  /** Saved tries, from one that cannot be read on. They wait until it is made again. @type {string[]} */
  #waiting = [];
  #isBusy = false;
  #isDone = false;
  #dock = h("section", { class: "card pr-dock", "aria-label": "Your step" });
  #verdict = h("div", { class: "pr-verdict", role: "status" });
  #question = h("h2", { class: "pr-question" });
  #waysOn = h("div", { class: "pr-actions" });
  #log = h("ol", { class: "pr-log" });
  #past = h("details", {}, h("summary", {}, "Your steps"), this.#log);
  #summary = h("div", {});
  #typing = h("details", {});
  #show = button("Show the step", () => this.#attempt("show"), { icon: "hint", once: true });

  /**
   * @param {Exercise} exercise
   * @param {Words} words
   * @param {Host} host
   */
  constructor(exercise, words, host) {
    this.#words = words;
    this.#exercise = exercise;
    this.#host = host;
  }

  /** @param {Answer} answer So far. */
  async open({ steps: tries, draft = "" }) {
    const state = await this.#replay(tries);
    const { kind } = this.#exercise;
    const { text, conventions, brief, notation, also } = state.statement;
    const [words, { signal }] = [this.#words, this.#host];
    const board = words === "tokens" ? await paintedBoardOf(state, signal) : boardOf(state);
    const wording = new Wording(kind, board, words, signal);
    this.#wording = wording;
    const bench = this.#benchFor(state, draft, wording);
    const instruction = wording.write(bench.instruction ?? wording.instruction(state));
    this.#bench = bench;
    this.#dock.classList.toggle("pr-in-flow", isQuestion(kind) && kind !== "table");

    /** @type {(lead: string, steps: string[]) => HTMLElement} */
    const examples = (lead, steps) => {
      const all = steps.flatMap((step) => [" ", h("code", {}, step)]);
      return h("p", { class: "muted pr-notation" }, lead, all);
    };
    const help = [examples("As in:", notation), examples("Or:", also)];
    const [name, typed] =
      isConversion(kind) || isWritten(kind)
        ? [`How to type ${isWritten(kind) ? "an answer" : "a step"}`, undefined]
        : ["Type a step", new StepField(this.#attempt).element];
    fill(this.#typing, h("summary", {}, name), typed, help);
    const rules = h(
      "details",
      { class: "pr-conventions" },
      h("summary", {}, h("b", {}, `${KINDS[kind].title}: `), brief.join(", ")),
      h(
        "ul",
        {},
        conventions.map((sentence) => h("li", {}, wording.write(sentence))),
      ),
    );
    fill(
      this.element,
      h(
        "section",
        { class: "card pr-work", "aria-label": "Exercise" },
        isRun(kind) ? rules : h("p", {}, instruction),
        text && h("p", { class: "pr-text" }, text),
        bench.element,
        this.#summary,
      ),
      fill(this.#dock, this.#verdict, this.#question, bench.controls, this.#waysOn),
      h(
        "section",
        { class: "pr-aside", "aria-label": "Help and steps so far" },
        h("div", { class: "pr-actions" }, this.#show, this.#host.tools),
        (!isQuestion(kind) || isWritten(kind)) && !wording.isTokens && this.#typing,
        this.#past,
      ),
    );
    bench.draw(state);
    this.#tell(state);
    // A run has its instruction where its first verdict will be, so that it takes no room later.
    if (isRun(kind) && tries.length === 0)
      fill(this.#verdict, h("p", { class: "notice" }, instruction));
  }

  /** @type {(state: ExerciseState, draft: string, wording: Wording) => Bench} */
  #benchFor(state, draft, { board, look, write }) {
    const [{ kind }, { onDraft, signal }, attempt] = [this.#exercise, this.#host, this.#attempt];
    if (isConversion(kind)) return new WritingBench(kind, attempt);
    if (isQuestion(kind)) {
      const Question = kind === "table" ? TableBench : isWritten(kind) ? AnswerBench : VerdictBench;
      return new Question({ kind, state, draft, keepDraft: onDraft, attempt });
    }
    const Clauses = isRun(kind) ? RunBench : ProofBench;
    return new Clauses({ board, look, isExercise: true, write, attempt, signal });
  }

  /** @param {ExerciseTry[]} steps */
  #check(steps) {
    const options = { signal: this.#host.signal, seconds: 10 };
    return ask("exercise.check", { exercise: this.#exercise, steps, words: this.#words }, options);
  }

  /** Goes through the tries, as far as they can be read. @param {string[]} tries */
  async #replay(tries) {
    const state = await this.#check(tries);
    const unread = state.verdicts.findIndex(isSlip);
    const end = unread < 0 ? tries.length : unread;
    [this.#steps, this.#waiting] = [tries.slice(0, end), tries.slice(end)];
    return unread < 0 ? state : this.#check(this.#steps);
  }

  /** A step that comes while another is judged was meant for an earlier state. @type {Attempt} */
  #attempt = async (...tries) => {
    if (this.#isBusy || this.#isDone) return false;
    this.#isBusy = true;
    const { state, right, own } = await this.#judge(tries).finally(() => (this.#isBusy = false));
    const focused = document.activeElement;
    if (right || isQuestion(this.#exercise.kind)) this.#bench?.draw(state);
    if (!right && !prefersStillness())
      this.#verdict.animate({ translate: ["-5px", "5px", "0"] }, 200);
    this.#tell(state, own);
    if (state.done) this.#waysOn.querySelector("button")?.focus({ preventScroll: true });
    else if (focused && focused.getClientRects().length === 0) this.#bench?.focus();
    this.#uncover();
    return right;
  };

  /**
   * Judges tries up to the first wrong one, and keeps them as lines. A right one stands in for a try
   * that waits.
   * @param {ExerciseTry[]} tries
   */
  async #judge(tries) {
    const steps = [...this.#steps, ...tries];
    let state = await this.#check(steps);
    const wrong = state.verdicts.findIndex((it, at) => at >= this.#steps.length && !it.right);
    const end = wrong < 0 ? steps.length : wrong + 1;
    if (end < steps.length) state = await this.#check(steps.slice(0, end));
    const verdict = state.verdicts[end - 1];
    let own = end - 1;
    if (!isSlip(verdict)) {
      // Whoever types may have the next line ready, and would find it out of turn.
      const isTyped = typeof steps[own] === "string" && steps[own] !== "show";
      if (verdict.right && !isTyped && this.#waiting.length === 0) state = await this.#goOn(state);
      this.#steps = state.verdicts.map(({ step }) => step);
      if (verdict.right && this.#waiting.length > 0) {
        state = await this.#replay([...this.#steps, ...this.#waiting.slice(1)]);
        own = state.verdicts.length - 1;
      }
      const percent = state.done ? percentOf(state) : undefined;
      this.#host.onTry({ steps: [...this.#steps, ...this.#waiting], percent });
    }
    return { state, right: verdict.right, own };
  }

  /**
   * Takes each step that would be the only one on offer. It is kept and marked as if it had been tapped.
   * @type {(state: ExerciseState) => Promise<ExerciseState>}
   */
  async #goOn(state) {
    if (!hasOneAnswer(state)) return state;
    const lines = state.verdicts.map(({ step }) => step);
    // A run that has only been shown earns nothing.
    const isShown = lines.every((line) => line === "show");
    const next = await this.#check([...lines, isShown ? "show" : state.allowed[0].step]);
    return next.verdicts.at(-1)?.right ? this.#goOn(next) : state;
  }

  /**
   * Scrolls the work out from under the dock: a table keeps its top in sight, and lines their end.
   * Clauses are tapped from memory of their places, so they stay until the run is over.
   */
  #uncover() {
    const behavior = prefersStillness() ? "instant" : "smooth";
    if (this.#summary.firstChild) this.#dock.scrollIntoView({ block: "nearest", behavior });
    if (!this.#bench || hasBoard(this.#exercise.kind)) return;
    if (getComputedStyle(this.#dock).position !== "sticky") return;
    const { top, bottom } = this.#bench.element.getBoundingClientRect();
    const covered = bottom + 8 - this.#dock.getBoundingClientRect().top;
    const by = isConversion(this.#exercise.kind) ? covered : Math.min(covered, top);
    if (by > 0) scrollBy({ top: by, behavior });
  }

  /**
   * @param {ExerciseState} state
   * @param {number} [own] The index of the student's latest try.
   */
  #tell(state, own = state.verdicts.length - 1) {
    const [{ verdicts, done, question }, { kind }] = [state, this.#exercise];
    const [bench, wording] = [this.#bench, this.#wording];
    if (!bench || !wording) return;
    const last = verdicts[own];
    this.#isDone = done;
    const tone = last?.step === "show" ? "warn" : last?.right ? "good" : "bad";
    const [unread] = done ? [] : this.#waiting;
    const request = " cannot be read. Make it again, and your later steps will follow.";
    fill(
      this.#verdict,
      last && h("p", { class: `notice ${tone}` }, wording.told(verdicts.slice(own))),
      unread !== undefined &&
        h("p", { class: "notice warn" }, "Your saved step ", h("code", {}, unread), request),
    );
    const praise =
      state.credit < 1 ? `Done, with ${percentOf(state)}% credit.` : "Done, with no mistake.";
    // A bench of clauses asks for itself.
    const asked = !hasBoard(kind) && (bench.question?.(state) ?? question);
    this.#question.hidden = !done && !asked;
    fill(this.#question, done ? praise : asked);
    fill(this.#waysOn, done && this.#host.waysOn());
    fill(this.#summary, done && isRun(kind) && summaryOf(state, wording));
    this.element.classList.toggle("pr-summed", done && isRun(kind));
    for (const part of [bench.controls, this.#typing]) part.hidden = done;
    setAvailable(this.#show, !done);
    const entry = (/** @type {ExerciseVerdict} */ it) =>
      h("li", { class: it.right ? null : "pr-wrong" }, wording.told([it], true));
    const kept = verdicts.slice(0, this.#steps.length).filter((it) => it.says !== BARE_PRAISE);
    const waiting = this.#waiting.map((step) => h("li", { class: "muted" }, step));
    fill(this.#log, [...kept.map(entry), ...waiting]);
    this.#past.hidden = !this.#log.firstChild;
  }
}
