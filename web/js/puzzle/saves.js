// What the puzzle screens keep in the store: a save for each game and each draft, and the settings.

import { counted } from "../shell/dom.js";
import { Kind } from "../shell/store.js";
import { marksMade } from "./game.js";
import { moveOldSaves } from "./hitori/old-saves.js";
import { isHitori, isSameKind, MAX_SIDE } from "./puzzle.js";
import { routeOf } from "./routes.js";
import { GRADES, sizeName } from "./words.js";

/** @import { PuzzleBoard, PuzzleKind } from "../api.js" */
/** @import { GameRecord } from "./game.js" */

/** @typedef {{ board: PuzzleBoard, title: string }} DraftRecord */
/**
 * @typedef {object} Settings
 * @property {boolean} clock
 * @property {boolean} repeats Whether cells that a rule still wants dealt with are underlined.
 * @property {boolean} neighbours Whether cells that a shaded one keeps white are circled faintly.
 */

/** @type {Settings} */
const DEFAULTS = { clock: true, repeats: false, neighbours: false };

/** @type {(value: any, least?: number, most?: number) => boolean} */
const within = (value, least = 0, most = Number.MAX_SAFE_INTEGER) =>
  Number.isInteger(value) && value >= least && value <= most;

/** @param {any} value */
const isValue = (value) => within(value, 0, 2 ** 32 - 1);

/** @param {any} record */
function isDraft({ board: { kind, width, height, clues, regions, others = [] }, title }) {
  /** @param {any} it */
  const isClue = (it) => it === null || typeof it === "string" || isValue(it) || it.every(isValue);
  return (
    [title, kind.name ?? kind.rules].every((text) => typeof text === "string") &&
    [width, height].every((side) => within(side, 1, MAX_SIDE)) &&
    [clues, regions ?? clues].every((cells) => cells.length === width * height) &&
    [clues, ...others].every((all) => all.every(isClue)) &&
    (regions ?? []).every(isValue)
  );
}

/** @param {GameRecord} record */
function isGame(record) {
  const { board, moves, played, trial, grade, solved, restarts } = record;
  /** @param {any} mark */
  const isMark = (mark) =>
    mark === null || isValue(mark) || [...mark.notes, ...mark.ruledOut].every(isValue);
  const edges = isHitori(board.kind) ? 0 : 2 * board.clues.length + board.width + board.height;
  const places = board.clues.length + edges;
  /** @param {import("./marks.js").Change} change */
  const isChange = ([place, mark]) => within(place, 0, places - 1) && isMark(mark);
  return (
    isDraft(record) &&
    moves.every((move) => move.length > 0 && move.every(isChange)) &&
    within(played, 0, moves.length) &&
    (trial === null || within(trial, 0, played)) &&
    (grade === null || Object.hasOwn(GRADES, grade)) &&
    typeof solved === "boolean" &&
    restarts.every(({ move }) => within(move, 0, moves.length - 1)) &&
    [record, ...restarts].every(({ seconds, hints }) => within(seconds) && within(hints))
  );
}

/** Whether one game has all the moves of another, and is as far on. @type {(one: GameRecord, other: GameRecord) => boolean} */
const continues = (one, other) =>
  one.played >= other.played &&
  JSON.stringify(one.moves.slice(0, other.moves.length)) === JSON.stringify(other.moves);

/** @param {GameRecord} record */
export const gameName = ({ board, grade }) =>
  `${sizeName(board)} ${grade ? GRADES[grade] : ""}`.trim();

/** @param {GameRecord} record */
export function progressOf(record) {
  const marked = [...marksMade(record, record.played)].filter(([, mark]) => mark !== null);
  const area = record.board.clues.length;
  const from = record.isReceived ? " (received with marks)" : "";
  if (record.solved) return `solved${from}`;
  if (marked.length === 0) return "not begun";
  if (marked.some(([place]) => place >= area)) return counted(marked.length, "mark") + from;
  return `${marked.length} of ${area} cells marked${from}`;
}

/** Whether a game was won without marks that came with it. @param {GameRecord} record */
export const isOwnWin = (record) => record.solved && !record.isReceived;

/** @param {PuzzleBoard} board */
export function fillingOf({ clues, regions, others = [] }) {
  const [filled, ...more] = [clues, ...others].map((all) => all.filter((it) => it !== null).length);
  if (regions && filled === 0) return counted(new Set(regions.filter(Boolean)).size, "region");
  if (others.length > 0)
    return counted(
      more.reduce((sum, it) => sum + it, filled),
      "clue",
    );
  return `${filled} of ${clues.length} filled`;
}

/** A user's rules in a save of version 1 are in that version of the language. @param {any} record */
function withLanguage(record) {
  const { board } = record;
  if (board.kind.rules === undefined) return record;
  return { ...record, board: { ...board, kind: { ...board.kind, language: 1 } } };
}

/** A game's id is its board's. @type {Kind<GameRecord>} */
export const games = new Kind("puzzle/game", {
  migrations: [withLanguage],
  isWellFormed: isGame,
  merge: (here, other) =>
    continues(here, other) ? here : continues(other, here) ? other : undefined,
  describe: (record, id) => ({
    title: `${record.title}, ${gameName(record)}`,
    detail: progressOf(record),
    route: routeOf(record.board.kind, "play", { game: id }),
  }),
});

/** @type {Kind<DraftRecord>} */
export const drafts = new Kind("puzzle/draft", {
  migrations: [withLanguage],
  isWellFormed: isDraft,
  describe: ({ board, title }, id) => ({
    title: `${title} draft, ${sizeName(board)}`,
    detail: fillingOf(board),
    route: routeOf(board.kind, "edit", { draft: id }),
  }),
});

/** @type {Kind<Settings>} */
export const settings = new Kind("puzzle/settings", {
  isWellFormed: (data) => Object.keys(DEFAULTS).every((key) => typeof data[key] === "boolean"),
  merge: (here) => here,
});

export const loadSettings = () => settings.get() ?? { ...DEFAULTS };

/**
 * The save that this tab held last, or else the latest.
 * @template {DraftRecord} T
 * @param {Kind<T>} saves
 * @param {import("../shell/store.js").Entry<T>[]} entries Its list.
 * @param {PuzzleKind} [kind] Only one of this kind.
 */
export function currentAmong(saves, entries, kind) {
  const fitting = entries.filter(({ data }) => !kind || isSameKind(data.board.kind, kind));
  const held = fitting.length > 1 ? saves.currentId() : undefined;
  return fitting.find(({ id }) => id === held) ?? fitting.at(0);
}

/** @type {<T extends DraftRecord>(saves: Kind<T>, kind?: PuzzleKind) => string | undefined} */
export const currentOf = (saves, kind) => currentAmong(saves, saves.list(), kind)?.id;

/** Old saves also turn up later: from an import, or from a tab that still runs the old page. */
export const takeInOldSaves = () => moveOldSaves({ games, drafts, settings });

takeInOldSaves();
