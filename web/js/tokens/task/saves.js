// The steps taken in the levels that are no game. docs/reference/formats.md describes them.

import { Kind } from "../../shell/store.js";

/** By the level's id. A copy adds `~` and a name. @type {Kind<{ steps: string[] }>} */
export const tasks = new Kind("tokens/task", {
  isWellFormed: ({ steps }) => steps.every((/** @type {unknown} */ it) => typeof it === "string"),
  merge(here, other) {
    const [less, more] = other.steps.length > here.steps.length ? [here, other] : [other, here];
    return less.steps.every((step, at) => step === more.steps[at]) ? more : undefined;
  },
  // A level's tile leads to its own steps, so only a copy needs a place in the list.
  describe: (_, id) =>
    id.includes("~") ? { title: `Level “${id.split("~")[0]}”`, route: routeOfTask(id) } : undefined,
});

/** @param {string} id */
export const routeOfTask = (id) => `#/tokens/level/${id.replace("~", "?game=")}`;
