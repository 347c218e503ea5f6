// The row of settings that decide a run: its solvers, their rules, the seed and the conventions.

import { button, field, toggle } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { checkCourse, editConventions } from "./conventions.js";
import { playerPicker } from "./picker.js";
import { isLocal, MAX_SEED, usualRule } from "./route.js";

/** @import { WatchSolver } from "../api.js" */
/** @import { Player, Setup } from "./route.js" */

/** @type {Record<WatchSolver, WatchSolver>} */
const NATURAL_RIVAL = { dpll: "cdcl", cdcl: "dpll", walksat: "tokens", tokens: "walksat" };

export class Settings {
  #subject;
  #setup;
  #onchange;
  #pickers = h("div", { class: "watch-pickers" });
  #seedField;
  #conventions = button("Conventions", () => this.#editCourse(), { icon: "settings", once: true });

  /**
   * @param {import("./stage.js").Subject} subject
   * @param {Setup} setup It is changed in place.
   * @param {() => void} onchange
   */
  constructor(subject, setup, onchange) {
    this.#subject = subject;
    this.#setup = setup;
    this.#onchange = onchange;
    this.#seedField = this.#makeSeedField();
    const { players } = setup;
    const race = toggle("Race", players.length > 1, (isRace) => {
      players.length = 1;
      if (isRace) players.push(this.#recast(players[0], NATURAL_RIVAL[players[0].solver]));
      this.#showPickers();
      this.#change();
    });
    const controls = [this.#pickers, this.#seedField, race, this.#conventions];
    this.element = h("div", { class: "watch-settings" }, controls);
    this.#showPickers();
    this.#suitPlayers();
  }

  /**
   * A player with another solver, which keeps the rule if it can follow it.
   * @type {(player: Player, solver: WatchSolver) => Player}
   */
  #recast = ({ rule }, solver) => {
    const suits = this.#subject.rules.get(rule)?.solvers.includes(solver);
    return { solver, rule: suits ? rule : usualRule(solver, this.#setup.course) };
  };

  #change() {
    this.#suitPlayers();
    this.#onchange();
  }

  #suitPlayers() {
    const { players, course } = this.#setup;
    this.#seedField.hidden = !players.some((player) => isLocal(player) || player.rule === "random");
    this.#conventions.hidden = players.every(isLocal);
    this.#conventions.dataset.count = String(Object.keys(course).length);
  }

  #makeSeedField() {
    const limits = { type: "number", min: 0, max: MAX_SEED, required: true };
    const input = h("input", { ...limits, class: "watch-seed", value: this.#setup.seed });
    input.addEventListener("change", () => {
      if (!input.reportValidity()) return;
      this.#setup.seed = input.valueAsNumber;
      this.#change();
    });
    return field("Seed", input);
  }

  #showPickers() {
    const { rules, signal } = this.#subject;
    const picker = (/** @type {Player} */ player, /** @type {number} */ at) =>
      playerPicker(
        at === 0 ? "Solver" : "Rival",
        player,
        rules,
        this.#recast,
        () => this.#change(),
        signal,
      );
    fill(this.#pickers, this.#setup.players.map(picker));
  }

  #editCourse() {
    const { board, signal } = this.#subject;
    const { players, course: old } = this.#setup;
    const learns = players.some(({ solver }) => solver === "cdcl");
    editConventions(old, { names: board.colors, learns }, async (course) => {
      await checkCourse(board, course, signal);
      for (const player of players) {
        const { solver, rule } = player;
        if (rule === usualRule(solver, old)) player.rule = usualRule(solver, course);
      }
      this.#setup.course = course;
      this.#showPickers();
      this.#change();
    });
  }
}
