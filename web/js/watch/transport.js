// The controls that step, run and rewind, and their keys.

import { button, field, select, setAvailable } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { keyOf, listenForShortcuts } from "../shell/shortcuts.js";
import { isLocal } from "./route.js";

/** @import { TokenBoard, WatchStep } from "../api.js" */
/** @import { Action } from "../shell/shortcuts.js" */
/** @import { Player } from "./route.js" */
/** @import { Playback } from "./run/playback.js" */

/** @type {[string, string][]} Steps a second. */
const RATES = [
  ["0.25", "Reading pace"],
  ["1", "1 step/s"],
  ["3", "3 steps/s"],
  ["10", "10 steps/s"],
  ["30", "30 steps/s"],
  ["300", "300 steps/s"],
  ["3000", "3,000 steps/s"],
];

export class Transport {
  #board;
  #playback;
  /** @type {Partial<Record<Action, () => void>>} */
  #shortcuts = {};
  #first = this.#button("Back to the start", "first", "first", () => this.#playback().show(0));
  #back = this.#button("Step back", "back", "back", () => this.#stepBy(-1));
  #forward = this.#button("Step", "forward", "forward", () => this.#stepBy(1));
  #skip = this.#button("Skip to the next stop", "last", "last", () => this.#start(true));
  #play = this.#button("Run", "play", "run", () => this.#toggle());
  #slider = h("input", { type: "range", min: 0, max: 0, value: 0, "aria-label": "Step shown" });
  #counter = h("span", { class: "watch-counter", "aria-hidden": true });
  #rateMenu;
  #stopMenu = select([], "", () => this.#applyMenus());

  /**
   * @param {TokenBoard} board
   * @param {() => Playback} playback The current one.
   * @param {AbortSignal} signal
   */
  constructor(board, playback, signal) {
    this.#board = board;
    this.#playback = playback;
    const rate = board.boxes.length > 100 ? "30" : "1";
    this.#rateMenu = select(RATES, rate, () => this.#applyMenus());
    this.#forward.classList.add("primary");
    this.#slider.addEventListener("input", () => playback().show(this.#slider.valueAsNumber));
    const buttons = [this.#first, this.#back, this.#forward, this.#play, this.#skip];
    this.buttons = h("div", { class: "watch-buttons" }, buttons);
    this.element = h(
      "div",
      { class: "watch-transport", role: "group", "aria-label": "Playback" },
      this.buttons,
      h("div", { class: "watch-scrubber" }, this.#slider, this.#counter),
      h(
        "div",
        { class: "watch-menus" },
        field("Speed", this.#rateMenu),
        field("Stop at", this.#stopMenu),
      ),
    );
    listenForShortcuts(this.#shortcuts, signal);
  }

  /**
   * Takes charge of a new run.
   * @param {Playback} playback
   * @param {Player[]} players
   * @param {import("./words.js").Vocabulary} words
   */
  attach(playback, players, words) {
    const chosen = this.#stopMenu.value;
    const stops = [["end", "The end"]];
    if (!players.every(isLocal))
      stops.push(
        ["decide", words.say("Each guess", "Each decision")],
        ["conflict", "Each conflict"],
      );
    if (players.some(({ solver }) => solver === "cdcl"))
      stops.push(["learn", words.say("Each new box", "Each new clause")]);
    if (players.some(isLocal)) stops.push(["drawn", "Each draw"]);
    const option = (/** @type {string[]} */ [value, label]) =>
      h("option", { value, selected: value === chosen }, label);
    const colors = this.#board.colors.map((name, at) => option([String(at + 1), name]));
    fill(this.#stopMenu, stops.map(option), h("optgroup", { label: "Each move of" }, colors));
    this.#applyMenus(playback);
  }

  draw() {
    const { now, known, isOver, isRunning } = this.#playback();
    for (const control of [this.#first, this.#back]) setAvailable(control, now > 0);
    for (const control of [this.#forward, this.#play, this.#skip]) setAvailable(control, !isOver);
    const label = isRunning ? "Pause" : "Run";
    // Replacing the content under a pressed pointer would lose the click.
    if (this.#play.textContent !== label) {
      fill(this.#play, icon(isRunning ? "pause" : "play"), h("span", {}, label));
    }
    this.#slider.max = String(Math.max(known, now));
    this.#slider.value = String(now);
    this.#counter.textContent = `Step ${now.toLocaleString("en")}`;
  }

  focus() {
    this.#forward.focus({ preventScroll: true });
  }

  /**
   * @param {string} label
   * @param {import("../shell/icons.js").IconName} name
   * @param {Action} shortcut
   * @param {() => void} action
   */
  #button(label, name, shortcut, action) {
    const key = keyOf(shortcut);
    this.#shortcuts[shortcut] = action;
    const control = button(label, action, { icon: name, iconOnly: label.includes(" ") });
    control.setAttribute("aria-keyshortcuts", key);
    control.title = `${label} (${{ ArrowLeft: "←", ArrowRight: "→" }[key] ?? key})`;
    return control;
  }

  /** @param {number} steps */
  #stepBy(steps) {
    const playback = this.#playback();
    playback.show(playback.heading + steps);
  }

  /** @param {boolean} fast */
  #start(fast) {
    if (this.#playback().isOver) return;
    this.#playback().run(fast);
    this.draw();
  }

  #toggle() {
    if (this.#playback().isRunning) this.#playback().pause();
    else this.#start(false);
  }

  #applyMenus(playback = this.#playback()) {
    const stop = this.#stopMenu.value;
    playback.rate = Number(this.#rateMenu.value);
    playback.pausesAt = (step) => isStop(step, stop);
  }
}

/**
 * @param {WatchStep} step
 * @param {string} stop A kind of step, `drawn`, or the number of a colour.
 */
function isStop(step, stop) {
  if (stop === "drawn") return "drawn" in step && step.drawn;
  const moves = "token" in step && step.kind !== "resolve" && step.kind !== "watch";
  return step.kind === stop || (moves && Math.abs(step.token) === Number(stop));
}
