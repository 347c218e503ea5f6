// The play logs on this device, in the format of docs/reference/formats.md, and whose they are.

import { toast } from "../shell/notify.js";
import { Kind, newId, originalOf } from "../shell/store.js";

/** @import { GameRecord } from "../api.js" */

/** Browsers store about five million characters, and saved games must always find room. */
const MAX_CHARACTERS = 3_000_000;

/** Whether each game seen since the page loaded had room. @type {Map<string, boolean>} */
const admitted = new Map();

/** A record only ever grows. @type {Kind<GameRecord>} */
export const logs = new Kind("tokens/log", {
  isWellFormed: (data, id) =>
    data.id === originalOf(id) &&
    typeof data.player === "string" &&
    Array.isArray(data.aids) &&
    data.events.every((/** @type {any} */ event) => Number.isInteger(event.ms)),
  merge(here, other) {
    const [less, more] = other.events.length > here.events.length ? [here, other] : [other, here];
    const start = more.events.slice(0, less.events.length);
    if (JSON.stringify([less.board, less.events]) !== JSON.stringify([more.board, start])) return;
    return { ...more, player: here.player, aids: [...new Set([...here.aids, ...other.aids])] };
  },
});

/**
 * The present player's pseudonym, and those of the people who have handed the device over. Games
 * under any name but those `others` are the present player's.
 * @type {Kind<{ name: string, others: string[] }>}
 */
export const players = new Kind("tokens/pseudonym", {
  migrations: [(name) => ({ name, others: [] })],
  isWellFormed: ({ name, others }) =>
    Array.isArray(others) && [name, ...others].every((text) => typeof text === "string"),
  merge(here, other) {
    // A browser that was cleared has drawn a name that nobody has played under.
    const { name } = allLogs().some(({ player }) => player === here.name) ? here : other;
    const others = new Set([...here.others, ...other.others]);
    return { name, others: [...others].filter((known) => known !== name) };
  },
});

/** @returns {string} a name that says nothing about the player */
export const newPseudonym = () => `player-${newId().slice(-6)}`;

/** The name that games are logged under. */
export function pseudonym() {
  return (players.get() ?? players.update(() => ({ name: newPseudonym(), others: [] }))).name;
}

export const otherPlayers = () => players.get()?.others ?? [];

/** Whether it is the present player's. @param {{ player: string }} thing */
export const isOwn = ({ player }) => !otherPlayers().includes(player);

/** Everyone's games, by id. The page's ids start with the time, so that is oldest first. */
function allLogs() {
  const entries = logs.list().sort((one, other) => (one.id < other.id ? -1 : 1));
  return entries.map(({ data }) => data);
}

export const ownLogs = () => allLogs().filter(isOwn);

/** Adds a game, or what has happened in it since. @param {GameRecord} record */
export function addLog(record) {
  const { id } = record;
  if (!admitted.has(id)) {
    const others = allLogs().filter((game) => game.id !== id);
    admitted.set(id, JSON.stringify([others, record]).length <= MAX_CHARACTERS);
    if (!admitted.get(id)) {
      toast("The play log is full. Export and delete it in the Lab.", { tone: "warn" });
    }
  }
  if (admitted.get(id)) logs.absorb({ id, data: record, revision: Date.now() });
}

/**
 * Deletes games for good. Records that cannot be read go too, unless they may be another player's.
 * @param {string[]} ids
 */
export function eraseLogs(ids) {
  const isShared = otherPlayers().length > 0;
  const known = new Map(logs.list().map(({ id, data }) => [id, data]));
  logs.erase((id) => {
    const game = known.get(id);
    return game ? isOwn(game) && ids.includes(game.id) : !isShared || ids.includes(originalOf(id));
  });
  admitted.clear();
}
