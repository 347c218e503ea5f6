// The ways into a game. A puzzle has one save, so opening it again goes on where it was left.

import { toast } from "../shell/notify.js";
import { navigate } from "../shell/router.js";
import { idOf } from "../shell/store.js";
import { blankOfKind, keptAsDraft } from "./editor/draft.js";
import { Game, newRecord } from "./game.js";
import { pencilled, valueIn } from "./marks.js";
import { inPlainWords } from "./parts.js";
import { boardId, describe, sampleOf } from "./puzzle.js";
import { routeOf } from "./routes.js";
import { games } from "./saves.js";

/** @import { PuzzleBoard, PuzzleGame, PuzzleGrade, PuzzleKind } from "../api.js" */

/** @typedef {Pick<PuzzleGame, "board"> & Partial<PuzzleGame> & { grade?: PuzzleGrade }} Opening */

/**
 * Gives a puzzle a save, and returns its id. Marks that come with it may be anyone's: they get a
 * save beside the player's own, as its first move.
 * @type {(opening: Opening, signal?: AbortSignal) => Promise<string>}
 */
export async function adopt({ board, values = [], notes, ruledOut, grade }, signal) {
  const puzzle = await describe(board, signal).catch((error) =>
    Promise.reject(inPlainWords(error)),
  );
  const id = boardId(board);
  const given = values.map(
    (value, at) => value ?? pencilled(notes?.[at] ?? [], ruledOut?.[at] ?? []),
  );
  const brought = new Game(puzzle, { ...newRecord(puzzle), isReceived: true });
  if (!brought.play([...given.entries()])) {
    games.update(
      (saved = newRecord(puzzle)) => ({ ...saved, grade: saved.grade ?? grade ?? null }),
      id,
    );
    return id;
  }
  const saved = games.get(id);
  const own = saved && new Game(puzzle, saved).marks;
  // A link that the player made of this very game brings nothing new.
  const isKnown = (/** @type {import("./marks.js").Mark} */ mark, /** @type {number} */ at) =>
    JSON.stringify(mark) === JSON.stringify(own?.[at]) ||
    (mark ?? valueIn(own?.[at] ?? null)) === null;
  if (own && brought.marks.every(isKnown)) return id;
  const beside = `${id}~${idOf(brought.record.moves).slice(-5)}`;
  if (!games.get(beside)) games.put(beside, brought.record);
  const run = () => openPuzzle({ board }, "play");
  if (saved && saved.played > 0) {
    const text = "These marks came with the puzzle. Your own game of it is kept.";
    toast(text, { action: { label: "Open mine", run } });
  } else {
    toast("These marks came with the puzzle.");
  }
  return beside;
}

/** @type {(opening: Opening, view: import("./routes.js").ViewName, signal?: AbortSignal) => Promise<void>} */
export async function openPuzzle(opening, view, signal) {
  navigate(routeOf(opening.board.kind, view, { game: await adopt(opening, signal) }));
}

/** With no board, the draft is blank. @type {(kind: PuzzleKind, board: PuzzleBoard | undefined, signal: AbortSignal) => Promise<void>} */
export async function openEditor(kind, board, signal) {
  const puzzle = await (board ? describe(board, signal) : blankOfKind(kind, undefined, signal));
  navigate(routeOf(kind, "edit", { draft: keptAsDraft(puzzle) }));
}

/** A newcomer's first puzzle of a shipped kind. @type {(name: string, signal: AbortSignal) => Promise<Opening>} */
export const firstPuzzle = async (name, signal) => ({
  board: await sampleOf(name, signal),
  grade: "easy",
});
