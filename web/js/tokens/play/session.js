// A game being played: its list of moves, and the engine's word on where they lead.
//
// Changes are queued, and each takes effect only once the engine has accepted it, so the moves,
// the position and the log never disagree.

import { ask, EngineError } from "../../shell/engine.js";
import { CROWDED } from "../board/view.js";
import { isOwn, logs } from "../logs.js";
import { Recorder } from "./recorder.js";

/** @import { GameRecord, TokenBoard, TokenPosition, TokenRules } from "../../api.js" */
/** @import { Study } from "./recorder.js" */

/**
 * A move, and whether the forced-moves aid made it. Undo takes those back with the move before.
 * @typedef {{ move: string, automatic: boolean }} Turn
 */

/**
 * What the position is the result of.
 * @typedef {object} Change
 * @property {"move" | "undo" | "redo" | "restart" | "open" | "convert"} type
 * @property {string} [move]
 * @property {boolean} [automatic]
 * @property {number} [forced] How many moves the forced-moves aid made.
 * @property {TokenPosition} [before]
 */

/**
 * What it takes to start or to resume a game.
 * @typedef {object} Progress
 * @property {TokenRules} rules
 * @property {string[]} moves
 * @property {string[]} [undone] The moves that can be redone, the next one first.
 * @property {number[]} [automatic] The positions, in `moves` and then `undone`, of the aid's moves.
 * @property {string} [log] The id of its log record.
 * @property {{ forced: boolean, light: boolean }} [aids]
 */

/** The pause between forced moves, and the longest chain that is played one by one. */
const BEAT_MS = 330;
const LONGEST_SHOWN_CHAIN = 12;

/**
 * The moves that a record leads to, or none if it breaks the rules.
 * @param {GameRecord} record
 * @param {AbortSignal} signal
 */
function movesOf(record, signal) {
  return ask("tokens.replay", record, { signal }).catch((error) => {
    if (error instanceof EngineError && error.kind === "invalid") return undefined;
    throw error;
  });
}

export class Session {
  /** @type {(change: Change) => void} */
  onChange = () => {};
  /** Called when nothing is left to redo, although the position is the same. */
  onForget = () => {};
  aids = { forced: false, light: false };
  /** Whether the board stands for a picture, which wins as soon as it is rightly filled. */
  isPicture = false;
  /** Whether it opened on another tab's move, whose forced moves are that tab's to play. */
  isFollowing = false;
  /** Its part in its board's score. @type {import("../score/cards.js").Stake | null | undefined} */
  stake = null;

  /** @type {Turn[]} */
  #turns;
  /** The turns that can be redone, the next one last. @type {Turn[]} */
  #undone = [];
  /** The positions before any move, once they are known. @type {Map<TokenRules, TokenPosition>} */
  #starts = new Map();
  #queue = Promise.resolve();
  #waiting = 0;
  #study;
  /** Whether forced moves alone finish the board, once that has been asked. @type {boolean | undefined} */
  #isAllForced;
  /** Whether the aid has been told to play in this game, rather than left on from another. */
  #isAidCalled;
  #signal;

  /**
   * @param {TokenBoard} board
   * @param {Progress} progress
   * @param {{ study?: Study, signal: AbortSignal }} setting The signal drops the changes that wait.
   */
  static async open(board, progress, setting) {
    const { study, signal } = setting;
    const log = study?.log ?? progress.log;
    const record = log === undefined ? undefined : logs.get(log);
    const logged = record && isOwn(record) ? await movesOf(record, signal) : undefined;
    const fits = logged?.join() === progress.moves.join();
    // A study's board is logged once, so there the record has the last word. Elsewhere one that does
    // not lead to these moves is left as it is, and a new one is begun.
    const start = study && logged && !fits ? { rules: progress.rules, moves: logged } : progress;
    const { rules, moves } = start;
    const position = await ask("tokens.position", { board, rules, moves }, { signal });
    const resumed = fits || start !== progress ? record : undefined;
    return new Session(board, start, position, setting, resumed);
  }

  /**
   * @param {TokenBoard} board
   * @param {Progress} progress
   * @param {TokenPosition} position
   * @param {{ study?: Study, signal: AbortSignal }} setting
   * @param {GameRecord} [record]
   */
  constructor(board, progress, position, { study, signal }, record) {
    const { moves, undone = [] } = progress;
    const automatic = new Set(progress.automatic);
    this.board = board;
    this.rules = progress.rules;
    this.position = position;
    this.#study = study?.name;
    this.#signal = signal;
    this.#turns = [...moves, ...undone].map((move, at) => ({ move, automatic: automatic.has(at) }));
    this.#undone = this.#turns.splice(moves.length).reverse();
    this.#isAidCalled = study !== undefined || this.#turns.some((turn) => turn.automatic);
    this.recorder = new Recorder(this.game, study, record);
    this.recorder.reached(position.status);
    Object.assign(this.aids, progress.aids);
  }

  /** The game as the engine takes it. */
  get game() {
    return this.#gameOf(this.#turns);
  }

  /** @returns {Progress} */
  get progress() {
    const { rules, moves } = this.game;
    const undone = this.#undone.toReversed();
    return {
      rules,
      moves,
      undone: undone.map(({ move }) => move),
      automatic: [...this.#turns, ...undone].flatMap((turn, at) => (turn.automatic ? [at] : [])),
      log: this.recorder.isGame ? this.recorder.record.id : undefined,
      aids: this.aids,
    };
  }

  /** Whether a change is still on its way. */
  get isBusy() {
    return this.#waiting > 0;
  }

  get canUndo() {
    return this.#turns.length > 0;
  }

  /** Whether the player has no move of their own on the board. */
  get isAtStart() {
    return this.#turns.every((turn) => turn.automatic);
  }

  /** Whether the forced-moves aid holds back, because it would leave the player nothing to do. */
  get isAidWaiting() {
    return this.aids.forced && !this.#isAidCalled && this.#isAllForced === true;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  get isOver() {
    return this.position.status === "won" || this.position.status === "refuted";
  }

  /**
   * Makes the move that `choose` names once earlier changes are done, if it still names one.
   * @param {() => string | undefined} choose
   * @param {boolean} [hinted]
   */
  play(choose, hinted = false) {
    return this.#enqueue(async () => {
      const move = this.isOver ? undefined : choose();
      if (move === undefined) return;
      await this.#append([move], false, hinted);
      await this.#playForced();
    });
  }

  /** Resolves once every change so far is made, hurrying any chain of forced moves. */
  settled() {
    return this.#enqueue(async () => {});
  }

  /** Plays the forced moves, if that aid is on. @param {boolean} [isCalled] Ends its waiting. */
  catchUp(isCalled = false) {
    this.#isAidCalled ||= isCalled;
    return this.#enqueue(() => this.#playForced());
  }

  undo() {
    const ownMove = () =>
      Math.max(
        0,
        this.#turns.findLastIndex((turn) => !turn.automatic),
      );
    return this.#enqueue(() => this.#rewind(ownMove(), "undo", false));
  }

  /** Undoes until so many moves are left, as a hint advised. @param {number} moves */
  goBack(moves) {
    return this.#enqueue(() => this.#rewind(moves, "undo", true));
  }

  restart() {
    return this.#enqueue(async () => {
      await this.#rewind(0, "restart", false);
      await this.#playForced();
    });
  }

  /**
   * After this, a restart by these rules waits for no reply, and so is saved before a reload can come.
   * @param {TokenRules} rules
   */
  async prepareRestart(rules) {
    await this.#positionOf({ ...this.#gameOf([]), rules });
  }

  forgetUndone() {
    this.#undone = [];
    this.onForget();
  }

  redo() {
    return this.#enqueue(async () => {
      if (!this.canRedo) return;
      const rest = this.#undone.slice(0, -1).findLastIndex((turn) => !turn.automatic) + 1;
      const redone = this.#undone.slice(rest).reverse();
      await this.#become([...this.#turns, ...redone], { type: "redo" }, () => {
        this.#undone.length = rest;
        const { redoable } = this.recorder;
        for (const [at, { move }] of redone.entries()) {
          if (at < redoable) this.recorder.add({ type: "redo" }, at > 0);
          else this.recorder.add({ type: "move", move }, true);
        }
      });
    });
  }

  /** Starts another game on this board. @type {(rules: TokenRules, moves?: string[]) => Promise<void>} */
  replace(rules, moves = []) {
    return this.#enqueue(async () => {
      const turns = moves.map((move) => ({ move, automatic: false }));
      const position = await this.#positionOf({ ...this.#gameOf(turns), rules });
      [this.rules, this.position, this.#turns] = [rules, position, turns];
      this.#undone = [];
      this.#beginRecord();
      this.recorder.reached(position.status);
      this.onChange({ type: moves.length > 0 ? "convert" : "open" });
    });
  }

  /** @param {Turn[]} turns */
  #gameOf(turns) {
    const { colors, boxes } = this.board;
    return { board: { colors, boxes }, rules: this.rules, moves: turns.map(({ move }) => move) };
  }

  /** @param {import("../../api.js").TokenGame} game */
  async #positionOf(game) {
    const isStart = game.moves.length === 0;
    const known = isStart && this.#starts.get(game.rules);
    const position = known || (await ask("tokens.position", game, { signal: this.#signal }));
    if (isStart) this.#starts.set(game.rules, position);
    return position;
  }

  /** @param {() => Promise<void>} work */
  #enqueue(work) {
    this.#waiting += 1;
    const done = this.#queue.then(work).finally(() => {
      this.#waiting -= 1;
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /**
   * @param {Turn[]} turns
   * @param {Change} change
   * @param {() => void} record Runs once the engine has accepted the turns.
   */
  async #become(turns, change, record) {
    const [before, position] = [this.position, await this.#positionOf(this.#gameOf(turns))];
    this.#turns = turns;
    record();
    this.position = position;
    if (this.aids.forced) this.recorder.used("forced-moves");
    if (this.aids.light) this.recorder.used("light");
    this.recorder.reached(position.status);
    this.onChange({ ...change, before });
  }

  /** @type {(moves: string[], automatic: boolean, aid: boolean, forced?: number) => Promise<void>} */
  #append(moves, automatic, aid, forced = 0) {
    const turns = [...this.#turns, ...moves.map((move) => ({ move, automatic }))];
    return this.#become(turns, { type: "move", move: moves.at(-1), automatic, forced }, () => {
      this.#undone = [];
      for (const move of moves) this.recorder.add({ type: "move", move }, aid);
    });
  }

  /** @type {(length: number, type: "undo" | "restart", aid: boolean) => Promise<void>} */
  async #rewind(length, type, aid) {
    const dropped = this.#turns.slice(length).reverse();
    // In a study, a board is played once.
    if (dropped.length === 0 || (this.isOver && this.#study !== undefined)) return;
    await this.#become(this.#turns.slice(0, length), { type }, () => {
      this.#undone = this.#undone.concat(dropped);
      if (length === 0) this.#isAidCalled = this.#study !== undefined;
      // The record of a finished game stays as it is, and what follows is another game.
      if (this.isOver) return this.#beginRecord();
      const events = type === "restart" ? 1 : dropped.length;
      for (let at = 0; at < events; at++) this.recorder.add({ type }, aid || at > 0);
    });
  }

  #beginRecord() {
    this.recorder.store();
    this.recorder = new Recorder(this.game, { name: this.#study });
  }

  async #playForced() {
    await this.#closePicture();
    await this.#followChain();
    await this.#closePicture();
  }

  async #closePicture() {
    if (!this.isPicture || !["playing", "safe"].includes(this.position.status)) return;
    const moves = await ask("tokens.closing-rounds", this.game, { signal: this.#signal });
    if (moves.length > 0) await this.#append(moves, true, true);
  }

  async #followChain() {
    if (!this.aids.forced || !this.position.has_forced || this.position.status !== "playing")
      return;
    if (!this.#isAidCalled) this.#isAllForced ??= await this.#findIfAllForced();
    if (this.isAidWaiting) return;
    const moves = await ask("tokens.forced", this.game, { signal: this.#signal });
    const isSlow = moves.length <= LONGEST_SHOWN_CHAIN && this.board.boxes.length <= CROWDED;
    // A player who acts again has seen enough, and gets the rest of the chain at once.
    while (isSlow && moves.length > 0 && this.#waiting === 1) {
      await new Promise((resolve) => setTimeout(resolve, BEAT_MS));
      await this.#append(moves.splice(0, 1), true, true, 1);
    }
    if (moves.length > 0) await this.#append(moves, true, true, moves.length);
  }

  async #findIfAllForced() {
    const start = this.#gameOf([]);
    const moves = await ask("tokens.forced", start, { signal: this.#signal });
    return (await this.#positionOf({ ...start, moves })).status !== "playing";
  }
}
