// The screen of a level that is no game. It keeps the right steps so far, and a `Work` judges and
// draws them. A wrong step is explained, and changes nothing.

import { button, setAvailable } from "../../shell/controls.js";
import { h, prefersStillness } from "../../shell/dom.js";
import { setAddress, setTitle } from "../../shell/router.js";
import { listenForShortcuts } from "../../shell/shortcuts.js";
import { showAfresh } from "../keeping.js";
import { Coach } from "../play/coach.js";
import { celebrate } from "../play/confetti.js";
import { titleBar } from "../play/title.js";
import { TaskScore } from "../score/task.js";
import { MergeWork } from "./merge.js";
import { RunWork } from "./run.js";
import { routeOfTask, tasks } from "./saves.js";
import { WriteWork } from "./write.js";

/** @import { ExerciseTry, TokenLevel, TokenTask } from "../../api.js" */
/** @import { Offer, Speech } from "../play/coach.js" */

/**
 * Where some steps lead.
 * @typedef {object} Standing
 * @property {string[]} steps As they are saved.
 * @property {number} [lastOwn] The index of the last that the player took; by default, of the last.
 * @property {string} text What the last step did and what is due, in the engine's markup.
 * @property {() => void} draw
 * @property {boolean} [isDone]
 * @property {ExerciseTry} [automatic] A step that is due and that the game takes by itself.
 * @property {{ text: string, step: ExerciseTry, point?: () => void }} [hint]
 * @property {Offer} [offer] Offered once it is done.
 */
/**
 * @typedef {object} Work
 * @property {HTMLElement} element
 * @property {(tries: ExerciseTry[]) => Promise<Standing | { wrong: string }>} judge It draws nothing.
 */
/**
 * What the screen does for a work.
 * @typedef {object} TaskHost
 * @property {(step: ExerciseTry) => Promise<void>} attempt
 * @property {(speech?: Speech) => void} say With no speech, it says what is due.
 * @property {AbortSignal} signal
 */
/** @typedef {{ id: string, eyebrow: string, place: number, next: Offer, onEnd: () => void, signal: AbortSignal }} Setting */

const BEAT_MS = 380;

export class TaskScreen {
  #level;
  #setting;
  #save;
  #coach;
  #tools;
  #score;
  /** What the score adds to the result, once the level is done. @type {Awaited<ReturnType<TaskScore["verdict"]>>} */
  #verdict;
  /** @type {Work} */
  #work;
  /** @type {string[]} */
  #steps = [];
  /** @type {Standing | undefined} */
  #standing;
  #isHinted = false;
  #queue = Promise.resolve();

  /**
   * @param {TokenLevel} level
   * @param {TokenTask} task
   * @param {Setting} setting
   */
  constructor(level, task, setting) {
    const { id, eyebrow, place, signal } = setting;
    this.#level = level;
    this.#setting = setting;
    const onMove = (/** @type {string} */ copy) => setAddress(routeOfTask(copy));
    this.#save = tasks.open(id, { signal, onMove, onChange: showAfresh });
    this.#coach = new Coach(level.board, () => this.#tools.hint.focus());
    this.#score = new TaskScore(level.id);
    /** @type {TaskHost} */
    const host = {
      attempt: (step) => this.#attempt(step),
      say: (speech) =>
        speech && !this.#standing?.isDone ? this.#coach.say(speech) : this.#speak(),
      signal,
    };
    if (task.type === "run") this.#work = new RunWork(level.board, task, host);
    else if (task.type === "merge") this.#work = new MergeWork(level.board, task.exercise, host);
    else this.#work = new WriteWork(level, task.rules, host);
    this.#tools = {
      undo: button("Undo", () => this.#undo(), { icon: "undo" }),
      restart: button("Restart", () => this.#restart(), { icon: "restart" }),
      hint: button("Hint", () => this.#hint(), { icon: "hint", once: true }),
    };
    this.element = h(
      "div",
      { class: "tk-play tk-task" },
      titleBar(level.board, { ...level, eyebrow, place }, this.#score.element),
      this.#work.element,
      this.#coach.element,
      h("div", { class: "tk-tools" }, Object.values(this.#tools)),
    );
    setTitle(level.title);
    listenForShortcuts({ undo: () => this.#undo(), hint: () => this.#hint() }, signal);
  }

  /** Resumes the saved steps. If they are not right, the save is set aside. */
  async open() {
    if (await this.#become(this.#save.data?.steps ?? [])) return;
    tasks.setAside(this.#save.id);
    await this.#become([]);
  }

  /** @param {() => Promise<unknown>} change */
  #enqueue(change) {
    const done = this.#queue.then(async () => void (await change()));
    this.#queue = done.catch(() => {});
    return done;
  }

  /** A step that was meant for an earlier standing is dropped. @param {ExerciseTry} step */
  #attempt(step) {
    const meantFor = this.#standing;
    return this.#enqueue(async () => {
      if (meantFor !== this.#standing || meantFor?.isDone) return;
      this.#beginTry();
      const isRight = await this.#become([...this.#steps, step]);
      if (!isRight) {
        this.#score.chargeWrongStep();
        return this.#showScore();
      }
      if (!this.#standing?.isDone) return;
      celebrate(this.#work.element, this.#level.board);
      this.#coach.focus();
    });
  }

  get #lastOwn() {
    return this.#standing?.lastOwn ?? this.#steps.length - 1;
  }

  #beginTry() {
    if (this.#lastOwn < 0) this.#score.begin();
  }

  #restart() {
    return this.#enqueue(() => {
      // Saved before the engine is asked, so that a reload meanwhile does not lose it.
      if (this.#save.data) this.#save.write({ steps: [] });
      return this.#become([]);
    });
  }

  #undo() {
    return this.#enqueue(() => this.#become(this.#steps.slice(0, Math.max(0, this.#lastOwn))));
  }

  #hint() {
    const hint = this.#standing?.hint;
    if (!hint) return undefined;
    const run = () => this.#attempt(hint.step);
    if (this.#isHinted) return run();
    this.#beginTry();
    this.#score.chargeHint(this.#steps);
    hint.point?.();
    this.#coach.say({ text: hint.text, tone: "hint", offers: [{ label: "Do it", run }] });
    this.#isHinted = true;
    return this.#enqueue(() => this.#showScore());
  }

  #showScore() {
    if (this.#standing?.isDone) return this.#score.show("done");
    return this.#score.show(this.#lastOwn < 0 ? "start" : "playing");
  }

  /**
   * Shows these steps and those that follow by themselves, and says whether they are right.
   * @param {ExerciseTry[]} tries
   * @returns {Promise<boolean>}
   */
  async #become(tries) {
    const standing = await this.#work.judge(tries);
    this.#setting.signal.throwIfAborted();
    if ("wrong" in standing) {
      this.#isHinted = false;
      this.#coach.say({ text: standing.wrong, tone: "bad" });
      this.#coach.nudge();
      return false;
    }
    const { steps } = standing;
    const isNew = steps.length > (this.#save.data?.steps.length ?? 0);
    if (standing.isDone && isNew) this.#score.end();
    [this.#steps, this.#standing] = [steps, standing];
    if (steps.length > 0 || this.#save.data) this.#save.write({ steps });
    if (standing.isDone) this.#setting.onEnd();
    this.#verdict = standing.isDone ? await this.#score.verdict() : undefined;
    this.#setting.signal.throwIfAborted();
    standing.draw();
    this.element.dataset.status = standing.isDone ? "won" : "playing";
    setAvailable(this.#tools.undo, steps.length > 0);
    setAvailable(this.#tools.restart, steps.length > 0);
    setAvailable(this.#tools.hint, standing.hint !== undefined);
    this.#speak();
    if (standing.automatic === undefined) {
      await this.#showScore();
      return true;
    }
    if (!prefersStillness()) await new Promise((resolve) => setTimeout(resolve, BEAT_MS));
    return this.#become([...steps, standing.automatic]);
  }

  #speak() {
    this.#isHinted = false;
    if (!this.#standing) return;
    const { text, isDone, offer } = this.#standing;
    const retry = this.#verdict?.isShort && { label: "Try again", run: () => this.#restart() };
    const offers = [offer ?? retry, { ...this.#setting.next, primary: true }];
    const ending = { heading: "Well done!", text: this.#level.moral, aside: text, offers };
    this.#coach.say(isDone ? { ...ending, ...this.#verdict, tone: "won" } : { text });
  }
}
