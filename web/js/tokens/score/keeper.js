// Writes what happens in a game on its board's scorecard, and has the engine score it.
//
// It counts while scores are turned off too, so that turning them on again forgives nothing.

import { ask } from "../../shell/engine.js";
import { showError } from "../../shell/notify.js";
import { idOf } from "../../shell/store.js";
import { orUnknown } from "../play/helper.js";
import { addToTry, beginTry, CLEAN, cardId, cards, endTry, enterResult } from "./cards.js";

/** @import { TokenPar, TokenScore } from "../../api.js" */
/** @import { Setting } from "../play/screen.js" */
/** @import { Change, Session } from "../play/session.js" */
/** @import { Card, Tally } from "./cards.js" */

/**
 * @typedef {object} Standing
 * @property {TokenPar | undefined} par None if the board is too hard to find it.
 * @property {Card | undefined} card
 * @property {Tally | undefined} tally None if this game is no try: it began with moves that were
 *   given, or was taken back after its end.
 * @property {TokenScore} score
 */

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
    this.standing = this.#refresh();
  }

  /** @param {Change} change */
  note({ type, move, before, automatic, forced = 0 }) {
    const { position, aids, isOver, isAtStart } = this.#session;
    if (type === "move") {
      const isOwn = !automatic && before?.status !== "safe";
      const isDeadEnd = ["stuck", "refuted"].includes(position.status);
      this.#add({
        deadEnds: Number(isDeadEnd && (move === "back" || before?.status !== "stuck")),
        lights: Number(isOwn && aids.light && !isOver),
        forced,
        moves: isOwn ? 1 : forced,
      });
    } else if (type !== "redo" && !this.#wasAtStart && before?.status !== "stuck") {
      this.#add({ undos: 1 });
    }
    if (isOver) endTry(this.#id);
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

  /** @type {(counts: Partial<Tally>, paid?: Card["paid"]) => void} */
  #add(counts, paid) {
    // A try begins only at the start. Redo must not then play the last one without its dead ends.
    if (this.#wasAtStart && beginTry(this.#id, this.#setting.series)) this.#session.forgetUndone();
    addToTry(this.#id, counts, paid);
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
    const { isOver, isAtStart } = this.#session;
    const card = cards.get(this.#id);
    if (card?.state === "ended") enterResult(this.#id, card, await this.#score(card.tally));
    const isOwn = card?.state === "open" ? !isOver : isOver;
    const tally = card && isOwn ? card.tally : isAtStart && !isOver ? CLEAN : undefined;
    const score = await this.#score(tally ?? CLEAN);
    return { par: await this.#par, card: cards.get(this.#id), tally, score };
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
