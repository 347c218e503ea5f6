// Lists of saved games and drafts, each with enough of its clues and its date to tell it apart.

import { button } from "../shell/controls.js";
import { h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { toast } from "../shell/notify.js";
import { navigate } from "../shell/router.js";
import { isEmpty } from "./editor/board.js";
import { boardId, isSameKind } from "./puzzle.js";
import { routeOf } from "./routes.js";
import { drafts, fillingOf, gameName, games, isOwnWin, progressOf } from "./saves.js";
import { sizeName, spell } from "./words.js";

/** @import { PuzzleBoard, PuzzleKind } from "../api.js" */

/** The rest are under "Your data". */
const MOST_LISTED = 50;
const EXCERPT_CELLS = 10;

/**
 * The first run of a row that no other of some boards has in that place.
 * @type {(board: PuzzleBoard, all: PuzzleBoard[]) => string}
 */
function excerpt(board, all) {
  if (board.others && !board.regions && board.clues.every((clue) => clue === null)) {
    const first = board.others[0].slice(0, EXCERPT_CELLS);
    return first
      .map((clue) => (Array.isArray(clue) ? clue.join(" ") || 0 : (clue ?? "·")))
      .join(", ");
  }
  /** @type {(it: PuzzleBoard, cell: number) => string} */
  const symbol = (it, cell) => spell(it, it.clues[cell]) || String(it.regions?.[cell] ?? "·");
  const rivals = all.filter((other) => other !== board && sizeName(other) === sizeName(board));
  const differences = rivals.map((other) =>
    board.clues.findIndex((_, cell) => symbol(board, cell) !== symbol(other, cell)),
  );
  const distinctive = Math.max(0, ...differences);
  const [row, col] = [Math.floor(distinctive / board.width), distinctive % board.width];
  const from = Math.max(0, col + 1 - EXCERPT_CELLS);
  const length = Math.min(EXCERPT_CELLS, board.width - from);
  const cells = Array.from({ length }, (_, at) => symbol(board, row * board.width + from + at));
  return `Row ${row + 1}: ${from > 0 ? "… " : ""}${cells.join(" ")}`;
}

/**
 * @template {import("./saves.js").DraftRecord} T
 * @param {string} heading
 * @param {import("../shell/store.js").Kind<T>} saves
 * @param {import("../shell/store.js").Entry<T>[]} entries
 * @param {(data: T, id: string) => { name: string, state: string, route: string, isDone?: boolean }} tell
 */
function savesList(heading, saves, entries, tell) {
  const listed = entries.slice(0, MOST_LISTED);
  const boards = listed.map(({ data }) => data.board);
  const items = listed.map(({ id, data, revision }) => {
    const { name, state, route, isDone } = tell(data, id);
    const when = new Date(revision).toLocaleString("en-GB", {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const detail = [excerpt(data.board, boards), revision > 0 && when].filter(Boolean).join(" — ");
    const forget = () => {
      const undo = saves.remove(id);
      item.hidden = true;
      const run = () => {
        undo();
        item.hidden = false;
      };
      toast(`The ${name} is removed.`, { action: { label: "Bring it back", run } });
    };
    const item = h(
      "li",
      {},
      h(
        "button",
        { type: "button", class: "button quiet", onclick: () => navigate(route) },
        icon(isDone ? "check" : "play"),
        h("span", {}, `${name}, ${state}`, h("small", { class: "muted" }, detail)),
      ),
      button(`Forget ${name}`, forget, { icon: "trash", iconOnly: true, kind: "quiet" }),
    );
    return item;
  });
  if (items.length === 0) return null;
  const rest = entries.length > items.length && h("a", { href: "#/about/data" }, "All saves");
  return h(
    "div",
    { class: "pz-new" },
    h("h3", {}, heading),
    h("ul", { class: "pz-earlier" }, items),
    rest,
  );
}

/** @type {(kind: PuzzleKind, currentId: string) => HTMLElement | null} */
export function earlierGames(kind, currentId) {
  const others = games
    .list()
    .filter(({ id, data }) => id !== currentId && isSameKind(data.board.kind, kind));
  return savesList("Earlier puzzles", games, others, (record, game) => ({
    name: gameName(record),
    state: progressOf(record),
    route: routeOf(kind, "play", { game }),
    isDone: isOwnWin(record),
  }));
}

/** Those of a board's kind that differ from it and from each other. @param {PuzzleBoard} current */
export function earlierDrafts(current) {
  const seen = new Set([boardId(current)]);
  const others = drafts.list().filter(({ data: { board } }) => {
    if (!isSameKind(board.kind, current.kind) || isEmpty(board)) return false;
    return seen.size < seen.add(boardId(board)).size;
  });
  return savesList("Earlier drafts", drafts, others, ({ board }, draft) => ({
    name: `${sizeName(board)} draft`,
    state: fillingOf(board),
    route: routeOf(board.kind, "edit", { draft }),
  }));
}
