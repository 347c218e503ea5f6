// The ways from any screen into a token game, and from a game to Watch.

import { ask } from "../shell/engine.js";
import { navigate } from "../shell/router.js";
import { newId } from "../shell/store.js";
import { watchRoute } from "../watch/route.js";
import { games, routeOf } from "./saves.js";
import { cardId, cards } from "./score/cards.js";

/** @import { TokenGame } from "../api.js" */

/**
 * The route that opens a game: `{ board, rules, moves }`, with moves in their text form.
 * @type {(game: TokenGame, signal?: AbortSignal) => Promise<string>}
 */
export async function gameRoute(game, signal) {
  return `#/tokens/play/${await ask("tokens.link", game, { signal })}`;
}

/** @typedef {(game: TokenGame, signal?: AbortSignal) => Promise<void>} Way */

/** Starts a game in the play screen, at exactly these moves. @type {Way} */
export async function openGame(game, signal) {
  navigate(`${await gameRoute(game, signal)}?game=${newId()}`);
}

/** Goes on with the unfinished game on a board, or starts one. @type {Way} */
export async function openBoard({ board, rules }, signal) {
  // A day's board is that by either rules.
  const { series = "" } = cards.get(cardId(board)) ?? {};
  const saved = series.startsWith("daily/") ? games.get(series) : undefined;
  if (saved && JSON.stringify(saved.board) === JSON.stringify(board))
    return navigate(routeOf(rules === "classic" ? series : `${series}~${rules}`, {}));
  navigate(await gameRoute({ board, rules, moves: [] }, signal));
}

/**
 * Shows a solver at work on a game's board.
 * @type {(game: Pick<TokenGame, "board">, signal?: AbortSignal, setup?: Partial<import("../watch/route.js").Setup>) => Promise<void>}
 */
export async function watchSolver({ board }, signal, setup) {
  const link = await ask("tokens.link", { board, rules: "classic", moves: [] }, { signal });
  navigate(watchRoute(link, setup));
}
