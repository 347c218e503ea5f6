// What the token game keeps on this device.

import { counted } from "../shell/dom.js";
import { idOf, Kind } from "../shell/store.js";
import { isStake } from "./score/cards.js";

/** @import { BoardData, TokenGrade, TokenRival, TokenRules } from "../api.js" */
/** @import { Look } from "./board/glyph.js" */
/** @import { Progress } from "./play/session.js" */
/** @import { Stake } from "./score/cards.js" */

/** @typedef {{ link?: string, title?: string, lesson?: string }} About */
/** @typedef {Progress & About & { board: BoardData, isOver?: boolean, events?: number, stake?: Stake | null }} SavedGame */

/**
 * @typedef {object} Preferences
 * @property {Look[]} views
 * @property {{ forced: boolean, light: boolean }} aids The light is for boards outside the course.
 * @property {boolean} scores Whether they are shown.
 * @property {boolean} keeps Whether a tap keeps a token under the one-token rules, or removes it.
 * @property {TokenRival | null} rival The solver to race.
 * @property {{ grade: TokenGrade, size: string, kind: string, rules: TokenRules }} endless
 */

/** @type {(value: unknown, type: string) => boolean} */
const isListOf = (value, type) => Array.isArray(value) && value.every((x) => typeof x === type);

/** The ids of games. A further game on the same thing adds `~` and a name. */
export const gameId = {
  level: (/** @type {string} */ level) => `level/${level}`,
  endless: (/** @type {BoardData} */ board) => `endless/${idOf(board.boxes)}`,
  link: (/** @type {string | undefined} */ link) => `link/${idOf(link)}`,
  study: (/** @type {string | undefined} */ log) => `study/${log}`,
};

/** The address of a game outside a study. @type {(id: string, about: About) => string} */
export function routeOf(id, { link }) {
  const [original, name] = id.split("~");
  const route = id.startsWith("link/") ? `#/tokens/play/${link}` : `#/tokens/${original}`;
  return name ? `${route}?game=${name}` : route;
}

/** @param {BoardData} board */
export function sizeOf({ boxes, colors }) {
  return `${counted(boxes.length, "box", "boxes")}, ${counted(colors.length, "colour")}`;
}

/** The shape is checked here, and the rest by the engine. @type {Kind<SavedGame>} */
export const games = new Kind("tokens/game", {
  // Version 1 had one save for all boards of a sort, and no moves to redo.
  migrations: [(game) => ({ ...game, undone: [] })],
  migratedId(game, id) {
    if (id === "endless") return gameId.endless(game.board);
    if (id === "link") return `${gameId.link(game.link)}~1`;
    return id === "study" ? gameId.study(game.log) : id;
  },
  isWellFormed: ({
    board,
    moves,
    undone,
    automatic = [],
    log = "",
    link = "",
    title = "",
    lesson = "",
    stake,
  }) =>
    (!stake || isStake(stake)) &&
    isListOf(board.colors, "string") &&
    isListOf(board.boxes, "object") &&
    [moves, undone, [log, link, title, lesson]].every((list) => isListOf(list, "string")) &&
    isListOf(automatic, "number"),
  merge(here, other) {
    const [less, more] = other.moves.length > here.moves.length ? [here, other] : [other, here];
    return lineOf(more).startsWith(lineOf(less)) ? more : undefined;
  },
  describe(game, id) {
    const { board, rules, moves, undone = [], title, isOver } = game;
    if (id.startsWith("study/") || moves.length + undone.length === 0) return undefined;
    const state = isOver ? "finished" : counted(moves.length, "move");
    return {
      title: title ?? (id.startsWith("level/") ? `Level “${id.slice(6)}”` : colorsOf(board)),
      detail: `${sizeOf(board)}, ${rules} rules, ${state}`,
      route: routeOf(id, game),
    };
  },
});

/** The names of its colours tell one's own boards apart. @param {BoardData} board */
function colorsOf({ colors }) {
  const names = colors.slice(0, 4).map((name) => name.slice(0, 20));
  return `Board of ${names.join(", ")}${colors.length > names.length ? ", …" : ""}`;
}

/** All that was played, made or undone. @param {SavedGame} game */
function lineOf({ rules, moves, undone = [] }) {
  return `${[rules, ...moves, ...undone].join(" ")} `;
}

/** The ids of the levels that have been won. @type {Kind<string[]>} */
const solved = new Kind("tokens/solved", {
  isWellFormed: (data) => isListOf(data, "string"),
  merge: (here, other) => [...new Set([...here, ...other])],
});

export const solvedLevels = () => solved.get() ?? [];

/** Adds to the levels that have been won. With none, it notes a visit. @param {string[]} ids */
export function markSolved(...ids) {
  solved.update((known = []) => [...new Set([...known, ...ids])]);
}

export const isNewcomer = () => solved.get() === undefined && games.list().length === 0;

/** @type {Kind<Partial<Preferences>>} */
const chosen = new Kind("tokens/preferences", {
  isWellFormed: ({ views = [], aids = {}, endless = {} }) =>
    isListOf(views, "string") && aids && endless,
  merge: (here, other) => ({ ...other, ...here }),
});

/** @returns {Preferences} */
export function preferences() {
  return {
    views: ["tokens"],
    aids: { forced: false, light: false },
    scores: true,
    keeps: false,
    rival: null,
    endless: { grade: "medium", size: "small", kind: "unique", rules: "classic" },
    ...chosen.get(),
  };
}

/** The light costs, so while scores are shown it is never on before the player asks. */
export function startingAids() {
  const { aids, scores } = preferences();
  return { ...aids, light: aids.light && !scores };
}

/** How the player last set Forced moves, on any board. */
export const wantsForcedMoves = () => chosen.get()?.aids?.forced;

/** @param {Partial<Preferences>} changes */
export function prefer(changes) {
  chosen.update((before) => ({ ...before, ...changes }));
}
