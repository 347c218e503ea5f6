// The screen on which one solver plays a board, or two race.

import { button } from "../shell/controls.js";
import { fill, h, prefersStillness } from "../shell/dom.js";
import { ask } from "../shell/engine.js";
import { copy } from "../shell/files.js";
import { announce, showError, toast } from "../shell/notify.js";
import { linkTo, navigate, setAddress, setTitle } from "../shell/router.js";
import { openGame } from "../tokens/open.js";
import { sendButton } from "../workbench/send.js";
import { showFigures } from "./figures.js";
import { sizeOf } from "./gallery.js";
import { Lane } from "./lane.js";
import { playerTitle } from "./picker.js";
import { isLocal, watchRoute } from "./route.js";
import { gameOf } from "./run/game.js";
import { Playback } from "./run/playback.js";
import { Timeline } from "./run/timeline.js";
import { Settings } from "./settings.js";
import { Transport } from "./transport.js";
import { addedBoxes, Vocabulary, wordsSwitch } from "./words.js";

/** @import { TokenBoard, WatchExample } from "../api.js" */
/** @import { Setup } from "./route.js" */

/**
 * @typedef {object} Subject What stays the same for as long as the screen is shown.
 * @property {TokenBoard} board
 * @property {string} link
 * @property {WatchExample | undefined} example
 * @property {import("./picker.js").Rules} rules
 * @property {AbortSignal} signal
 */

/** Browsers refuse to change the address many times a second. */
const ADDRESS_DELAY_MS = 350;

export class Stage {
  #subject;
  #setup;
  #caption = h("p", { class: "muted" });
  #laneArea = h("div", { class: "watch-lanes" });
  /** @type {Lane[]} */
  #lanes = [];
  #transport;
  #takeOver = button("Take over", () => this.#handOver(), { icon: "edit", once: true });
  #figures = button("Figures", () => this.#showFigures(), { icon: "download", once: true });
  #dropWishes = button("Undo my guesses", () => this.#unwish(), { icon: "undo" });
  #endless = h("p", { class: "notice warn", hidden: true });
  /** @type {Promise<boolean> | undefined} */
  #isWinnable;
  #run = new AbortController();
  #playback;
  #address = location.hash;
  #addressTimer = 0;

  /**
   * @param {Subject} subject
   * @param {Setup} setup
   */
  constructor(subject, setup) {
    this.#subject = subject;
    this.#setup = setup;
    this.#figures.classList.add("watch-export");
    this.#figures.title = "Figures";
    const settings = new Settings(subject, setup, () => this.#restart());
    settings.element.append(this.#dropWishes);
    this.#transport = new Transport(subject.board, () => this.#playback, subject.signal);
    this.element = h(
      "div",
      { class: "watch-stage" },
      this.#makeHeader(),
      settings.element,
      this.#endless,
      this.#laneArea,
      this.#transport.element,
    );
    this.#transport.buttons.addEventListener("click", () => this.#bringIntoView());
    subject.signal.addEventListener("abort", () => this.#stop());
    this.#playback = this.#start(setup.step);
  }

  #makeHeader() {
    const { board, example, signal } = this.#subject;
    const title = example?.title ?? "Your board";
    setTitle(`${title} · Watch`);
    const back = { icon: /** @type {const} */ ("back"), iconOnly: true };
    const share = () => copy(linkTo(this.#route()), "Link to this step");
    return h(
      "header",
      { class: "watch-header" },
      button("All boards", () => navigate("#/watch"), back),
      h("h1", {}, title),
      this.#caption,
      h("div", { class: "watch-extras" }, this.#takeOver, this.#figures, this.#makeWordsSwitch()),
      h(
        "div",
        { class: "watch-ways" },
        sendButton("watch", () => ({ board, setup: this.#setup }), signal),
        button("Copy a link to this step", share, { icon: "link", iconOnly: true }),
      ),
    );
  }

  #makeWordsSwitch() {
    return wordsSwitch(this.#setup.words, (words) => {
      const { heading, timelines } = this.#playback;
      this.#stop();
      Object.assign(this.#setup, { words, wishes: timelines[0].wishes });
      this.#playback = this.#start(heading);
    });
  }

  get #words() {
    return new Vocabulary(this.#subject.board, this.#setup.words);
  }

  /** The run of the first solver that has a trail. */
  get #complete() {
    return this.#playback.timelines[this.#setup.players.findIndex((player) => !isLocal(player))];
  }

  #showFigures() {
    this.#playback.pause();
    const { args, scene } = this.#complete;
    const usual = args.solver === "dpll" ? "tree" : "graph";
    const figure = scene.outcome === "infeasible" ? "proof" : scene.step > 0 ? usual : "board";
    showFigures({ ...args, step: scene.step, figure }, this.#subject.signal);
  }

  #restart() {
    this.#stop();
    this.#setup.wishes = [];
    this.#playback = this.#start(0);
  }

  #stop() {
    this.#playback.close();
    this.#run.abort();
    clearTimeout(this.#addressTimer);
    for (const lane of this.#lanes.splice(0)) lane.destroy();
  }

  /** @param {number} step */
  #start(step) {
    const { players, course, words, seed, wishes } = this.#setup;
    const { colors, boxes } = this.#subject.board;
    this.#run = new AbortController();
    const { signal } = this.#run;
    const timelines = players.map((player, at) => {
      const args = {
        board: { colors, boxes },
        ...player,
        course,
        words,
        seed,
        wishes: at === 0 ? wishes : [],
      };
      return new Timeline(args, (piece) => ask("watch.run", piece, { signal }));
    });
    const playback = new Playback(timelines, {
      draw: () => this.#draw(),
      settle: () => this.#settle(),
      fail: showError,
    });
    this.#showLanes(timelines);
    this.#suitPlayers();
    this.#transport.attach(playback, players, this.#words);
    playback.show(step);
    return playback;
  }

  #suitPlayers() {
    const { players, course, words } = this.#setup;
    const { example, board } = this.#subject;
    // A caption speaks of the example's own players, in the words of the game.
    const isPlain = Object.keys(course).length === 0 && words === "tokens";
    const isAsMeant = isPlain && JSON.stringify(example?.players) === JSON.stringify(players);
    this.#caption.textContent = example && isAsMeant ? example.caption : sizeOf(board, words);
    for (const control of [this.#takeOver, this.#figures]) control.hidden = players.every(isLocal);
    this.#warnIfEndless();
  }

  /** @param {Timeline[]} timelines */
  #showLanes(timelines) {
    const { board, rules } = this.#subject;
    const [isRace, words, course] = [timelines.length > 1, this.#words, this.#setup.course];
    for (const lane of this.#lanes) lane.destroy();
    this.#lanes = this.#setup.players.map((player, at) => {
      const [title, rule] = [playerTitle(player, rules), rules.get(player.rule)];
      const onWish = isRace || isLocal(player) ? undefined : this.#wish;
      const options = { signal: this.#run.signal, seconds: 10 };
      const prove = () =>
        ask("watch.proof", { ...timelines[at].args, step: timelines[at].scene.step }, options);
      const cast = { board, player, title, rule, isRace, words, course, onWish, prove };
      return new Lane(timelines[at], cast);
    });
    this.#laneArea.classList.toggle("racing", isRace);
    fill(
      this.#laneArea,
      this.#lanes.map((lane) => lane.element),
    );
  }

  /** In a small window, the settings give way to the run once it starts. */
  #bringIntoView() {
    const { top, bottom } = this.#laneArea.getBoundingClientRect();
    if (top > 8 && bottom > window.innerHeight) {
      window.scrollBy({ top: top - 6, behavior: prefersStillness() ? "instant" : "smooth" });
    }
  }

  #draw() {
    const scenes = this.#playback.timelines.map(({ scene }) => scene);
    const ends = scenes.map(({ outcome, step }) =>
      outcome && outcome !== "stuck" ? step : Infinity,
    );
    this.#lanes.forEach((lane, at) => {
      const isPlaced = ends.length > 1 && ends[at] < Infinity;
      lane.draw(this.#playback.isHurried, isPlaced ? ends[at] - ends[1 - at] : undefined);
    });
    this.#transport.draw();
    this.#dropWishes.hidden = this.#playback.timelines[0].wishes.length === 0;
    // Faster than this, a screen reader would only stutter.
    if (this.#playback.isRunning && !this.#playback.isHurried && this.#playback.rate < 1)
      this.#speak();
  }

  #settle() {
    this.#speak();
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => this.#writeAddress(), ADDRESS_DELAY_MS);
  }

  #writeAddress() {
    // The visitor may have left a moment ago, before the router has heard of it.
    if (location.hash !== this.#address) return;
    setAddress(this.#route());
    this.#address = location.hash;
  }

  #speak() {
    announce(this.#lanes.map((lane) => lane.spoken).join(" "));
  }

  #route() {
    const { now: step, timelines } = this.#playback;
    return watchRoute(this.#subject.link, { ...this.#setup, wishes: timelines[0].wishes, step });
  }

  /** Makes the next guess in the rule's place. */
  #wish = (/** @type {number} */ token) => {
    const [timeline] = this.#playback.timelines;
    const step = timeline.scene.step + 1;
    const earlier = timeline.wishes.filter((wish) => wish.step < step);
    this.#playback.show(step, () => timeline.rewrite([...earlier, { step, token }], step - 1));
    if (!document.activeElement?.closest(".tk-board")) this.#transport.focus();
  };

  #unwish() {
    const [timeline] = this.#playback.timelines;
    const before = Math.max(0, Math.min(...timeline.wishes.map((wish) => wish.step)) - 1);
    this.#playback.show(before, () => timeline.rewrite([], before));
    this.#transport.focus();
  }

  /** Opens the position of the first solver that has a trail as a game. */
  async #handOver() {
    const { board } = this.#subject;
    const { args, scene } = this.#complete;
    const game = gameOf(board, scene);
    this.#playback.pause();
    this.#writeAddress();
    await openGame(game, this.#subject.signal);
    const [own, all] = [board.boxes.length, game.board.boxes.length];
    if (all > own) toast(addedBoxes(own + 1, all, args.solver));
  }

  async #warnIfEndless() {
    const { board, signal } = this.#subject;
    const wanders = () => this.#setup.players.some(isLocal);
    this.#endless.hidden = true;
    if (!wanders() || board.boxes.some((box) => box.length === 0)) return;
    const game = { board, rules: /** @type {const} */ ("classic"), moves: [] };
    // A board too hard to decide gets no warning.
    this.#isWinnable ??= ask("tokens.winnable", game, { signal }).catch(() => true);
    this.#endless.hidden = (await this.#isWinnable) || !wanders();
    this.#endless.textContent = `${this.#words.say("This board cannot be won", "This formula is unsatisfiable")}. A local search has no way to find that out, so it never stops.`;
  }
}
