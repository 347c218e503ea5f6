// The texts under the store: `localStorage`, and this tab's memory for what that will not take.

import { toast } from "../notify.js";

const PREFIX = "tokensat:";
/** Replaced and removed saves, as `bin/TIME/NAME`. They are the first to give way. */
export const BIN = "bin/";
/** Saves that cannot be used: `unreadable/NAME`, which a later release tries again, or `unreadable/TIME/NAME`. */
export const UNREADABLE = "unreadable/";
const BIN_SIZE = 100;

/**
 * What the browser refused. Each hides the stored text of its name, for as long as that is `under`.
 * @type {Map<string, { text: string, under: string | undefined }>}
 */
const unsaved = new Map();
let lastTime = 0;

/** @returns {Storage | undefined} nothing where the browser forbids storage */
function storage() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

/** @returns {number} Milliseconds since 1970, and later at each call. */
export function nextTime() {
  lastTime = Math.max(Date.now(), lastTime + 1);
  return lastTime;
}

/** @param {string} name */
const storedText = (name) => storage()?.getItem(PREFIX + name) ?? undefined;

/** @type {(name: string, text: string) => void} */
const hold = (name, text) => void unsaved.set(name, { text, under: storedText(name) });

/** @param {string} name */
export function readText(name) {
  const [held, stored] = [unsaved.get(name), storedText(name)];
  if (!held) return stored;
  if (stored === held.under || stored === undefined) return held.text;
  // Another tab has found room for a newer state.
  unsaved.delete(name);
  hold(`${BIN}${nextTime()}/${name}`, held.text);
  return stored;
}

/** The names that start with a prefix, sorted. @param {string} prefix */
export function namesUnder(prefix) {
  const keys = Object.keys(storage() ?? {}).filter((key) => key.startsWith(PREFIX));
  const names = new Set([...keys.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
  return [...names].filter((name) => name.startsWith(prefix)).sort();
}

/**
 * Writes a text, or holds it while the tab is open and says so.
 * @param {string} name
 * @param {string} text
 */
export function writeText(name, text) {
  if (tryWrite(name, text) || writeOverBin(name, text)) return;
  const isKnown = hasUnsaved();
  hold(name, text);
  if (isKnown) return;
  toast(
    "This browser’s storage is full or turned off. What you do now lasts until you close or reload this tab.",
    {
      tone: "warn",
      action: { label: "Export", run: () => location.assign("#/about/data") },
    },
  );
}

/**
 * Takes a text away once its content has been written elsewhere. If there is no room for that, the
 * text stays where it was.
 * @param {string} name
 * @param {() => unknown} rewrite
 */
export function move(name, rewrite) {
  const [text, waiting] = [storedText(name), unsaved.size];
  unsaved.delete(name);
  storage()?.removeItem(PREFIX + name);
  rewrite();
  if (text !== undefined && unsaved.size > waiting) tryWrite(name, text);
}

/** Deletes for good. What was waiting for room may now find it. @param {string} name */
export function erase(name) {
  unsaved.delete(name);
  storage()?.removeItem(PREFIX + name);
  for (const [waiting, { text }] of [...unsaved]) {
    if (readText(waiting) === text) tryWrite(waiting, text);
  }
}

/** Whether there are saves that only this tab holds. */
export const hasUnsaved = () => [...unsaved.keys()].some((name) => !name.startsWith(BIN));

/** Moves a save to the bin, and gives its name there. @param {string} name */
export function discard(name) {
  const text = readText(name);
  if (text === undefined) return undefined;
  const place = `${BIN}${nextTime()}/${name}`;
  erase(name);
  if (!tryWrite(place, text)) hold(place, text);
  for (const old of namesUnder(BIN).slice(0, -BIN_SIZE)) erase(old);
  return place;
}

/**
 * Keeps a text that cannot be used, out of the way.
 * @type {(name: string, text: string, isFinal: boolean) => void}
 */
export function keepUnreadable(name, text, isFinal) {
  if (namesUnder(UNREADABLE).some((place) => readText(place) === text && place.endsWith(name)))
    return;
  const isFree = !isFinal && readText(UNREADABLE + name) === undefined;
  writeText(`${UNREADABLE}${isFree ? "" : `${nextTime()}/`}${name}`, text);
}

/** The name that a save had before it was binned or set aside. @param {string} place */
export const formerName = (place) => place.replace(/^(bin\/\d+|unreadable(\/\d+)?)\//, "");

/** @type {(name: string, text: string) => boolean} */
function tryWrite(name, text) {
  try {
    localStorage.setItem(PREFIX + name, text);
    unsaved.delete(name);
    return true;
  } catch {
    return false;
  }
}

/** Moves the bin into memory, oldest first, until a text fits. @type {typeof tryWrite} */
function writeOverBin(name, text) {
  return namesUnder(BIN).some((old) => {
    const binned = readText(old) ?? "";
    storage()?.removeItem(PREFIX + old);
    hold(old, binned);
    return tryWrite(name, text);
  });
}
