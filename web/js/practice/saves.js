// A student's work on each sheet, and the sheet that a teacher is making. docs/reference/formats.md
// describes them.

import { counted } from "../shell/dom.js";
import { ask } from "../shell/engine.js";
import { Kind } from "../shell/store.js";

/** @import { ExerciseSheet, Words } from "../api.js" */

/**
 * @typedef {object} Answer
 * @property {string[]} steps Every try.
 * @property {number} [percent] Its credit, once it is done.
 * @property {string} [draft] What is entered for a question that is not done, checked or not.
 * @property {boolean} [isCleared] It was started again, so no earlier edition's answer stands in.
 */
/** @typedef {{ link: string, title: string, student?: string, answers: Answer[] }} Work */

const isText = (/** @type {unknown} */ it) => typeof it === "string";

/** By the hash of the sheet’s link. A copy adds `~` and a name. @type {Kind<Work>} */
export const works = new Kind("practice/work", {
  isWellFormed: ({ link, title, student = "", answers }) =>
    [link, title, student].every(isText) &&
    answers.every(
      (/** @type {Answer} */ { steps, draft = "" }) => steps.every(isText) && isText(draft),
    ),
  merge(here, other) {
    const student = here.student ?? other.student;
    if (student !== (other.student ?? student)) return undefined;
    const answers = here.answers.flatMap((own, at) => longer(own, other.answers[at]) ?? []);
    return answers.length === here.answers.length ? { ...here, student, answers } : undefined;
  },
  describe({ link, title, student, answers }, id) {
    const done = answers.filter(({ percent }) => percent !== undefined).length;
    const progress = `${done} of ${counted(answers.length, "exercise")} done`;
    const detail = student ? `${student} · ${progress}` : progress;
    return { title, detail, route: routeOf(link, id) };
  },
});

/** The one that continues the other, if either does. @type {(one: Answer, other?: Answer) => Answer | undefined} */
function longer(one, other = one) {
  const [less, more] = other.steps.length > one.steps.length ? [one, other] : [other, one];
  if (!less.steps.every((step, at) => step === more.steps[at])) return undefined;
  if (!less.draft || less.steps.length < more.steps.length) return more;
  return more.draft && more.draft !== less.draft ? undefined : less;
}

/** `phase` is the value that a decision tries first. @type {Kind<{ words?: Words, phase?: boolean }>} */
const chosen = new Kind("practice/preferences", {
  isWellFormed: ({ words = "logic", phase = true }) =>
    ["tokens", "logic"].includes(words) && typeof phase === "boolean",
  merge: (here, other) => ({ ...other, ...here }),
});

export const preferences = () => chosen.get() ?? {};

/** @param {ReturnType<typeof preferences>} changes */
export function prefer(changes) {
  chosen.update((before) => ({ ...before, ...changes }));
}

/** With `language`, its formulas are still to be upgraded. @type {Kind<ExerciseSheet & { language?: number }>} */
export const drafts = new Kind("practice/draft", {
  migrations: [(sheet) => ({ ...sheet, language: 1 })],
  isWellFormed: ({ title, exercises }) =>
    isText(title) &&
    exercises.every(
      (/** @type {any} */ { kind, formula, atoms = [] }) =>
        isText(kind) &&
        isText(formula) &&
        atoms.every((/** @type {any} */ { name }) => isText(name)),
    ),
  merge(here, other) {
    const known = new Set(here.exercises.map((it) => JSON.stringify(it)));
    const more = other.exercises.filter((it) => !known.has(JSON.stringify(it)));
    return { ...here, exercises: [...here.exercises, ...more] };
  },
});

/** Rewrites the formulas of an old draft so that they keep their meaning. @param {AbortSignal} signal */
export async function upgradeDraft(signal) {
  const old = drafts.get();
  if (old?.language !== 1) return;
  const upgraded = old.exercises.map(async (it) => ({
    ...it,
    formula: await ask("logic.upgrade", { text: it.formula }, { signal }),
  }));
  const exercises = await Promise.all(upgraded);
  drafts.update((now = old) => (now.language ? { ...now, exercises, language: undefined } : now));
}

/**
 * @param {string} link The payload.
 * @param {string} [id] That of the work on it.
 * @param {number} [at] The exercise to show, from 0.
 */
export function routeOf(link, id = "", at = undefined) {
  const query = new URLSearchParams();
  if (id.includes("~")) query.set("copy", id.split("~")[1]);
  if (at !== undefined) query.set("exercise", String(at + 1));
  return `#/practice/sheet/${link}${String(query) && `?${query}`}`;
}
