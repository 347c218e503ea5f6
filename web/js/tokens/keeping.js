// Joins a game on the screen to its save and its log record.

import { EngineError } from "../shell/engine.js";
import { toast } from "../shell/notify.js";
import { navigate, setAddress } from "../shell/router.js";
import { Session } from "./play/session.js";
import { games, routeOf } from "./saves.js";

/** @import { TokenBoard } from "../api.js" */
/** @import { Study } from "./play/recorder.js" */
/** @import { Progress } from "./play/session.js" */
/** @import { About } from "./saves.js" */

const OVERTAKEN = "This game went on in another tab, so your last move here was not made.";

/** The game that is being shown afresh because another tab plays it. @type {string | undefined} */
let followed;

/** Shows the screen again, from what is stored now. */
export const showAfresh = () => navigate(location.hash);

/**
 * Resumes the game saved under an id, or starts one. The screen follows what other tabs play.
 * @param {string} id
 * @param {object} game
 * @param {TokenBoard} game.board
 * @param {Progress} game.fresh How it starts.
 * @param {About} [game.about]
 * @param {Study & { hasMovedOn: () => boolean }} [game.study]
 * @param {AbortSignal} game.signal
 * @returns {Promise<{ session: Session, onSave: () => void }>}
 */
export async function keepGame(id, { board, fresh, about = {}, study, signal }) {
  /** @type {Session | undefined} */
  let opened;
  let isOvertaken = false;
  const isFollowing = followed === id;
  followed = undefined;
  /** @param {boolean | undefined} losesMove */
  const giveWay = (losesMove) => {
    isOvertaken = true;
    if (losesMove) toast(OVERTAKEN, { tone: "warn" });
    if (signal.aborted) return;
    followed = id;
    showAfresh();
  };
  const save = games.open(id, {
    signal,
    onMove: (copy) => setAddress(routeOf(copy, about)),
    onChange: () => giveWay(opened?.isBusy),
  });

  const saved = save.data;
  if (saved && JSON.stringify(saved.board.boxes) !== JSON.stringify(board.boxes)) games.remove(id);
  else if (saved) opened = await unlessDamaged(id, Session.open(board, saved, { study, signal }));
  // Saves from before stakes have none, and of those only a game with given moves was no try.
  if (opened) opened.stake = fresh.moves.length > 0 ? (saved?.stake ?? null) : saved?.stake;
  opened ??= await Session.open(board, fresh, { study, signal });
  signal.throwIfAborted();
  const session = opened;
  session.isFollowing = isFollowing;

  const onSave = () => {
    if (isOvertaken) return;
    // A study's board is played once. Any other game becomes a copy, with a record of its own.
    if (study && (save.isStale || study.hasMovedOn())) return giveWay(true);
    if (save.isStale) session.recorder.branch();
    session.recorder.store();
    // The count makes a hint, which changes only the record, a change that other tabs follow.
    const events = session.recorder.record.events.length;
    const {
      game: { board },
      progress,
      isOver,
      stake,
    } = session;
    const game = { board, ...progress, isOver, events, stake, ...about };
    if (game.rules === (save.data ?? game).rules) save.write(game);
    else save.replace(game);
  };
  return { session, onSave };
}

/**
 * The result of work on a saved game. If the engine refuses it, the save is set aside.
 * @template T
 * @param {string} id
 * @param {Promise<T>} work
 * @returns {Promise<T | undefined>}
 */
export async function unlessDamaged(id, work) {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof EngineError && error.kind === "invalid")) throw error;
    games.setAside(id);
    return undefined;
  }
}

/**
 * The id that an address names: `?game=NAME` is a further game on the same thing.
 * @type {(original: string, query: URLSearchParams) => string}
 */
export function idIn(original, query) {
  const name = query.get("game")?.match(/^[\w-]+/)?.[0];
  return name ? `${original}~${name}` : original;
}
