// The page's one way to the Rust engine, which alone knows the rules.

import { persist, Unavailable } from "./connection.js";
import { sentenceOf } from "./notify.js";
import * as server from "./server-transport.js";
import * as worker from "./worker-transport.js";

/** @import { ApiError, Operations } from "../api.js" */

/**
 * Sends a request once. It throws `Unavailable` if sending it again may help.
 * @typedef {(request: string, about: { op: string, seconds: number, signal?: AbortSignal })
 *   => Promise<{ ok: any } | { error: ApiError }>} Transport
 */

/** Whether this is the static site, where the engine runs in the browser. */
export const IS_STATIC_SITE = document.querySelector("meta[name=engine][content=worker]") !== null;

const { send } = IS_STATIC_SITE ? worker : server;

/** The engine's refusal, with the place in the user's text if there is one. */
export class EngineError extends Error {
  /** @param {ApiError} error */
  constructor({ kind, message, line, column }) {
    super(message);
    this.kind = kind;
    this.line = line;
    this.column = column;
  }
}

/** An error as a sentence, after its place if it has one. @param {unknown} error */
export function placed(error) {
  const hasPlace = error instanceof EngineError && error.line !== null;
  return (hasPlace ? `Line ${error.line}, column ${error.column}: ` : "") + sentenceOf(error);
}

/**
 * Calls an operation. Replies may arrive in another order than their requests. While the engine is
 * away or busy the call waits, and the user is told.
 * @template {keyof Operations} Name
 * @param {Name} op
 * @param {Operations[Name]["args"]} args
 * @param {{ signal?: AbortSignal, seconds?: number }} [options] aborting `signal` stops the work and
 *   rejects with an AbortError; a search may take `seconds`, of which a server grants 10 at most
 * @returns {Promise<Operations[Name]["reply"]>}
 * @throws {EngineError}
 */
export function ask(op, args, { signal, seconds = 2 } = {}) {
  const request = JSON.stringify({ op, args, seconds });
  return persist(async () => {
    const response = await send(request, { op, seconds, signal });
    signal?.throwIfAborted();
    if ("ok" in response) return response.ok;
    if (response.error.kind === "busy") throw new Unavailable("The engine is busy.");
    throw new EngineError(response.error);
  }, signal);
}

/**
 * Loads a part of the page. A browser never tries a failed module again, so if the host was away,
 * the whole page is reloaded once it is back.
 * @template Module
 * @param {() => Promise<Module>} load
 * @param {AbortSignal} signal
 * @returns {Promise<Module>}
 */
export async function loadPart(load, signal) {
  try {
    return await persist(load);
  } catch (cause) {
    let wasAway = false;
    const probe = async () => {
      const response = await fetch("js/main.js", { cache: "no-store" }).catch(() => undefined);
      if (response?.ok) return;
      wasAway = true;
      throw new Unavailable(IS_STATIC_SITE ? worker.NO_ANSWER : server.NO_ANSWER);
    };
    await persist(probe, signal);
    if (wasAway) location.reload();
    throw new Error("This part of the page could not be loaded. Reload the page.", { cause });
  }
}

/**
 * For work of which only the newest matters: each call of the result cancels the signal before.
 * @param {AbortSignal} [lifetime] cancels them all
 * @returns {() => AbortSignal}
 */
export function newestOnly(lifetime) {
  let current = new AbortController();
  lifetime?.addEventListener("abort", () => current.abort());
  return () => {
    current.abort();
    if (!lifetime?.aborted) current = new AbortController();
    return current.signal;
  };
}
