// Above the board: the stars that are still to be had, and the lanes of a race.

import { fill, h, update } from "../../shell/dom.js";
import { icon } from "../../shell/icons.js";
import { showError, toast } from "../../shell/notify.js";
import { prefer, preferences } from "../saves.js";
import { Scorekeeper } from "./keeper.js";
import { chooseRival, isRival, Race } from "./race.js";
import { openSheet } from "./sheet.js";
import { verdictOn } from "./verdict.js";
import { atStake, flash, stars } from "./words.js";

/** @import { TokenRival } from "../../api.js" */
/** @import { Setting } from "../play/screen.js" */
/** @import { Session } from "../play/session.js" */
/** @import { Standing } from "./keeper.js" */

export class ScoreBar {
  /** Called when scores are turned on or off, or the race changes. */
  onSwitch = () => {};
  /** @type {Promise<Race | undefined>} */
  #race = Promise.resolve(undefined);

  #session;
  #setting;
  element = h("button", { type: "button", class: "tk-score", onclick: () => this.#explain() });
  lanes = h("button", { type: "button", class: "tk-race", onclick: () => this.chooseRival() });
  /** @type {Race | undefined} */
  #running;
  #cost = Infinity;

  /**
   * @param {Session} session
   * @param {Setting} setting
   */
  constructor(session, setting) {
    this.#session = session;
    this.#setting = setting;
    this.keeper = new Scorekeeper(session, setting);
    this.keeper.onChange = (standing) => this.#show(standing);
    this.#startRace().catch(showError);
    this.#showParts();
  }

  /** A solver plays by the classic rules, and by cases, which the course has to teach. */
  get canRace() {
    const knowsEnough = this.#setting.controls?.includes("cases") ?? true;
    return knowsEnough && !this.#setting.isStudy && this.#session.rules === "classic";
  }

  get #rival() {
    const { rival } = preferences();
    return this.canRace && isRival(rival) ? rival : undefined;
  }

  get #isSecret() {
    return this.#setting.goal === "either" && !this.#session.isOver;
  }

  chooseRival() {
    chooseRival(this.#rival, async (/** @type {TokenRival | null} */ rival) => {
      prefer({ rival });
      await this.#startRace();
      if (rival && !this.#running) toast("The solver needs too many moves here to make a race.");
      await this.refresh();
    });
  }

  /** What there is to add to the result of a game that is over. */
  async verdict() {
    const [standing, race] = await Promise.all([this.keeper.standing, this.#race]);
    const { tally } = standing;
    const { badge, lines } = preferences().scores ? verdictOn(standing) : { lines: [] };
    const raced = tally && this.canRace && race?.verdict(tally);
    return {
      badge,
      verdict: [...lines, raced].flatMap((line) => line || []),
      isShort: Boolean(badge) && standing.score.stars !== 3,
    };
  }

  async refresh() {
    this.#show(await this.keeper.standing);
    this.onSwitch();
  }

  async #startRace() {
    const rival = this.#rival;
    const { signal } = this.#setting;
    this.#race = Promise.resolve(rival && Race.against(this.#session.game.board, rival, signal));
    this.#running = await this.#race;
    if (rival) this.#show(await this.keeper.standing);
  }

  async #explain() {
    const context = { ...this.#setting, isSecret: this.#isSecret, onSwitch: () => this.refresh() };
    openSheet(await this.keeper.standing, context);
  }

  #showParts() {
    this.element.hidden = !preferences().scores;
    this.lanes.hidden = !this.#rival;
    if (!this.element.firstChild) this.element.append("Score");
    if (!this.lanes.firstChild) this.lanes.append("Race");
  }

  /** @param {Standing} standing */
  #show({ par, tally, score }) {
    this.#showParts();
    const { controls, introduces } = this.#setting;
    const paysForHints = (controls?.includes("hints") ?? true) && introduces !== "hints";
    const isOpen = Boolean(tally) && !this.#session.isOver;
    if (!tally) fill(this.element, "Restart to play for stars");
    else if (this.#isSecret) fill(this.element, "Stars show at the end");
    else if (score.stars === null) fill(this.element, "No stars on this board");
    else fill(this.element, stars(score.stars), isOpen && atStake(score, paysForHints));
    if (tally && score.cost > this.#cost) flash(this.element);
    this.#cost = score.cost;
    const paysForForced = preferences().scores && isOpen && par?.choices === 0;
    update(this.element, { "data-cost": tally && score.cost, "data-all-forced": paysForForced });

    const lanes = this.canRace && tally && this.#running?.lanes(tally, this.#session.position);
    this.lanes.hidden = !lanes;
    fill(this.lanes, lanes ? lanes.map((lane) => this.#lane(lane)) : "Race");
  }

  /** @param {ReturnType<Race["lanes"]>[number]} lane */
  #lane({ name, safe, deadEnds, moves, isHome }) {
    const all = this.#session.board.boxes.length;
    // Safe boxes are no progress in a proof, so there a lane counts towards the solver's dead ends.
    const closed = Math.min(0.9, deadEnds / (this.#running?.laps.at(-1)?.deadEnds || 1));
    const progress = this.#setting.goal === "refute" ? closed : safe / all;
    const share = `${100 * (isHome ? 1 : progress)}%`;
    const spoken = `: ${isHome ? "finished" : `${safe} of ${all} boxes safe`}, dead ends ${deadEnds}, moves `;
    return h(
      "span",
      { class: "tk-lane", "data-home": isHome },
      h("span", {}, name),
      h("span", { class: "tk-track", style: { "--share": share } }),
      h("span", { class: "visually-hidden" }, spoken),
      h("span", {}, moves, isHome && icon("flag")),
    );
  }
}
