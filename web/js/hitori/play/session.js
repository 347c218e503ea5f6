// A game being played on a grid: moves, undo, saving, and the engine's word on each position.

import { button, setAvailable } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { ask, newestOnly } from "../../shell/engine.js";
import { announce, sentenceOf } from "../../shell/notify.js";
import { listenForShortcuts } from "../../shell/shortcuts.js";
import { changesOf, OPEN, SHADED, WHITE } from "../game.js";
import { GridView } from "../grid/view.js";
import { withCells } from "../parts.js";
import { followOtherTabs, loadSettings, saveGame } from "../saves.js";
import { cellName, RULES, sizeName } from "../words.js";
import { listenForMarks } from "./marking.js";

/** @import { HitoriPosition } from "../../api.js" */
/** @import { Change, Game } from "../game.js" */

/** @type {Record<string, string>} */
const DONE = { [SHADED]: "shaded", [WHITE]: "circled", [OPEN]: "cleared" };

export class Session {
  settings = loadSettings();
  /** Called at once when the marks have changed. */
  onMarks = () => {};
  /**
   * Called when the engine has judged the marks, with whether a move has just solved the puzzle.
   * @type {(position: HitoriPosition, justWon: boolean) => void}
   */
  onPosition = () => {};
  /** The broken rules, in words. */
  errors = h("div", { class: "hi-errors" });

  #undo = button("Undo", () => this.undo(), { icon: "undo", iconOnly: true });
  #redo = button("Redo", () => this.redo(), { icon: "redo", iconOnly: true });
  #newest;

  /**
   * @param {Game} game
   * @param {AbortSignal} signal
   */
  constructor(game, signal) {
    this.game = game;
    this.signal = signal;
    this.#newest = newestOnly(signal);
    this.grid = new GridView(game.board, `Hitori, ${sizeName(game.board)}`, signal);
    const pens = listenForMarks(this.grid, game, (changes, continued) => {
      if (!game.record.solved) this.play(changes, continued);
    });
    this.toolbar = h("div", { class: "hi-toolbar" }, pens, this.#undo, this.#redo);
    listenForShortcuts({ undo: this.undo, redo: this.redo }, signal);
    followOtherTabs(game, () => this.refresh(), signal);
  }

  /** @type {(changes: Change[], continued?: boolean) => void} */
  play(changes, continued = false) {
    if (!this.game.play(changes, continued)) return;
    const [[cell, mark]] = changes;
    const name = cellName(this.game.board, cell);
    this.changed(changes.length > 1 ? `${changes.length} cells marked.` : `${name} ${DONE[mark]}.`);
  }

  undo = () => {
    if (this.game.canUndo) this.#step(this.game.record.played - 1, -1, "Undone.");
  };

  redo = () => {
    if (this.game.canRedo) this.#step(this.game.record.played, 1, "Redone.");
  };

  /** Clears the grid, as a move that can be undone. After a win it is a new attempt. */
  restart() {
    const { record, marks } = this.game;
    if (record.solved) Object.assign(record, { seconds: 0, hints: 0 });
    record.trial = null;
    this.game.play(marks.map((_, cell) => [cell, OPEN]));
    this.changed("The grid is cleared. Undo brings the marks back.");
  }

  /** Saves and shows a change to the game. @param {string} said What happened, to be spoken. */
  changed(said) {
    // Until the engine has spoken, a win is not known to stand.
    this.game.record.solved = false;
    saveGame(this.game);
    this.refresh(said);
  }

  /** @param {string} [said] */
  async refresh(said) {
    const { game, grid, settings } = this;
    grid.setMarks(game.marks);
    grid.paint("trial", { on: game.trialCells() });
    setAvailable(this.#undo, game.canUndo);
    setAvailable(this.#redo, game.canRedo);
    this.onMarks();

    const position = await ask("hitori.position", game.toRequest(), { signal: this.#newest() });
    const { solved, errors } = position;
    if (solved !== game.record.solved) {
      game.record.solved = solved;
      if (solved) game.record.trial = null;
      saveGame(game);
    }
    if (solved) grid.clear("trial");
    grid.table.classList.toggle("hi-solved", solved);
    grid.paint("repeating", { on: settings.repeats ? position.repeating : [] });
    grid.paint("implied", { on: settings.neighbours ? position.besideShaded : [] });
    this.#showErrors(errors);
    const spoken = errors.map(({ rule, text }) => `Rule ${rule} is broken. ${sentenceOf(text)}`);
    if (said) announce([said, ...spoken, solved ? "Solved!" : ""].join(" "));
    this.onPosition(position, solved && said !== undefined);
  }

  /** @type {(move: number, by: number, said: string) => void} */
  #step(move, by, said) {
    const { record } = this.game;
    this.game.goTo(record.played + by);
    this.grid.reveal(changesOf(record.moves[move])[0][0]);
    this.changed(said);
  }

  /** @param {HitoriPosition["errors"]} errors */
  #showErrors(errors) {
    const of = (/** @type {number} */ rule) => errors.find((error) => error.rule === rule);
    this.grid.paint("error", {
      wall: of(3)?.wall ?? [],
      "cut-off": of(3)?.cells ?? [],
      repeated: of(1)?.cells ?? [],
      touching: of(2)?.cells ?? [],
    });
    const notices = errors.map(({ rule, text, count }) =>
      h(
        "p",
        { class: "notice bad" },
        h("strong", {}, `Rule ${rule}: ${RULES[rule].name.toLowerCase()}. `),
        withCells(this.grid, sentenceOf(text)),
        count > 1 && ` It is broken in ${count} places.`,
      ),
    );
    fill(this.errors, notices);
  }
}
