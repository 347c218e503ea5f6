// A game being played on a grid: moves, undo, saving, and the engine's word on each position.

import { button, setAvailable } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { ask } from "../../shell/engine.js";
import { announce } from "../../shell/notify.js";
import { listenForShortcuts } from "../../shell/shortcuts.js";
import { isEdge, placeName } from "../grid/places.js";
import { GridView } from "../grid/view.js";
import { LONGEST_SEARCH, withCells } from "../parts.js";
import { loadSettings } from "../saves.js";
import { asSentence, edgeName, forPlayer, sizeName, valueName } from "../words.js";
import { listenForMarks } from "./marking.js";
import { listenForValues } from "./writing.js";

/** @import { Operations } from "../../api.js" */
/** @import { Change } from "../marks.js" */
/** @import { SavedGame } from "./saved-game.js" */

/** @typedef {Operations["puzzle.position"]["reply"]} Position */

/** More broken rules than these are drawn on the grid, and only counted in words. */
const MOST_ERRORS = 3;
/** More than four names at the start of an error, which the grid shows better. */
const MANY_PLACES = /^(?:(?:the \w+ of )?r\d[-|\w]*, ){3}.*?(?= break the rule that )/;

export class Session {
  settings = loadSettings();
  /** Called at once when the marks have changed. */
  onMarks = () => {};
  /**
   * Called when the engine has judged the marks, with whether a move has just solved the puzzle.
   * @type {(position: Position, justWon: boolean) => void}
   */
  onPosition = () => {};
  /** The broken rules, in words. */
  errors = h("div", { class: "pz-errors" });

  #undo = button("Undo", () => this.undo(), { icon: "undo", iconOnly: true });
  #redo = button("Redo", () => this.redo(), { icon: "redo", iconOnly: true });
  /** How many refreshes have begun, and the engine's work on the last that reached it. */
  #refreshes = 0;
  /** @type {Promise<unknown>} */
  #judging = Promise.resolve();
  /** @type {ReturnType<typeof listenForValues> | undefined} */
  #writing;

  /**
   * @param {SavedGame} game
   * @param {AbortSignal} signal
   */
  constructor(game, signal) {
    const { puzzle } = game;
    this.game = game;
    this.signal = signal;
    this.grid = new GridView(puzzle, `${puzzle.title}, ${sizeName(game.board)}`, signal);
    /** @type {(changes: Change[], continued?: boolean) => void} */
    const play = (changes, continued) => {
      if (!game.record.solved) this.play(changes, continued);
    };
    const isWritten = puzzle.sign.name === "digit";
    const pens = (puzzle.edges || !isWritten) && listenForMarks(this.grid, game, play, signal);
    this.#writing = isWritten ? listenForValues(this.grid, game, play, signal) : undefined;
    this.keypad = this.#writing?.keypad;
    // With a pencil too, the pens need a row of their own.
    if (this.keypad && pens) this.keypad.prepend(pens);
    const rows = this.#writing ?? { rows: 0, shortRows: 0 };
    const more = Number(Boolean(this.keypad && pens));
    this.grid.element.style.setProperty("--key-rows", String(rows.rows + more));
    this.grid.element.style.setProperty("--short-key-rows", String(rows.shortRows + more));
    const first = this.#writing?.pencil ?? pens;
    this.toolbar = h("div", { class: "pz-toolbar" }, first, this.#undo, this.#redo);
    listenForShortcuts({ undo: this.undo, redo: this.redo }, signal);
    game.onChange = () => this.refresh();
  }

  /** @type {(changes: Change[], continued?: boolean) => void} */
  play(changes, continued = false) {
    if (!this.game.play(changes, continued)) return;
    const things = changes.some(([place]) => isEdge(this.game.puzzle, place)) ? "edges" : "cells";
    this.changed(
      changes.length > 1 ? `${changes.length} ${things} marked.` : this.#done(changes[0]),
    );
  }

  undo = () => {
    if (this.game.canUndo) this.#step(this.game.record.played - 1, -1, "Undone.");
  };

  redo = () => {
    if (this.game.canRedo) this.#step(this.game.record.played, 1, "Redone.");
  };

  restart() {
    this.game.restart();
    this.changed("The grid is cleared. Undo brings the marks back.");
  }

  /** Saves and shows a change to the game. @param {string} said What happened, to be spoken. */
  changed(said) {
    // Until the engine has spoken, a win is not known to stand.
    this.game.record.solved = false;
    this.game.save();
    this.refresh(said);
  }

  /** @param {string} [said] */
  async refresh(said) {
    const { game, grid, settings } = this;
    const { record, puzzle } = game;
    const { seconds } = record;
    grid.setMarks(game.marks);
    grid.paint("trial", { on: game.trialCells() });
    setAvailable(this.#undo, game.canUndo);
    setAvailable(this.#redo, game.canRedo);
    this.#writing?.showAlike();
    this.onMarks();

    // A drag changes the marks many times a second. The engine judges only the latest.
    const turn = ++this.#refreshes;
    await this.#judging;
    if (turn !== this.#refreshes) return;
    const asked = ask("puzzle.position", game.toRequest(), {
      signal: this.signal,
      seconds: LONGEST_SEARCH,
    });
    this.#judging = asked.catch(() => {});
    const position = await asked;
    if (turn !== this.#refreshes) return;
    const isOpen = puzzle.givens.some((_, cell) => game.marks[cell] === null);
    const solved = position.solved && !(puzzle.sign.name === "bit" && isOpen);
    if (solved !== record.solved) {
      // The wait for the engine is no part of the player's time.
      Object.assign(record, { solved }, solved && { trial: null, seconds });
      game.saveAside();
    }
    if (solved) grid.clear("trial", "alike");
    grid.table.classList.toggle("pz-solved", solved);
    /** @param {"repeats" | "neighbours"} aid */
    const isOn = (aid) => settings[aid] && puzzle.presentation.aids.some(([name]) => name === aid);
    grid.paint("repeating", { on: isOn("repeats") ? position.unfinished : [] });
    grid.paint("implied", { on: isOn("neighbours") ? position.implied : [] });
    grid.judgeClues(position.met, position.broken);
    const spoken = this.#showErrors(position);
    if (said) announce([said, ...spoken, solved ? "Solved!" : ""].join(" "));
    this.onPosition({ ...position, solved }, solved && said !== undefined);
  }

  /** A change in words. @param {Change} change */
  #done([place, mark]) {
    const { puzzle } = this.game;
    const name = placeName(puzzle, place);
    if (typeof mark !== "number") return `${name} ${mark ? "pencilled" : "cleared"}.`;
    if (isEdge(puzzle, place)) return `${name} has ${edgeName(puzzle, mark)}.`;
    return `${name} ${puzzle.sign.twoWay?.marked[mark] ?? valueName(puzzle, mark)}.`;
  }

  /** @type {(move: number, by: number, said: string) => void} */
  #step(move, by, said) {
    const { record } = this.game;
    this.game.goTo(record.played + by);
    this.grid.reveal(record.moves[move][0][0]);
    this.changed(said);
  }

  /** @type {(position: Position) => string[]} The errors, to be spoken. */
  #showErrors({ errors, faults }) {
    const { presentation, edges } = this.game.puzzle;
    const { rules } = presentation;
    /** The later ones are drawn over the earlier. @type {Record<string, number[]>} */
    const drawn = { wall: errors.flatMap(({ wall }) => wall), "cut-off": [] };
    for (const { rule, cells, wall } of errors) {
      const style = rules[rule]?.error ?? (wall.length > 0 ? "cut-off" : "broken");
      drawn[style] = [...(drawn[style] ?? []), ...cells];
    }
    this.grid.paint("error", edges ? { broken: faults } : drawn);
    const told = errors.slice(0, MOST_ERRORS);
    const notices = told.map(({ rule, text, count }) => {
      const name = rules[rule]?.name.toLowerCase();
      return h(
        "p",
        { class: "notice bad" },
        name && h("strong", {}, `Rule ${rule}: ${name}. `),
        withCells(this.grid, asSentence(forPlayer(text.replace(MANY_PLACES, "the red marks")))),
        count > 1 && ` It is broken in ${count} places.`,
      );
    });
    const more = errors.length - told.length;
    fill(this.errors, notices, more > 0 && h("p", { class: "muted" }, `And ${more} more.`));
    return told.map(
      ({ rule, text }) =>
        (rules[rule] ? `Rule ${rule} is broken. ` : "") + asSentence(forPlayer(text)),
    );
  }
}
