// The texts under the store: `localStorage`, and this tab's memory for what that will not take.

import { toast } from "../notify.js";

const PREFIX = "tokensat:";
/** Replaced and removed saves, as `bin/TIME/NAME`. They are the first to give way. */
export const BIN = "bin/";
/** Saves that cannot be used, as `unreadable/NAME` or, if that is taken, `unreadable/TIME/NAME`. */
const UNREADABLE = "unreadable/";
const BIN_SIZE = 100;

/** What the browser refused. It hides the stored text of its name. @type {Map<string, string>} */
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

/** @type {(name: string) => string | undefined} */
export const readText = (name) =>
  unsaved.get(name) ?? storage()?.getItem(PREFIX + name) ?? undefined;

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
 * @returns {boolean} Whether it will outlast the tab.
 */
export function writeText(name, text) {
  if (!tryWrite(name, text) && !writeOverBin(name, text)) {
    unsaved.set(name, text);
    toast(
      "This browser’s storage is full or turned off. What you do now lasts until you close or reload this tab.",
      {
        tone: "warn",
        action: { label: "Export or make room", run: () => location.assign("#/about/data") },
      },
    );
    return false;
  }
  return true;
}

/** Deletes for good. What was waiting for room may now find it. @param {string} name */
export function erase(name) {
  unsaved.delete(name);
  storage()?.removeItem(PREFIX + name);
  for (const [waiting, text] of unsaved) tryWrite(waiting, text);
}

/** @returns {number} How many saves only this tab holds. */
export const unsavedCount = () => unsaved.size;

/**
 * Moves a save to the bin.
 * @param {string} name
 * @param {string} [text] Goes there in its stead, and the save stays.
 * @returns {string | undefined} Its name there.
 */
export function discard(name, text) {
  const binned = text ?? readText(name);
  if (binned === undefined) return undefined;
  const place = `${BIN}${nextTime()}/${name}`;
  if (text === undefined) erase(name);
  if (!tryWrite(place, binned)) unsaved.set(place, binned);
  for (const old of namesUnder(BIN).slice(0, -BIN_SIZE)) erase(old);
  return place;
}

/** Keeps a text that cannot be used, out of the way. @type {(name: string, text: string) => void} */
export function keepUnreadable(name, text) {
  if (namesUnder(UNREADABLE).some((place) => readText(place) === text && place.endsWith(name)))
    return;
  const isFree = readText(UNREADABLE + name) === undefined;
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
    unsaved.set(old, readText(old) ?? "");
    storage()?.removeItem(PREFIX + old);
    return tryWrite(name, text);
  });
}
