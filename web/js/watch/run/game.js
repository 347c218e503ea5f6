// A solver's position as a game for a player to go on with.

/** @import { BoardData, TokenGame } from "../../api.js" */

/**
 * What the solver has found out becomes boxes, in which each move that it did not guess is the last
 * token. So the game blames only open guesses, and Backtrack cannot reopen a closed case.
 *
 * A pure literal does not follow from the board, so in the game it is a choice.
 *
 * Replaying the run with the game's own `back` would not do: that jumps past a guess that is not to
 * blame, as DPLL does not, and a long run has more moves than a game may.
 * @param {BoardData} board
 * @param {import("./scene.js").Scene} scene
 * @returns {TokenGame}
 */
export function gameOf({ colors, boxes }, { trail, learned }) {
  const refuted = trail.flatMap(({ token, cause }, at) => {
    if (cause !== "second-try") return [];
    const guesses = trail.slice(0, at).filter((entry) => entry.cause === "decision");
    return [[...guesses.map((guess) => -guess.token), token]];
  });
  return {
    board: { colors, boxes: [...boxes, ...learned, ...refuted] },
    rules: "classic",
    moves: trail.map(({ token }) => (token > 0 ? `r${token}` : `s${-token}`)),
  };
}
