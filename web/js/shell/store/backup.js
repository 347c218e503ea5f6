// Everything in the store as one file, and back. docs/reference/formats.md describes the file.

import { kindOf } from "../store.js";
import { BIN, formerName, keepUnreadable, namesUnder, readText, writeText } from "./disk.js";

const FORMAT = "tokensat-saves";
const VERSION = 1;

/** Loads every module that declares a kind of save, and brings saves of former kinds up to date. */
export async function loadKinds() {
  const [puzzles] = await Promise.all([
    import("../../puzzle/saves.js"),
    import("../../audit/saves.js"),
    import("../../lab/progress.js"),
    import("../../workbench/drafts.js"),
    import("../../practice/saves.js"),
    import("../../tokens/saves.js"),
    import("../../tokens/task/saves.js"),
    import("../../tokens/score/cards.js"),
  ]);
  puzzles.takeInOldSaves();
}

/** @returns {string} Every save but the bin's, as it is stored. */
export function backup() {
  const names = namesUnder("").filter((name) => !name.startsWith(BIN));
  const saves = Object.fromEntries(names.map((name) => [name, readText(name)]));
  return `${JSON.stringify({ format: FORMAT, version: VERSION, saves }, null, 1)}\n`;
}

/**
 * Merges a backup, or the games of a play log, into the store. Nothing that is here is lost.
 * @param {string} text
 * @returns How many saves met each fate. Those `aside` are damaged, or for a newer version.
 * @throws {Error} If the text is neither. Then nothing is changed.
 */
export function takeIn(text) {
  const tally = { added: 0, merged: 0, copied: 0, known: 0, aside: 0 };
  // A run from version 1 is given the present pseudonym, so that comes first.
  const isPseudonym = (/** @type {[string, string]} */ [name]) => +(name === "tokens/pseudonym");
  for (const [name, stored] of savesIn(text).sort((a, b) => isPseudonym(b) - isPseudonym(a))) {
    const [kind, id = ""] = kindOf(name) ?? [];
    const entry = kind?.parse(id, stored);
    if (kind && typeof entry === "object") {
      tally[kind.absorb(entry)] += 1;
    } else if (!kind && name === formerName(name) && (readText(name) ?? stored) === stored) {
      // A kind that this release does not know waits in its place for one that does.
      tally[readText(name) === undefined ? "added" : "known"] += 1;
      writeText(name, stored);
    } else {
      keepUnreadable(formerName(name), stored, false);
      tally.aside += 1;
    }
  }
  return tally;
}

/** @type {(text: string) => [name: string, text: string][]} */
function savesIn(text) {
  if (text.trim() === "") throw new Error("it is empty");
  const file = parsed(text);
  if (file?.format !== FORMAT) return gamesIn(text);
  if (file.version > VERSION) throw new Error("it comes from a newer version of tokensat");
  const saves = file.version === VERSION && file.saves ? Object.entries(file.saves) : undefined;
  if (!saves?.every(([, stored]) => typeof stored === "string")) throw new Error("it is damaged");
  return saves;
}

/** @type {typeof savesIn} */
function gamesIn(text) {
  if (text.slice(0, 100).includes(FORMAT)) throw new Error("it is damaged or cut short");
  const lines = [...text.split("\n").entries()].filter(([, line]) => line.trim() !== "");
  return lines.map(([index, line], place) => {
    const data = parsed(line);
    if (typeof data?.id === "string" && Array.isArray(data.events)) {
      return [`tokens/log/${data.id}`, JSON.stringify({ version: 1, data: { aids: [], ...data } })];
    }
    if (place > 0) throw new Error(`line ${index + 1} of this play log is not a game`);
    throw new Error("it is neither an export of this page nor a play log");
  });
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
