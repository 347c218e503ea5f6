// A solver's run on the board: choosing, blaming, merging back from an empty box, learning and
// jumping. `exercise.check` judges every step, and a level's drill says which are the player's.

import { button } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { ask } from "../../shell/engine.js";
import { asName, asSet, Builder, spoken, taskBoard } from "./parts.js";
import { handOf, trailOf } from "./trail.js";

/** @import { ExerciseState, TokenBoard, TokenDrill, TokenTask } from "../../api.js" */
/** @import { Desk, Standing, Work } from "./screen.js" */

/** @typedef {"choose" | "blame" | "forbid" | "merge" | "jump" | "wait"} Phase */

/** The step that ends each drill but the whole run. @type {Record<TokenDrill, string | null>} */
const LAST_STEP = {
  blame: "blame",
  forbid: "learn",
  learn: "learn",
  jump: "backjump",
  solve: null,
};

/** @type {(drill: TokenDrill, state: ExerciseState) => Phase} */
function phaseOf(drill, { ask: due }) {
  if (due === "decide") return "choose";
  if (due === "backjump") return "jump";
  if (due !== "blame" && due !== "resolve" && due !== "learn") return "wait";
  if (drill !== "blame" && drill !== "forbid") return "merge";
  return due === "blame" ? "blame" : "forbid";
}

export class RunWork {
  #board;
  #task;
  #desk;
  #view;
  #builder;
  #trail = h("div", { class: "tk-trail", role: "group", "aria-label": "Moves so far" });
  #hand = h("div", { class: "tk-hand" });
  /** @type {ExerciseState | undefined} */
  #state;
  /** @type {Phase} */
  #phase = "wait";
  /** @type {Set<number>} */
  #blamed = new Set();

  /**
   * @param {TokenBoard} board
   * @param {Extract<TokenTask, { type: "run" }>} task
   * @param {Desk} desk
   */
  constructor(board, task, desk) {
    this.#board = board;
    this.#task = task;
    this.#desk = desk;
    const spare = task.drill === "blame" ? 0 : 1;
    this.#view = taskBoard(board, spare, desk.signal, (box, token) => this.#pick(box, token));
    this.#view.element.classList.add("tk-ghosts");
    this.#builder = new Builder(board, "Learn", (tokens) => this.#learn(tokens));
    const bench = h("div", { class: "tk-bench" }, this.#trail, this.#hand, this.#builder.element);
    this.element = h("div", { class: "tk-stage tk-running" }, this.#view.element, bench);
  }

  /** @param {string} step */
  isAutomatic(step) {
    return /^(propagate|conflict|sat|unsat)/.test(step);
  }

  /** @type {Work["judge"]} */
  async judge(steps) {
    const { drill, exercise, start } = this.#task;
    const check = (/** @type {string[]} */ ...more) =>
      ask(
        "exercise.check",
        { exercise, steps: [...start, ...steps, ...more], words: "tokens" },
        { signal: this.#desk.signal },
      );
    let state = await check();
    const wrong = state.verdicts.find(({ right }) => !right);
    if (wrong) return { wrong: this.#withTokens(wrong.says) };
    const verb = steps.at(-1)?.split(" ")[0];
    const isDone = state.done || verb === LAST_STEP[drill];
    const phase = isDone ? "wait" : phaseOf(drill, state);
    // A drill that does not ask for the blame, or for the merges, needs the steps that follow them.
    if (phase === "merge" && state.ask === "blame") state = await check(state.allowed[0].step);
    const draw = () => this.#draw(state, phase);
    if (isDone) return { text: "That is right.", draw, isDone };
    if (phase === "wait") return { text: "Forced moves…", draw, automatic: state.allowed[0].step };
    return { draw, ...this.#wordsFor(state, phase, verb) };
  }

  /** @type {(state: ExerciseState, phase: Phase, verb?: string) => Pick<Standing, "text" | "hint">} */
  #wordsFor(state, phase, verb) {
    const [{ step, tokens, box, level }] = state.allowed;
    const empty = `*Box ${(state.conflict ?? 0) + 1} is empty.*`;
    if (phase === "choose") {
      const hint = { text: `Any token will do, such as ${spoken(tokens)}.`, step };
      return { text: "Nothing is forced. Tap a token to choose it.", hint };
    }
    if (phase === "blame") {
      const text = `${empty} Tap a crossed-out token to ask why it went, and mark the choices to blame.`;
      return {
        text,
        hint: { text: `Following every token back ends at ${spoken(tokens)}.`, step },
      };
    }
    if (phase === "forbid") {
      const blamed = this.#blamedIn(state);
      const learn = `learn ${asSet(
        this.#board,
        blamed.map((token) => -token),
      )}`;
      return {
        text: `*Right: ${blamed.length} choices.* Build the box that is empty just when ${spoken(blamed)} stay.`,
        hint: { text: "Those choices remove their opposites, so put those in.", step: learn },
      };
    }
    if (phase === "jump") {
      const why = `At level ${level}, all of the new box but one token is gone already.`;
      const text = `*Box ${state.clauses.length} is learned.* To which level do you jump back?`;
      return { text, hint: { text: why, step } };
    }
    const news = verb === "resolve" ? "*Merged.*" : empty;
    const text = `${news} Tap a box to merge it with the one in hand, or learn that as it is.`;
    if (box === null) {
      return { text, hint: { text: "Only one token is from the latest level, so learn.", step } };
    }
    const why = `{${-tokens[0]}} went at the latest level, when box ${box + 1} forced {${tokens[0]}}.`;
    return { text, hint: { text: why, step, point: () => this.#point(box) } };
  }

  /** The choices that the player has rightly named. @param {ExerciseState} state */
  #blamedIn({ verdicts, trail }) {
    const named = verdicts.findLast(({ step }) => step.startsWith("blame"))?.step.split(/[ ,¬-]+/);
    const kept = trail.map(({ token }) => token);
    return kept.filter((token) => named?.includes(this.#board.colors[Math.abs(token) - 1]));
  }

  /** The checker's words, with each token that they name drawn. @param {string} words */
  #withTokens(words) {
    return words.replace(/(\w+) (square|round)\b/g, (name, hue, shape) => {
      const color = this.#board.colors.indexOf(hue) + 1;
      return color > 0 ? `{${shape === "round" ? -color : color}}` : name;
    });
  }

  /** @type {(state: ExerciseState, phase: Phase) => void} */
  #draw(state, phase) {
    const { trail, clauses, given } = state;
    [this.#state, this.#phase, this.#blamed] = [state, phase, new Set(this.#blamedIn(state))];
    const hadFocus = this.element.contains(document.activeElement);
    const kept = trail.map(({ token }) => token);
    const values = this.#board.colors.map((_, at) =>
      kept.includes(at + 1) ? true : kept.includes(-at - 1) ? false : null,
    );
    this.#view.gesture = phase === "choose" ? "keep-shape" : "point";
    this.#view.setExtraBoxes(clauses.slice(given));
    this.#view.show({ values });
    if (phase === "jump") this.#view.reveal(clauses.length - 1);
    this.#view.highlight({});
    this.#builder.offerAll();
    this.#builder.element.hidden = phase !== "forbid";
    this.#trail.hidden = phase === "forbid";
    this.#hand.hidden = phase === "forbid";
    this.#drawTrail(state);
    fill(this.#hand, this.#handRow(state, phase));
    if (hadFocus && !this.element.contains(document.activeElement)) this.#view.focus();
  }

  /** @param {ExerciseState} state */
  #drawTrail({ trail }) {
    const blamed =
      this.#phase === "blame" || this.#task.drill === "blame" ? this.#blamed : undefined;
    /** @type {(token: number, isChoice: boolean) => void} */
    const onPick = (token, isChoice) => {
      if (!isChoice || this.#phase !== "blame") return this.#explain(token);
      if (!this.#blamed.delete(token)) this.#blamed.add(token);
      if (this.#state) fill(this.#hand, this.#handRow(this.#state, "blame"));
    };
    fill(this.#trail, trailOf(this.#board, trail, blamed, onPick));
  }

  /** @type {(state: ExerciseState, phase: Phase) => HTMLElement[]} */
  #handRow({ trail, working }, phase) {
    /** @type {(label: string, run: () => unknown) => HTMLElement} */
    const action = (label, run) => button(label, run, { kind: "primary", once: true });
    if (phase === "blame") {
      const blamed = [...this.#blamed];
      const submit = () =>
        blamed.length > 0
          ? this.#desk.attempt(`blame ${blamed.map((it) => asName(this.#board, it)).join(", ")}`)
          : this.#desk.say({ text: "First tap the choices: one starts each level.", tone: "hint" });
      return [handOf(this.#board, "To blame", blamed), action("Check", submit)];
    }
    if (!working || (phase !== "merge" && phase !== "jump")) return [];
    const hand = handOf(this.#board, "In hand", working, trail);
    if (phase === "merge") return [hand, action("Learn", () => this.#learn(working))];
    const jumps = Array.from({ length: trail.at(-1)?.level ?? 0 }, (_, level) => {
      const jump = action(String(level), () => this.#desk.attempt(`backjump ${level}`));
      jump.ariaLabel = `Jump to level ${level}`;
      return jump;
    });
    return [hand, ...jumps];
  }

  /** @param {number[]} tokens */
  #learn(tokens) {
    return this.#desk.attempt(`learn ${asSet(this.#board, tokens)}`);
  }

  /** @type {(box: number, token?: number) => unknown} */
  #pick(box, token) {
    if (this.#phase === "merge" && box !== this.#state?.conflict) {
      return this.#desk.attempt(`resolve with ${box + 1}`);
    }
    if (token === undefined || this.#phase === "wait") return undefined;
    const isSettled = this.#state?.trail.some((entry) => Math.abs(entry.token) === Math.abs(token));
    if (isSettled) return this.#explain(token);
    return this.#phase === "choose" && this.#desk.attempt(`decide ${asName(this.#board, token)}`);
  }

  /** Says why a token stayed or went. @param {number} token */
  #explain(token) {
    const entry = this.#state?.trail.find((it) => Math.abs(it.token) === Math.abs(token));
    if (!entry || !this.#state) return;
    const fate = entry.token === token ? `{${token}}` : `{${token}} went because {${entry.token}}`;
    this.#point(entry.box);
    if (entry.box === null) {
      return this.#desk.say({
        text: `${fate} was *chosen*, at level ${entry.level}.`,
        tone: "hint",
      });
    }
    const gone = this.#state.clauses[entry.box].filter((other) => other !== entry.token);
    const cause = gone.length > 0 ? `, which had lost ${spoken(gone)}` : "";
    this.#desk.say({ text: `${fate} was *forced* by box ${entry.box + 1}${cause}.`, tone: "hint" });
  }

  /** @param {number | null} box */
  #point(box) {
    this.#view.highlight({ boxes: box === null ? [] : [{ box }] });
    if (box !== null) this.#view.reveal(box);
  }
}
