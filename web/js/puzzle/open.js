// The ways into a game. A puzzle has one save, so opening it again goes on where it was left.

import { ask } from "../shell/engine.js";
import { navigate } from "../shell/router.js";
import { Game, newRecord } from "./game.js";
import { pencilled } from "./marks.js";
import { LONGEST_SEARCH } from "./parts.js";
import { boardId, describe, isFixed, sampleOf, shippedKinds } from "./puzzle.js";
import { routeOf } from "./routes.js";
import { games } from "./saves.js";

/** @import { PuzzleGame, PuzzleGrade } from "../api.js" */

/** @typedef {Pick<PuzzleGame, "board"> & Partial<PuzzleGame> & { grade?: PuzzleGrade }} Opening */

/**
 * Gives a puzzle a save, and returns its id. Given marks become a move on top of the player's own,
 * which can be undone.
 * @type {(opening: Opening, signal?: AbortSignal) => Promise<string>}
 */
export async function adopt({ board, values = [], ruledOut, grade }, signal) {
  const puzzle = await describe(board, signal);
  const id = boardId(board);
  const given = values.map((value, cell) => value ?? pencilled([], ruledOut?.[cell] ?? []));
  games.update((saved) => {
    const game = new Game(puzzle, saved ?? newRecord(puzzle));
    game.record.grade ??= grade ?? null;
    const isMarked = given.some((mark, cell) => mark !== null && !isFixed(puzzle, cell));
    if (isMarked && game.play([...given.entries()])) game.record.solved = false;
    return game.record;
  }, id);
  return id;
}

/** @type {(opening: Opening, view: import("./routes.js").ViewName, signal?: AbortSignal) => Promise<void>} */
export async function openPuzzle(opening, view, signal) {
  navigate(routeOf(opening.board.kind, view, { game: await adopt(opening, signal) }));
}

/** A newcomer's first puzzle of a shipped kind. @type {(name: string, signal: AbortSignal) => Promise<Opening>} */
export async function firstPuzzle(name, signal) {
  const sample = await sampleOf(name, signal);
  const shipped = (await shippedKinds(signal)).find((kind) => kind.name === name);
  if (!shipped?.sizes.length) return { board: sample };
  const { kind, width, height } = sample;
  const order = /** @type {const} */ ({ kind, width, height, grade: "easy", seed: "1" });
  const board = await ask("puzzle.generate", order, { signal, seconds: LONGEST_SEARCH });
  return { board, grade: order.grade };
}
