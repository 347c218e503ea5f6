// Reaches the engine in `tokensat play`.

import { Unavailable } from "./connection.js";

/** Beyond its own time, for a request to travel and wait its turn. Then the line counts as dead. */
const GRACE_SECONDS = 20;
/** The slowest upload that is waited for, in characters a second. */
const SLOWEST_UPLOAD = 20_000;

export const NO_ANSWER = "The engine does not answer. Is `tokensat play` still running?";

/** @type {import("./engine.js").Transport} */
export async function send(request, { seconds, signal }) {
  const call = new AbortController();
  const end = () => call.abort();
  const timer = setTimeout(end, 1000 * (seconds + GRACE_SECONDS + request.length / SLOWEST_UPLOAD));
  signal?.addEventListener("abort", end);
  try {
    const headers = { "Content-Type": "application/json" };
    const options = { method: "POST", headers, body: request, signal: call.signal };
    const response = await (await fetch("api/v1", options)).json();
    if ("ok" in response || response.error.kind) return response;
  } catch {
    signal?.throwIfAborted();
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", end);
  }
  // Nothing came, or something in between answered in the engine's place.
  throw new Unavailable(NO_ANSWER);
}
