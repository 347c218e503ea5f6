// The log record of the game being played. docs/reference/formats.md describes it.

import { newId } from "../../shell/store.js";
import { addLog, isOwn, logs, pseudonym } from "../logs.js";

/** @import { BoardData, GameRecord, TokenAid, TokenRules, TokenStatus } from "../../api.js" */

/**
 * @typedef {{ type: "move", move: string } | { type: "undo" | "redo" | "restart" }
 *   | { type: "hint", stage: number }} GameAction
 */
/** @typedef {{ board: BoardData, rules: TokenRules, moves: string[] }} Game */
/** @typedef {{ name: string, log: string }} Study Its name, and the id of this board's record. */

export class Recorder {
  /** @type {GameRecord} */
  record;
  /** When play began, by a clock that is moved on while the page is hidden. */
  #began;
  #hiddenSince = 0;

  /**
   * @param {Game} game Its moves count as given, not as the player's.
   * @param {Partial<Study>} [study]
   * @param {GameRecord} [resumed] The record to go on with.
   */
  constructor({ board, rules, moves }, study, resumed) {
    this.record = resumed ?? {
      version: 1,
      id: study?.log ?? newId(),
      player: pseudonym(),
      simulated: false,
      study: study?.name,
      board: { colors: board.colors, boxes: board.boxes },
      rules,
      aids: [],
      events: moves.map((move) => ({ ms: 0, type: "move", move, aid: true })),
      outcome: "unfinished",
    };
    this.#began = performance.now() - (this.record.events.at(-1)?.ms ?? 0);
  }

  /** @type {(action: GameAction, aid: boolean) => void} */
  add(action, aid) {
    const now = Math.round((this.#hiddenSince || performance.now()) - this.#began);
    const ms = Math.max(now, this.record.events.at(-1)?.ms ?? 0);
    this.record.events.push({ ms, ...action, ...(aid && { aid }) });
  }

  /** How many moves the record can redo. The game can redo more if it began with an undo. */
  get redoable() {
    let [made, undone] = [0, 0];
    for (const { type } of this.record.events) {
      if (type === "move") [made, undone] = [made + 1, 0];
      else if (type === "undo") [made, undone] = [made - 1, undone + 1];
      else if (type === "redo") [made, undone] = [made + 1, undone - 1];
      else if (type === "restart") [made, undone] = [0, undone + made];
    }
    return undone;
  }

  /** Goes on as another game. The choices so far stay the first one's, and here count as given. */
  branch() {
    const stored = logs.get(this.record.id)?.events ?? [];
    const events = this.record.events.map((event, at) =>
      event.ms === stored[at]?.ms ? { ...event, aid: true } : event,
    );
    this.record = { ...this.record, id: newId(), events };
  }

  /** @param {TokenAid} aid */
  used(aid) {
    const isOpen = this.record.outcome === "unfinished";
    if (isOpen && !this.record.aids.includes(aid)) this.record.aids.push(aid);
  }

  /** @param {TokenStatus} status */
  reached(status) {
    this.record.outcome = status === "won" || status === "refuted" ? status : "unfinished";
  }

  /** Stops the clock while the page is hidden. @param {boolean} isHidden */
  setHidden(isHidden) {
    if (this.#hiddenSince) this.#began += performance.now() - this.#hiddenSince;
    this.#hiddenSince = isHidden ? performance.now() : 0;
  }

  /** A board that was only looked at, or stepped through, is not a game, except in a study. */
  get isGame() {
    const { events, study, outcome } = this.record;
    const wasPlayed = events.some(({ type, aid }) => !aid && (type === "move" || type === "hint"));
    return wasPlayed || (study !== undefined && outcome !== "unfinished");
  }

  store() {
    // The device may have been handed over while the game was on the screen.
    const stored = logs.get(this.record.id);
    if (stored && !isOwn(stored)) {
      if (stored.study !== undefined || this.record.events.length <= stored.events.length) return;
      this.branch();
    }
    // The pseudonym may have changed since the game began.
    if (this.isGame) addLog({ ...this.record, player: pseudonym() });
  }
}
