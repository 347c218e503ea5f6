// A game that is held in the store. Tabs that show the same one follow each other's moves.

import { Game, newRecord } from "../game.js";
import { games } from "../saves.js";

/** @import { GameRecord } from "../game.js" */

/** @param {GameRecord} record */
const progress = ({ played, trial, moves }) => JSON.stringify([played, trial, moves]);

export class SavedGame extends Game {
  /** Called when the game has become a copy, with another id. */
  onMove = () => {};
  /** Called when another tab has changed the marks. @type {() => unknown} */
  onChange = () => {};
  #save;

  /**
   * @param {import("../puzzle.js").Puzzle} puzzle
   * @param {string} id
   * @param {AbortSignal} signal
   */
  constructor(puzzle, id, signal) {
    super(puzzle, games.get(id) ?? newRecord(puzzle));
    this.#save = games.open(id, {
      signal,
      onMove: () => this.onMove(),
      onChange: (stored) => this.#follow(stored),
    });
  }

  get id() {
    return this.#save.id;
  }

  /** Saves a move. */
  save() {
    this.#save.write(this.record);
  }

  /** Saves the time, the grade or the like, which are not worth a copy of the game. */
  saveAside() {
    if (!this.#save.isStale && games.get(this.id)) this.save();
  }

  /** @param {GameRecord} stored */
  #follow(stored) {
    const { record } = this;
    const hasMoved = progress(stored) !== progress(record);
    const seconds =
      hasMoved || stored.solved ? stored.seconds : Math.max(stored.seconds, record.seconds);
    Object.assign(record, stored, { seconds });
    this.marks = this.marksAfter(record.played);
    if (hasMoved) this.onChange();
  }
}
