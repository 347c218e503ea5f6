// The one store for games, drafts, studies, logs and settings. docs/reference/formats.md describes it.
//
// Each save has a key of its own, `tokensat:KIND/ID`, so that a damaged one harms no other.

import { toast } from "./notify.js";
import {
  BIN,
  discard,
  erase,
  formerName,
  keepUnreadable,
  move,
  namesUnder,
  nextTime,
  readText,
  UNREADABLE,
  writeText,
} from "./store/disk.js";
import { idOf, originalOf } from "./store/ids.js";
import { Save } from "./store/save.js";

export { idOf, newId, originalOf } from "./store/ids.js";

/** @import { Holder } from "./store/save.js" */

/**
 * @template T
 * @typedef {object} Format
 * @property {(data: any, id: string) => unknown} isWellFormed Judges the newest version. It may throw.
 * @property {((data: any, id: string) => unknown)[]} [migrations] From version 1 to 2, 2 to 3, …
 * @property {(data: T, id: string) => string} [migratedId] Where a migrated save belongs.
 * @property {(here: T, other: T) => T | undefined} [merge] One save that holds all of two, for an
 *   import. Where there is none, both are kept.
 * @property {(data: T, id: string) => Description | undefined} [describe] Lists it under
 *   "Your data", if it is worth that.
 */
/** @typedef {{ title: string, detail?: string, route: string }} Description */
/**
 * @template T
 * @typedef {{ id: string, data: T, revision: number }} Entry The revision is the time of the last
 *   write, in milliseconds since 1970, and never falls.
 */

const LAST_DATE = 8.64e15;

/** Every kind that has been loaded, by name. @type {Map<string, Kind<any>>} */
const kinds = new Map();

/**
 * The kind that a save's name belongs to, and its id there.
 * @param {string} name
 * @returns {[Kind<any>, string] | undefined}
 */
export function kindOf(name) {
  const kind = [...kinds.values()].find((it) => `${name}/`.startsWith(`${it.name}/`));
  return kind && [kind, name.slice(kind.name.length + 1)];
}

/**
 * All saves of one format. A setting is a kind with one save, whose id is empty.
 * @template T
 */
export class Kind {
  #isMigrated = false;

  /**
   * @param {string} name Such as `tokens/game`.
   * @param {Format<T>} format
   */
  constructor(name, format) {
    this.name = name;
    this.format = format;
    this.version = (format.migrations?.length ?? 0) + 1;
    kinds.set(name, this);
  }

  /**
   * Holds a save, which need not exist yet, for a screen that shows and changes it.
   * @param {string} id
   * @param {Holder<T>} holder
   */
  open(id, holder) {
    this.remember(id);
    return new Save(this, id, holder);
  }

  get(id = "") {
    return this.entry(id)?.data;
  }

  /** @returns {Entry<T>[]} The latest first. */
  list() {
    this.#migrate();
    const entries = this.#ids().flatMap((id) => this.entry(id) ?? []);
    return entries.sort((one, other) => other.revision - one.revision);
  }

  /**
   * For an address with no id: the save that this tab held last, or else the latest.
   * @param {string} [prefix] Only ids that start with it count.
   */
  currentId(prefix = "") {
    const held = tabMemory()?.getItem(`tokensat:${this.name}`);
    if (held?.startsWith(prefix) && this.entry(held)) return held;
    return this.list().find(({ id }) => id.startsWith(prefix))?.id;
  }

  /** Makes a save this tab's current one. @param {string} id */
  remember(id) {
    try {
      tabMemory()?.setItem(`tokensat:${this.name}`, id);
    } catch {
      // The address still names it.
    }
  }

  /**
   * Changes a save from what it is at this moment, so that no tab's change is lost.
   * @param {(data: T | undefined) => T} change
   */
  update(change, id = "") {
    const data = change(this.get(id));
    this.put(id, data);
    return data;
  }

  /**
   * Moves a save to the bin.
   * @returns {() => void} Brings it back.
   */
  remove(id = "") {
    const place = discard(this.#nameOf(id));
    return () => void (place && restore(place));
  }

  /**
   * Deletes for good, also from the bin and the unreadable saves.
   * @param {(id: string) => boolean} isDoomed
   */
  erase(isDoomed) {
    for (const name of namesUnder("")) {
      const [kind, id = ""] = kindOf(formerName(name)) ?? [];
      if (kind === this && isDoomed(id)) erase(name);
    }
  }

  /**
   * Gives up a save that `rewrite` stores as another kind. It stays if there is no room for that.
   * @type {(id: string, rewrite: () => unknown) => void}
   */
  moveOut(id, rewrite) {
    move(this.#nameOf(id), rewrite);
  }

  /** Moves away a save that is well formed but cannot be used, because the engine refuses it. */
  setAside(id = "") {
    this.#setAside(id, "is damaged", true);
  }

  /** @type {(id: string, problem: string, isFinal: boolean) => void} */
  #setAside(id, problem, isFinal) {
    const name = this.#nameOf(id);
    const text = readText(name);
    if (text === undefined) return;
    move(name, () => keepUnreadable(name, text, isFinal));
    toast(`A save (${name}) ${problem} and was set aside. The others are intact.`, {
      tone: "warn",
    });
  }

  /** @type {(id?: string) => Entry<T> | undefined} */
  entry(id = "") {
    this.#migrate();
    const text = readText(this.#nameOf(id));
    if (text === undefined) return undefined;
    const entry = this.parse(id, text);
    if (typeof entry !== "string") return { ...entry, id };
    this.#setAside(id, entry, false);
    return undefined;
  }

  /**
   * A save's text in the newest version, with the id that it belongs under.
   * @type {(id: string, text: string) => Entry<T> | "is damaged" | "comes from a newer version"}
   */
  parse(id, text) {
    const { migrations = [], migratedId, isWellFormed } = this.format;
    try {
      const { version, revision, data: stored } = JSON.parse(text);
      if (version > this.version) return "comes from a newer version";
      if (!Number.isInteger(version) || version < 1) return "is damaged";
      const steps = migrations.slice(version - 1);
      const data = steps.reduce((older, step) => step(older, id), stored);
      if (!isWellFormed(data, id)) return "is damaged";
      return {
        id: steps.length > 0 && migratedId ? migratedId(data, id) : id,
        data,
        revision: revision > 0 && revision < LAST_DATE ? revision : 0,
      };
    } catch {
      return "is damaged";
    }
  }

  /**
   * Writes with no check. It is for a new id: a screen writes through `open`, or with `update`.
   * @type {(id: string, data: T, revision?: number) => void}
   */
  put(id, data, revision = Math.max(nextTime(), (this.entry(id)?.revision ?? 0) + 1)) {
    writeText(this.#nameOf(id), JSON.stringify({ version: this.version, revision, data }));
  }

  /**
   * Writes beside a save, unless an equal copy is there, and gives the copy's id.
   * @type {(id: string, data: T, revision?: number) => string}
   */
  putCopy(id, data, revision) {
    let copy = `${originalOf(id)}~${idOf(data).slice(-5)}`;
    while (this.entry(copy) && !isSame(this.get(copy), data)) copy += "0";
    if (!this.entry(copy)) this.put(copy, data, revision);
    return copy;
  }

  /**
   * Takes in a save from elsewhere, and loses neither it nor the one that is here.
   * @param {Entry<T>} entry
   * @returns {"added" | "known" | "merged" | "copied"}
   */
  absorb({ id, data, revision }) {
    const here = this.entry(id);
    if (!here) {
      this.put(id, data, revision);
      return "added";
    }
    const merged = isSame(here.data, data) ? data : this.format.merge?.(here.data, data);
    if (merged !== undefined) {
      if (isSame(merged, here.data)) return "known";
      this.put(id, merged);
      return "merged";
    }
    const known = this.#ids().length;
    this.putCopy(id, data, revision);
    return this.#ids().length > known ? "copied" : "known";
  }

  /** @param {string} id */
  #nameOf(id) {
    return id ? `${this.name}/${id}` : this.name;
  }

  #ids() {
    const names = namesUnder(this.name).filter((name) => kindOf(name)?.[0] === this);
    return names.map((name) => name.slice(this.name.length + 1));
  }

  /**
   * Once: moves older saves to their new ids, and takes back those that a tab of an earlier release
   * has set aside. All other saves are migrated as they are read.
   */
  #migrate() {
    if (this.#isMigrated) return;
    this.#isMigrated = true;
    const own = this.format.migratedId ? namesUnder(this.name) : [];
    for (const place of [...own, ...namesUnder(UNREADABLE + this.name)]) {
      const [kind, id = ""] = kindOf(formerName(place)) ?? [];
      const entry = kind === this && this.parse(id, readText(place) ?? "");
      if (typeof entry === "object" && this.#nameOf(entry.id) !== place) {
        move(place, () => this.absorb(entry));
      }
    }
  }
}

export const allKinds = () => [...kinds.values()];

/** @returns {[Kind<any>, Entry<any>, place: string][]} What the bin holds, the latest first. */
export function binned() {
  return namesUnder(BIN)
    .reverse()
    .flatMap((place) => {
      const [kind, id = ""] = kindOf(formerName(place)) ?? [];
      const entry = kind?.parse(id, readText(place) ?? "");
      return kind && typeof entry === "object" ? [[kind, entry, place]] : [];
    });
}

/** Brings a save back from the bin, beside any that has taken its place. @param {string} place */
export function restore(place) {
  const [kind, entry] = binned().find((item) => item[2] === place) ?? [];
  if (entry) move(place, () => kind?.absorb(entry));
}

/** @type {(one: unknown, other: unknown) => boolean} */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @returns {Storage | undefined} */
function tabMemory() {
  try {
    return sessionStorage;
  } catch {
    return undefined;
  }
}
