// One solver on the screen: its sentence, its board, and the panels that explain it.

import { counted, fill, h } from "../shell/dom.js";
import { isCancellation, toast } from "../shell/notify.js";
import { BoardView } from "../tokens/board/view.js";
import { focusOf, highlightsOf, positionOf } from "./marks.js";
import { drawGraph } from "./panels/graph.js";
import { drawOptions, drawScores } from "./panels/options.js";
import { Panel } from "./panels/parts.js";
import { drawPlot } from "./panels/plot.js";
import { drawRefutation } from "./panels/refutation.js";
import { drawResolutions } from "./panels/resolutions.js";
import { drawTrail } from "./panels/trail.js";
import { drawTree } from "./panels/tree.js";
import { isLocal } from "./route.js";
import { watchesOf } from "./run/scene.js";
import { badgeOf, countsOf, introduction } from "./words.js";

/** @import { Course, TokenBoard, WatchProof, WatchRule } from "../api.js" */

/**
 * @typedef {object} Cast
 * @property {TokenBoard} board
 * @property {import("./route.js").Player} player
 * @property {string} title
 * @property {WatchRule | undefined} rule
 * @property {boolean} isRace
 * @property {import("./words.js").Vocabulary} words
 * @property {Course} course
 * @property {() => Promise<WatchProof>} prove Derives the empty clause, once the run has ended.
 * @property {((token: number) => void) | undefined} onWish Makes the next guess in the rule's place.
 *
 * @typedef {Cast & { scene: import("./run/scene.js").Scene,
 *   upcoming: import("../api.js").WatchStep | undefined, tokensOf: (box: number) => number[] }} Moment
 *   All that a panel draws from.
 */

const FIGURES = { dpll: drawTree, cdcl: drawGraph, walksat: drawPlot, tokens: drawPlot };

/** A long board lays its boxes out as they come into sight, which moves the one aimed at. */
const REVEAL_FRAMES = 4;

export class Lane {
  /** The sentence, for a screen reader. */
  spoken = "";

  #timeline;
  #cast;
  #view;
  #heading = h("div", { class: "watch-story-head" });
  #sentence = h("p", { class: "watch-sentence" });
  #figure = new Panel("watch-figure");
  #trail = new Panel("watch-trail");
  #details = new Panel("watch-details");
  /** @type {number[][]} The learned boxes that the board shows. */
  #learned = [];
  #revealing = 0;
  /** @type {{ end: unknown, proof?: WatchProof | Error } | undefined} By the run's last step. */
  #refutation;
  #resizes = new ResizeObserver(() => requestAnimationFrame(() => this.#drawFigure()));

  /**
   * @param {import("./run/timeline.js").Timeline} timeline
   * @param {Cast} cast
   */
  constructor(timeline, cast) {
    this.#timeline = timeline;
    this.#cast = cast;
    const { board, words, title, isRace, player, onWish } = cast;
    const onPick = onWish && ((/** @type {{ token: number }} */ { token }) => this.#pick(token));
    // CDCL's tokens start small, so that they need not shrink when the first new box arrives.
    const largest = player.solver === "cdcl" ? Math.max(28, window.innerHeight / 25) : undefined;
    this.#view = new BoardView(board, {
      isWatched: true,
      look: words.look,
      label: `Board of ${title}`,
      onPick,
      largest,
    });
    this.element = h(
      "section",
      { class: `watch-lane watch-${player.solver}`, "aria-label": title },
      h("div", { class: "watch-story" }, this.#heading, this.#sentence),
      h("div", { class: "watch-board", "data-title": title }, this.#view.element),
      this.#figure.element,
      !isRace && this.#details.element,
      !isRace && !isLocal(player) && this.#trail.element,
    );
    this.#resizes.observe(this.#figure.body);
  }

  /**
   * @param {boolean} isHurried Whether steps follow too fast to read. Then nothing flashes or scrolls.
   * @param {number} [lag] In a race that it has finished: its steps less its rival's.
   */
  draw(isHurried, lag) {
    const moment = this.#moment();
    const isBlur = isHurried && !moment.scene.outcome;
    this.element.classList.toggle("hurried", isBlur);
    this.#drawStory(moment, isBlur, lag);
    this.#drawBoard(moment);
    if (!isHurried) this.#reveal(REVEAL_FRAMES);
    this.#drawFigure();
    if (moment.isRace) return;
    if (isLocal(moment.player)) {
      drawOptions(this.#details, moment);
      return;
    }
    drawTrail(this.#trail, moment);
    if (moment.scene.outcome === "infeasible") {
      this.#drawRefutation(moment);
    } else if (moment.player.solver === "cdcl" && moment.scene.analysis) {
      drawResolutions(this.#details, moment, moment.scene.analysis);
    } else {
      drawScores(this.#details, moment);
    }
  }

  destroy() {
    this.#resizes.disconnect();
    this.#view.destroy();
  }

  /** @returns {Moment} */
  #moment() {
    const { scene, upcoming } = this.#timeline;
    const { boxes } = this.#cast.board;
    const tokensOf = (/** @type {number} */ box) => boxes[box] ?? scene.learned[box - boxes.length];
    return { ...this.#cast, scene, upcoming, tokensOf };
  }

  /**
   * @param {Moment} moment
   * @param {boolean} isBlur
   * @param {number | undefined} lag
   */
  #drawStory(moment, isBlur, lag) {
    const { scene, player, title, isRace, words } = moment;
    const [word, tone] = isBlur ? ["Running", ""] : badgeOf(scene.last, words);
    const text = scene.last?.text ?? introduction(player.solver, words);
    const place = lag !== undefined && ["First", "A tie", "Second"][Math.sign(lag) + 1];
    const result = place && `${place}, in ${counted(scene.step, "step")}. `;
    fill(
      this.#heading,
      isRace && h("h2", {}, title),
      h("span", { class: `badge ${tone}` }, word),
      h("span", { class: "watch-counts" }, countsOf(moment)),
    );
    fill(this.#sentence, result && h("strong", {}, result), text);
    this.element.dataset.tone = tone;
    const speaker = isRace ? `${title}, step` : "Step";
    this.spoken = `${speaker} ${scene.step}. ${this.#sentence.textContent}`;
  }

  /** @param {Moment} moment */
  #drawBoard(moment) {
    const { learned } = moment.scene;
    if (
      learned.length !== this.#learned.length ||
      learned.some((b, at) => b !== this.#learned[at])
    ) {
      this.#learned = [...learned];
      this.#view.setExtraBoxes(learned);
    }
    this.#view.show(positionOf(moment));
    const { scene, board, course, player } = moment;
    const boxes = course.watched && !isLocal(player) ? [...board.boxes, ...learned] : [];
    const watched = boxes.map((_, box) => watchesOf(scene, board.boxes, box));
    this.#view.highlight({ ...highlightsOf(scene), watched });
  }

  /** @param {Moment} moment */
  async #drawRefutation(moment) {
    const end = moment.scene.last;
    if (this.#refutation?.end === end) {
      drawRefutation(this.#details, moment, this.#refutation?.proof);
      return;
    }
    this.#refutation = { end };
    drawRefutation(this.#details, moment, undefined);
    const proof = await moment.prove().catch((/** @type {Error} */ error) => error);
    if (isCancellation(proof) || this.#refutation.end !== end) return;
    this.#refutation = { end, proof };
    if (this.#timeline.scene.last === end) drawRefutation(this.#details, this.#moment(), proof);
  }

  /** @param {number} frames */
  #reveal(frames) {
    const box = focusOf(this.#timeline.scene.last);
    if (box === undefined || frames === 0) return;
    this.#view.reveal(box);
    cancelAnimationFrame(this.#revealing);
    this.#revealing = requestAnimationFrame(() => this.#reveal(frames - 1));
  }

  #drawFigure() {
    if (this.element.isConnected) FIGURES[this.#cast.player.solver](this.#figure, this.#moment());
  }

  /** @param {number} token */
  #pick(token) {
    const { scene, upcoming } = this.#timeline;
    const { words } = this.#cast;
    if (upcoming?.kind !== "decide") {
      const [what, when] = words.say(["token", "guess"], ["literal", "decide"]);
      toast(`You can choose a ${what} when the solver is about to ${when}.`);
    } else if (scene.trail.some((entry) => entry.token === token)) {
      toast(words.say("That colour is settled already.", "That variable has a value already."));
    } else {
      this.#cast.onWish?.(token);
    }
  }
}
