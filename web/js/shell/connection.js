// Waiting for the engine, and doing without it. Requests carry all their state, so one that got no
// answer is simply sent again until it gets one: a screen only ever sees a slow reply.

import { h, withCode } from "./dom.js";
import { messages } from "./notify.js";

/** A wait shorter than this goes unnoticed. */
const NOTICEABLE_MS = 700;
const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 2000;

/** A failure that may pass. Its message is for the user. */
export class Unavailable extends Error {}

const bar = h("progress", { class: "engine-waiting", "aria-label": "Waiting for the engine" });
const outage = h("div", { class: "toast notice warn", role: "alert" });

/** Work that has taken long enough to notice, with what holds it up if that is known. */
const late = /** @type {Map<object, string>} */ (new Map());

function show() {
  const cause = [...late.values()].find(Boolean);
  if (late.size === 0) bar.remove();
  else if (!bar.isConnected) messages.append(bar);
  if (!cause) outage.remove();
  else if (!outage.isConnected || outage.dataset.cause !== cause) {
    outage.dataset.cause = cause;
    const text = `${cause} The page goes on by itself when it is back.`;
    outage.replaceChildren(h("span", {}, withCode(text)));
    messages.prepend(outage);
  }
}

/**
 * Makes an attempt until it no longer throws `Unavailable`, and shows the user the wait.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {AbortSignal} [signal] gives up, with an AbortError
 * @returns {Promise<T>}
 */
export async function persist(attempt, signal) {
  const work = {};
  /** @param {string} cause */
  const report = (cause) => {
    late.set(work, cause);
    show();
  };
  const timer = setTimeout(() => report(late.get(work) ?? ""), NOTICEABLE_MS);
  try {
    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      signal?.throwIfAborted();
      try {
        return await attempt();
      } catch (error) {
        if (!(error instanceof Unavailable)) throw error;
        report(error.message);
      }
      await sleep(pause, signal);
    }
  } finally {
    clearTimeout(timer);
    if (late.delete(work)) show();
  }
}

/** Ends early on an abort. @type {(milliseconds: number, signal?: AbortSignal) => Promise<void>} */
function sleep(milliseconds, signal) {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, milliseconds);
    signal?.addEventListener("abort", wake);
  });
}
