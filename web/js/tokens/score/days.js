// The calendar of the daily board, and the player's days in it. A day is the player's own.

import { counted } from "../../shell/dom.js";
import { copy } from "../../shell/files.js";
import { linkTo } from "../../shell/router.js";
import { cardsOf } from "./cards.js";
import { spent } from "./words.js";

/** @import { Result } from "./cards.js" */

const HOUR = 3_600_000;
const DAY = 24 * HOUR;

/** Counted from 1 January 1970. @param {number} time */
export function dayOf(time = Date.now()) {
  const local = new Date(time);
  return Date.UTC(local.getFullYear(), local.getMonth(), local.getDate()) / DAY;
}

/** Such as `2026-12-25`. @param {number} day */
const dateOf = (day) => new Date(day * DAY).toISOString().slice(0, 10);

/** The day that such a date names, if any. @param {string} date */
export function dayNamed(date) {
  const day = Date.parse(date) / DAY;
  return Number.isInteger(day) && day >= 0 && dateOf(day) === date ? day : undefined;
}

/** @type {(day: number, parts: Intl.DateTimeFormatOptions) => string} */
export const spelled = (day, parts) =>
  new Date(day * DAY).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });

/** The id of a day's game, and its scorecard's series. @param {number} day */
export const dailyId = (day) => `daily/${dateOf(day)}`;

/** The day of such an id. @param {string | undefined} id */
export const dayIn = (id) => (id?.startsWith("daily/") ? dayNamed(id.slice(6, 16)) : undefined);

/** The first result of each day. @returns {Map<number, Result>} */
export function dailyResults() {
  const results = new Map();
  for (const { series, first } of cardsOf("daily")) {
    const day = dayIn(series);
    if (first && day !== undefined && !(results.get(day)?.at <= first.at)) results.set(day, first);
  }
  return results;
}

/** Whether it came more than an hour after its day. @type {(day: number, result: Result) => boolean} */
export const isLate = (day, { at }) => dayOf(at - HOUR) > day;

/**
 * Runs something when the date has changed. Timers stop while a device sleeps, so this looks at the
 * calendar now and then, and whenever the page comes back.
 * @type {(run: () => unknown, signal: AbortSignal) => void}
 */
export function onNewDay(run, signal) {
  let shown = dayOf();
  const look = () => {
    if (shown === dayOf()) return;
    shown = dayOf();
    run();
  };
  const timer = setInterval(look, 10_000);
  signal.addEventListener("abort", () => clearInterval(timer));
  for (const type of ["visibilitychange", "pageshow", "focus"])
    addEventListener(type, look, { signal });
}

/**
 * Days in a row whose board was not finished late. Today's may still come.
 * @param {Map<number, Result>} results
 */
export function streaksIn(results) {
  const days = [...results].flatMap(([day, result]) => (isLate(day, result) ? [] : day));
  let [length, longest, latest] = [0, 0, -Infinity];
  for (const day of days.sort((one, other) => one - other)) {
    length = day === latest + 1 ? length + 1 : 1;
    [longest, latest] = [Math.max(longest, length), day];
  }
  return { current: latest >= dayOf() - 1 ? length : 0, longest };
}

/** Copies a day's first result, in words that give nothing away. @param {number} day */
export function copyResult(day) {
  const results = dailyResults();
  const result = results.get(day);
  if (!result) return undefined;
  const { current } = streaksIn(results);
  const lines = [
    `tokensat daily board, ${dateOf(day)}${isLate(day, result) ? ", played late" : ""}`,
    `${"★".repeat(result.stars ?? 0).padEnd(3, "☆")} ${spent(result)}`,
    day === dayOf() && current > 1 && `Streak: ${counted(current, "day")}`,
    linkTo(`#/tokens/${dailyId(day)}`),
  ];
  return copy(lines.filter(Boolean).join("\n"), "Result");
}
