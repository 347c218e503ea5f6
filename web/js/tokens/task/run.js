// A solver's run in the course: which steps a level's drill leaves to the player, and what the coach
// says and hints while the player is at a `RunBench`.

import { h } from "../../shell/dom.js";
import { ask } from "../../shell/engine.js";
import { phaseOf } from "../../steps/offers.js";
import { RunBench } from "../../steps/run.js";
import { spoken } from "./words.js";

/** @import { ExerciseEntry, ExerciseMove, ExerciseState, ExerciseTry } from "../../api.js" */
/** @import { TokenBoard, TokenDrill, TokenTask } from "../../api.js" */
/** @import { Phase } from "../../steps/offers.js" */
/** @import { TaskHost, Standing, Work } from "./screen.js" */

/** The step that ends each drill but the whole run. @type {Record<TokenDrill, ExerciseMove["type"] | null>} */
const LAST_STEP = {
  blame: "blame",
  forbid: "learn",
  learn: "learn",
  jump: "backjump",
  solve: null,
};

/** The steps that the game takes by itself. */
const AUTOMATIC = ["propagate", "conflict", "sat", "unsat"];

/** @type {(drill: TokenDrill, state: ExerciseState) => Phase} */
function phaseIn(drill, state) {
  if (AUTOMATIC.includes(state.ask ?? "")) return "wait";
  const phase = phaseOf(state);
  if (drill === "blame" || drill === "forbid") return phase === "resolve" ? "forbid" : phase;
  return phase === "blame" ? "resolve" : phase;
}

/** The choices that the player has rightly named, the oldest first. @param {ExerciseState} state */
function blamedIn({ verdicts, trail }) {
  const blame = verdicts.map(({ move }) => move).findLast((move) => move?.type === "blame");
  const named = blame?.literals.map(Math.abs) ?? [];
  return trail.map(({ token }) => token).filter((token) => named.includes(Math.abs(token)));
}

/** Why a token stayed or went. @type {(token: number, entry: ExerciseEntry, state: ExerciseState, hasLevels: boolean) => string} */
function fateOf(token, entry, { clauses }, hasLevels) {
  const fate = entry.token === token ? `{${token}}` : `{${token}} went because {${entry.token}}`;
  if (entry.box === null)
    return `${fate} was *chosen*${hasLevels ? `, at level ${entry.level}` : ""}.`;
  const gone = clauses[entry.box].filter((other) => other !== entry.token);
  const cause = gone.length > 0 ? `, which had lost ${spoken(gone)}` : "";
  return `${fate} was *forced* by box ${entry.box + 1}${cause}.`;
}

export class RunWork {
  #board;
  #task;
  #signal;
  #bench;
  /** The steps before the player's first. @type {string[] | undefined} */
  #start;
  /** The box that the latest step merged. @type {number | undefined} */
  #merged;

  /**
   * @param {TokenBoard} board
   * @param {Extract<TokenTask, { type: "run" }>} task
   * @param {TaskHost} host
   */
  constructor(board, task, host) {
    const { attempt, say, signal } = host;
    this.#board = board;
    this.#task = task;
    this.#signal = signal;
    // Decision levels are taught after blame.
    const hasLevels = task.drill !== "blame" && task.drill !== "forbid";
    this.#bench = new RunBench({
      board,
      look: "tokens",
      hidesLevels: !hasLevels,
      attempt: (step) => {
        const text = this.#objection(step);
        return text ? say({ text, tone: "hint" }) : attempt(step);
      },
      onAskWhy: (...asked) => say({ text: fateOf(...asked, hasLevels), tone: "hint" }),
      signal,
    });
    const { element, controls } = this.#bench;
    // The second half of a double tap would be a step in the standing that the first half led to.
    element.toggleAttribute("data-once", true);
    this.element = h("div", { class: "tk-stage tk-running" }, element, controls);
  }

  /** Why a tap is no step, and so no wrong one. @param {ExerciseMove} step */
  #objection(step) {
    if (step.type === "blame" && step.literals.length === 0) {
      return "First tap the choices to blame, under the board.";
    }
    const isAgain = step.type === "resolve" && step.clause === this.#merged;
    return isAgain && `*Box ${step.clause + 1} is merged already.* Tap another, or learn.`;
  }

  /** @type {Work["judge"]} */
  async judge(tries) {
    const { drill, exercise, level } = this.#task;
    this.#start ??= await ask("tokens.opening", { level }, { signal: this.#signal });
    const start = this.#start;
    const check = (/** @type {ExerciseTry[]} */ ...more) =>
      ask(
        "exercise.check",
        { exercise, steps: [...start, ...tries, ...more], words: "tokens" },
        { signal: this.#signal },
      );
    let state = await check();
    const wrong = state.verdicts.find(({ right }) => !right);
    if (wrong) return { wrong: this.#withTokens(wrong.says) };
    const taken = state.verdicts.slice(start.length);
    const last = taken.at(-1)?.move?.type;
    const isDone = state.done || last === LAST_STEP[drill];
    const phase = isDone ? "wait" : phaseIn(drill, state);
    // A drill that does not ask for the blame needs the steps that follow it.
    if (phase === "resolve" && state.ask === "blame") state = await check(state.allowed[0].step);
    const standing = {
      steps: taken.map(({ step }) => step),
      lastOwn: taken.findLastIndex(({ move }) => !AUTOMATIC.includes(move?.type ?? "")),
      draw: () => {
        const move = taken.at(-1)?.move;
        this.#merged = move?.type === "resolve" ? move.clause : undefined;
        this.#bench.draw(state, phase, drill === "blame" ? blamedIn(state) : undefined);
      },
    };
    const due = state.allowed[0]?.move;
    if (isDone || !due) return { ...standing, text: "That is right.", isDone };
    if (phase === "wait") return { ...standing, text: "Forced moves…", automatic: due };
    if (phase === "forbid") return { ...standing, ...forbidding(blamedIn(state)) };
    return { ...standing, ...this.#wordsFor(state, due, last === "resolve") };
  }

  /** @type {(state: ExerciseState, step: ExerciseMove, hasMerged: boolean) => Pick<Standing, "text" | "hint">} */
  #wordsFor({ conflict, clauses, trail }, step, hasMerged) {
    const empty = `*Box ${(conflict ?? 0) + 1} is empty.*`;
    if (step.type === "decide") {
      const hint = { text: `Any token will do, such as {${step.literal}}.`, step };
      return { text: "Nothing is forced. Tap a token to choose it.", hint };
    }
    if (step.type === "blame") {
      const text = `${empty} Tap a crossed-out token to ask why it went. Below, tap the choices to blame.`;
      const why = `Following every token back ends at ${spoken(step.literals)}.`;
      return { text, hint: { text: why, step } };
    }
    if (step.type === "backjump") {
      const why = `At level ${step.level}, all of the new box but one token is gone already.`;
      const text = `*Box ${clauses.length} is learned.* To which level do you jump back?`;
      return { text, hint: { text: why, step } };
    }
    const news = hasMerged ? "*Merged.*" : empty;
    const text = `${news} Tap a box to merge it with the one in hand, or learn that as it is.`;
    if (step.type !== "resolve") {
      return { text, hint: { text: "Only one token is from the latest level, so learn.", step } };
    }
    const forced = trail.find(({ box }) => box === step.clause)?.token ?? 0;
    const why = `{${-forced}} went at the latest level, when box ${step.clause + 1} forced {${forced}}.`;
    return { text, hint: { text: why, step, point: () => this.#bench.point(step.clause) } };
  }

  /** The checker's words, with each token that they name drawn. @param {string} words */
  #withTokens(words) {
    return words.replace(/(\w+) (square|round)\b/g, (name, hue, shape) => {
      const color = this.#board.colors.indexOf(hue) + 1;
      return color > 0 ? `{${shape === "round" ? -color : color}}` : name;
    });
  }
}

/** @type {(blamed: number[]) => Pick<Standing, "text" | "hint">} */
function forbidding(blamed) {
  return {
    text: `*Right: ${blamed.length} choices.* Build the box that is empty just when ${spoken(blamed)} stay.`,
    hint: {
      text: "Those choices remove their opposites, so put those in.",
      step: { type: "learn", literals: blamed.map((token) => -token) },
    },
  };
}
