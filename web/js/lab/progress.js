// How far each player on this device has come in each study.

import { ask } from "../shell/engine.js";
import { Kind, newId } from "../shell/store.js";
import { isOwn, logs, ownLogs, pseudonym } from "../tokens/logs.js";

/**
 * One player's way through one study.
 * @typedef {object} Run
 * @property {string} link The payload of the study's link.
 * @property {string} name
 * @property {string} player
 * @property {number} games
 * @property {number} done The boards that have been solved or skipped.
 * @property {boolean} practice Whether it is the Lab's own round, which ends in the Lab.
 * @property {string} stem The start of the ids of its log records.
 * @property {string[]} [earlier] From version 1: games of this name that are not this run's.
 * @property {(string | null)[]} [adopted] From version 1: the ids of its records, by board.
 */
/** @typedef {import("../shell/store.js").Entry<Run>} RunEntry */

/** @param {string} link */
export const studyRoute = (link) => `#/lab/study/${link}`;

/** The address of one player's run. The study's own is everyone's. @type {(link: string, id: string) => string} */
export const runRoute = (link, id) => `${studyRoute(link)}?run=${id}`;

/** @type {Kind<Run>} */
export const runs = new Kind("lab/study", {
  migrations: [(run, id) => ({ ...run, player: pseudonym(), stem: `0-${id}` })],
  isWellFormed: ({ link, name, player, stem, games, done, earlier = [], adopted = [] }) =>
    [link, name, player, stem].every((text) => typeof text === "string") &&
    [games, done].every((count) => Number.isInteger(count) && count >= 0) &&
    games < 2 ** 16 &&
    done <= games &&
    [earlier, adopted].every(Array.isArray),
  merge(here, other) {
    if (here.link !== other.link || here.stem !== other.stem) return undefined;
    return { ...here, done: Math.max(here.done, other.done) };
  },
});

/** The present player's, the latest first. */
export const ownRuns = () => runs.list().filter(({ data }) => isOwn(data));

/** @param {string} link */
export const runOf = (link) => ownRuns().find(({ data }) => data.link === link);

/**
 * Starts a study, unless another tab has, and gives the run's id.
 * @param {Pick<Run, "link" | "name" | "games" | "practice">} study
 */
export function begin(study) {
  const begun = runOf(study.link);
  if (begun) return begun.id;
  const stem = newId();
  runs.put(stem, { ...study, player: pseudonym(), done: 0, stem });
  return stem;
}

/** @type {(entry: RunEntry, change: (run: Run) => Partial<Run>) => Run} */
export function changeRun({ id, data }, change) {
  return runs.update((run = data) => ({ ...run, ...change(run) }), id);
}

/**
 * The id of a board's log record. As it follows from the run, no board is logged twice.
 * @type {(run: Run, board: number) => string}
 */
export function logId({ stem, adopted }, board) {
  return adopted?.[board] ?? `${stem}-${String(board + 1).padStart(3, "0")}`;
}

/** The games of a run, in the order of its boards. @param {Run} run */
export function gamesOf(run) {
  return Array.from({ length: run.games }, (_, board) => logs.get(logId(run, board)) ?? []).flat();
}

/**
 * Finds the records of a run from version 1, which knew them only by the study's name: for each
 * board the first that was finished, or else the latest.
 * @param {RunEntry} entry
 * @param {AbortSignal} signal
 */
export async function adoptOldGames(entry, signal) {
  const { link, name, done, earlier } = entry.data;
  if (!earlier) return entry.data;
  const named = ownLogs().filter(({ study, id }) => study === name && !earlier.includes(id));
  /** @type {(string | null)[]} */
  const adopted = [];
  for (let index = 0; index <= done; index++) {
    const { board } = await ask("lab.open-study", { link, index }, { signal });
    const boxes = JSON.stringify(board?.boxes);
    const games = named.filter((game) => JSON.stringify(game.board?.boxes) === boxes);
    adopted.push(
      (games.find(({ outcome }) => outcome !== "unfinished") ?? games.at(-1))?.id ?? null,
    );
  }
  return changeRun(entry, () => ({ earlier: undefined, adopted }));
}
