// Saves from when the page knew Hitori alone. Each is moved to the kind that serves any puzzle.

import { Kind } from "../../shell/store.js";
import { boardId } from "../puzzle.js";

/** @import { PuzzleBoard } from "../../api.js" */

/** @type {Record<string, number | null>} */
const MARKS = { "#": 1, "+": 0, ".": null };

/** @type {(old: any) => { board: PuzzleBoard, title: string }} */
const draftOf = ({ width, height, numbers }) => ({
  board: { kind: { name: "hitori" }, width, height, clues: numbers },
  title: "Hitori",
});

/** A move was a text such as `#12 +13 .4`. @param {string} move */
const changesOf = (move) =>
  move.split(" ").map((part) => [Number(/^.(\d+)$/.exec(part)?.[1]), MARKS[part[0]]]);

/** @param {any} old */
const gameOf = ({ board, moves, touched: _, ...rest }) => ({
  ...draftOf(board),
  moves: moves.map(changesOf),
  ...rest,
  restarts: [],
});

/** @param {Record<"games" | "drafts" | "settings", Kind<any>>} kinds */
export function moveOldSaves({ games, drafts, settings }) {
  move("hitori/game", games, gameOf, ({ board }) => boardId(board));
  move("hitori/draft", drafts, draftOf, () => "first");
  move(
    "hitori/settings",
    settings,
    (same) => same,
    () => "",
  );
}

/**
 * @param {string} name
 * @param {Kind<any>} heir
 * @param {(old: any) => any} convert
 * @param {(data: any) => string} idOf
 */
function move(name, heir, convert, idOf) {
  /** @type {Kind<any>} */
  const old = new Kind(name, { isWellFormed: (it) => heir.format.isWellFormed(convert(it), "") });
  for (const { id, data, revision } of old.list()) {
    const converted = convert(data);
    const touched = Number.isSafeInteger(data.touched) ? data.touched : revision;
    old.moveOut(id, () => heir.absorb({ id: idOf(converted), data: converted, revision: touched }));
  }
}
