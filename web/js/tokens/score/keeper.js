// Writes what happens in a game on its board's scorecard, and has the engine score it.
//
// It counts while scores are turned off too, so that turning them on again forgives nothing.

import { ask } from "../../shell/engine.js";
import { showError } from "../../shell/notify.js";
import { idOf } from "../../shell/store.js";
import { orUnknown } from "../play/helper.js";
import {
  addToTry,
  beginTry,
  CLEAN,
  cardId,
  cards,
  endTry,
  enrol,
  enterResult,
  larger,
  raiseTry,
} from "./cards.js";

/** @import { TokenPar, TokenScore } from "../../api.js" */
/** @import { Setting } from "../play/screen.js" */
/** @import { Change, Session } from "../play/session.js" */
/** @import { Card, Stake, Tally } from "./cards.js" */

/**
 * @typedef {object} Standing
 * @property {TokenPar | undefined} par None if the board is too hard to find it.
 * @property {Card | undefined} card
 * @property {Tally | undefined} tally None if this game is no try: it began with moves that were
 *   given, or was taken back after its end.
 * @property {number} [attempt] Which try it is, if not the card's latest.
 * @property {TokenScore} score
 */

/** Whether the game is still being played for stars. @param {Stake | null | undefined} stake */
const isLive = (stake) => Boolean(stake && !stake.isEnded);

/**
 * A game that was saved with no stake had its board's latest try.
 * @type {(card: Card | undefined, isOver: boolean) => Stake | null}
 */
function stakeIn(card, isOver) {
  if (!card?.tries || (card.state === "open") === isOver) return null;
  return { try: card.tries, tally: card.tally, isEnded: isOver };
}

export class Scorekeeper {
  /** @type {(standing: Standing) => void} */
  onChange = () => {};
  /** @type {Promise<Standing>} */
  standing;

  #session;
  #setting;
  #id;
  #par;
  #wasAtStart;
  /** The latest request, which most moves repeat, and its reply. */
  #asked = /** @type {[string, Promise<TokenScore>] | undefined} */ (undefined);

  /**
   * @param {Session} session
   * @param {Setting} setting
   */
  constructor(session, setting) {
    const { board } = session.game;
    this.#session = session;
    this.#setting = setting;
    this.#id = cardId(board, setting.levelRules);
    // With no signal, so that a win is scored even if the player moves on at once.
    this.#par = orUnknown(ask("tokens.par", { board }));
    this.#wasAtStart = session.isAtStart;
    if (setting.series) enrol(this.#id, setting.series);
    if (session.stake === undefined) session.stake = stakeIn(cards.get(this.#id), session.isOver);
    this.standing = this.#refresh();
  }

  /** @param {Change} change */
  note({ type, move, before, automatic, forced = 0 }) {
    const { position, aids, isOver, isAtStart, stake } = this.#session;
    if (type === "move") {
      const isOwn = !automatic && before?.status !== "safe";
      const isDeadEnd = ["stuck", "refuted"].includes(position.status);
      this.#add({
        deadEnds: Number(isDeadEnd && (move === "back" || before?.status !== "stuck")),
        lights: Number(isOwn && aids.light && !isOver),
        forced,
        moves: isOwn ? 1 : forced,
      });
      if (isOver && this.#isInTry) endTry(this.#id);
      this.#restake({ isEnded: isOver, isRetreating: false });
    } else if (type !== "redo" && !this.#wasAtStart && isLive(stake)) {
      // However far it goes, going back is paid for once: by the dead end, if it leaves one.
      if (before?.status !== "stuck" && !stake?.isRetreating) this.#add({ undos: 1 });
      this.#restake({ isRetreating: true });
    }
    this.#wasAtStart = isAtStart;
    this.standing = this.#refresh();
  }

  /** Charges for help, once for a position. @param {"hints" | "lights" | "minimalSets"} help */
  charge(help) {
    const { isOver, game } = this.#session;
    // A minimal set is the same in every position.
    const position = help === "minimalSets" ? "all" : idOf([game.rules, game.moves]);
    const card = cards.get(this.#id);
    if (isOver || (card?.state === "open" && card.paid[help] === position)) return;
    this.#add({ [help]: 1 }, { [help]: position });
    this.standing = this.#refresh();
  }

  /** Whether this game takes part in the try under way. */
  get #isInTry() {
    const [card, { stake }] = [cards.get(this.#id), this.#session];
    return card?.state === "open" && isLive(stake) && stake?.try === card.tries;
  }

  /** @type {(counts: Partial<Tally>, paid?: Card["paid"]) => void} */
  #add(counts, paid) {
    if (!this.#isInTry) this.#join();
    if (this.#isInTry) {
      addToTry(this.#id, counts, paid);
      return this.#restake({ tally: cards.get(this.#id)?.tally });
    }
    // A game that is no try earns nothing, but help in it is help on this board.
    const { hints, lights, minimalSets } = counts;
    if (!(hints || lights || minimalSets)) return;
    const card = cards.get(this.#id);
    if (!card?.first && card?.state !== "ended") beginTry(this.#id);
    addToTry(this.#id, { hints, lights, minimalSets }, paid);
  }

  /** A game joins a try at its start. If another game ends that try, it goes on in the next. */
  #join() {
    const session = this.#session;
    const own = this.#wasAtStart ? CLEAN : isLive(session.stake) && session.stake?.tally;
    session.stake = null;
    if (!own) return;
    beginTry(this.#id);
    const { tries, tally } = raiseTry(this.#id, own);
    session.stake = { try: tries, tally };
    // Redo must not play an earlier try without its dead ends.
    if (this.#wasAtStart) session.forgetUndone();
  }

  /** @param {Partial<Stake>} changes */
  #restake(changes) {
    const { stake } = this.#session;
    if (stake) this.#session.stake = { ...stake, ...changes };
  }

  #refresh() {
    const standing = this.#judge();
    const tell = (/** @type {Standing} */ found) =>
      standing === this.standing && !this.#setting.signal.aborted && this.onChange(found);
    standing.then(tell).catch(showError);
    return standing;
  }

  /** @returns {Promise<Standing>} */
  async #judge() {
    const [card, tally] = [cards.get(this.#id), this.#tally];
    const attempt = this.#session.stake?.try;
    if (card?.state === "ended") enterResult(this.#id, card, await this.#score(card.tally));
    const score = await this.#score(tally ?? CLEAN);
    return { par: await this.#par, card: cards.get(this.#id), tally, attempt, score };
  }

  /** What this game has cost. Once it is over, no other game changes that. */
  get #tally() {
    const { isOver, isAtStart, stake } = this.#session;
    if (isOver) return stake?.isEnded ? stake.tally : undefined;
    const card = cards.get(this.#id);
    const open = card?.state === "open" ? card.tally : CLEAN;
    if (isAtStart) return open;
    return stake && isLive(stake) ? larger(open, stake.tally) : undefined;
  }

  /** @param {Tally} tally */
  async #score({ moves: _, ...tally }) {
    const taught = this.#setting.introduces ?? null;
    const args = { tally, par: (await this.#par) ?? null, taught };
    const request = JSON.stringify(args);
    if (this.#asked?.[0] !== request) this.#asked = [request, ask("tokens.score", args)];
    return this.#asked[1];
  }
}
