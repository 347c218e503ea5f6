// A sheet that the teacher has added to, or mended, has a new link. The work on its old one goes with it.

import { ask, EngineError } from "../shell/engine.js";
import { KINDS } from "./exercises.js";
import { works } from "./saves.js";

/** @import { ExerciseSheet } from "../api.js" */
/** @import { Answer } from "./saves.js" */

/** Of the sheets that the page makes for one exercise, which may be hundreds. */
const OWN_TITLES = Object.values(KINDS).map(({ title }) => title);

/** @param {Answer} answer */
export const isBegun = ({ steps, draft, isCleared }) =>
  steps.length > 0 || Boolean(draft || isCleared);

/**
 * For each exercise, the latest answer to it in another edition of this student's sheet. That is one
 * with the same title, or one that this sheet continues.
 * @type {(sheet: ExerciseSheet, link: string, signal: AbortSignal) => Promise<(Answer | undefined)[]>}
 */
export async function earlierAnswers({ title, student, exercises }, link, signal) {
  const keys = exercises.map((it) => JSON.stringify(it));
  /** @type {(Answer | undefined)[]} */
  const found = keys.map(() => undefined);
  // A lone exercise has nothing added, and the page makes one of those for each that it generates.
  if (keys.length === 1) return found;
  const others = works
    .list()
    .map(({ data }) => data)
    .filter((it) => it.link !== link && (!student || it.student === student))
    .filter(
      (it) =>
        (it.title === title ||
          (it.answers.length < keys.length && !OWN_TITLES.includes(it.title))) &&
        it.answers.some(isBegun),
    );
  for (const { link: other, answers } of others) {
    const old = await ask("exercise.open", { link: other }, { signal }).catch((error) => {
      if (!(error instanceof EngineError)) throw error;
    });
    if (!old || old.student !== student) continue;
    const oldKeys = old.exercises.map((it) => JSON.stringify(it));
    if (old.title !== title && oldKeys.some((key, at) => key !== keys[at])) continue;
    keys.forEach((key, at) => {
      const answer = answers[oldKeys[at] === key ? at : oldKeys.indexOf(key)];
      if (answer && isBegun(answer)) found[at] ??= answer;
    });
  }
  return found;
}
