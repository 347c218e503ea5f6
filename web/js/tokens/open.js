// The ways from any screen into a token game, and from a game to Watch.

import { ask } from "../shell/engine.js";
import { navigate } from "../shell/router.js";
import { newId } from "../shell/store.js";

/** @import { TokenGame } from "../api.js" */

/**
 * The route that opens a game: `{ board, rules, moves }`, with moves in their text form.
 * @param {TokenGame} game
 */
export async function gameRoute(game) {
  return `#/tokens/play/${await ask("tokens.link", game)}`;
}

/** Starts a game in the play screen, at exactly these moves. @param {TokenGame} game */
export async function openGame(game) {
  navigate(`${await gameRoute(game)}?game=${newId()}`);
}

/** Goes on with the unfinished game on a board, or starts one. @param {TokenGame} game */
export async function openBoard({ board, rules }) {
  navigate(await gameRoute({ board, rules, moves: [] }));
}

/** Shows a solver at work on a game's board. @param {TokenGame} game */
export async function watchSolver({ board }) {
  navigate(`#/watch/${await ask("tokens.link", { board, rules: "classic", moves: [] })}`);
}
