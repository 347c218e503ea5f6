// What endless and daily boards share: the words above them, their saves, and their screen.

import { ask } from "../shell/engine.js";
import { navigate, setAddress } from "../shell/router.js";
import { keepGame, unlessDamaged } from "./keeping.js";
import { PlayScreen } from "./play/screen.js";
import { games, routeOf, startingAids } from "./saves.js";

/** @import { BoardData, TokenGoal, TokenGrade, TokenRules } from "../api.js" */
/** @import { Setting } from "./play/screen.js" */

/** Most boards take a fraction of a second, but a large one on a slow phone takes longer. */
export const SECONDS_TO_GENERATE = 10;

/** @type {Record<TokenGrade, string>} */
export const GRADES = {
  easy: "Last tokens and one-shape colours are enough.",
  medium: "You will need to look up to three forced moves ahead.",
  hard: "You will need a long look-ahead.",
  expert: "You will need a choice within a choice.",
};
/** @type {Record<string, [promise: string, goal: TokenGoal]>} */
export const KINDS = {
  unique: ["It has exactly one solution.", "win"],
  any: ["It can be won.", "win"],
  infeasible: ["It cannot be won: prove it.", "refute"],
  surprise: ["Win it, or prove that it cannot be won.", "either"],
};

/**
 * Saves a board with no moves yet, unless it has a game already.
 * @param {string} id
 * @param {BoardData} board
 * @param {{ title: string, grade: TokenGrade, kind: string, rules?: TokenRules, tip?: string }} about
 */
export function keepBoard(
  id,
  { colors, boxes },
  { title, grade, kind, rules = "classic", tip = GRADES[grade] },
) {
  const about = { title, lesson: `${KINDS[kind][0]} ${tip}` };
  const progress = { rules, moves: [], undone: [], aids: startingAids(), stake: null };
  if (!games.get(id)) games.put(id, { board: { colors, boxes }, ...progress, ...about });
}

/**
 * Shows a saved board. Its words are all that its save has of its grade and its goal.
 * @param {HTMLElement} root
 * @param {string} id
 * @param {Omit<Setting, "title" | "onSave">} setting With no series, that of its grade.
 */
export async function mountGenerated(root, id, setting) {
  const { signal } = setting;
  const saved = games.get(id);
  const board = saved && (await unlessDamaged(id, ask("tokens.paint", saved, { signal })));
  if (!board) return navigate(`#/tokens/${setting.series ?? "endless"}`, { replace: true });
  setAddress(routeOf(id, saved));
  const { title = "Endless board", lesson, rules } = saved;
  const game = { board, fresh: { rules, moves: [] }, about: { title, lesson }, signal };
  const { session, onSave } = await keepGame(id, game);
  const [, goal] = Object.values(KINDS).find(([words]) => lesson?.startsWith(words)) ?? [];
  const [grade] = Object.entries(GRADES).find(([, words]) => lesson?.endsWith(words)) ?? [];
  const series = grade && `endless/${grade}`;
  root.append(new PlayScreen(session, { title, lesson, goal, series, onSave, ...setting }).element);
}
