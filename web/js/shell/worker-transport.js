// Reaches the engine as WebAssembly. Each request in flight has a worker to itself, so a search
// never delays a move, and cancelling a search is ending its worker.

import { Unavailable } from "./connection.js";

export const NO_ANSWER = "The engine cannot be loaded. Check the connection.";

const MAX_IDLE_WORKERS = 3;
/** Most requests end sooner than this, and then their worker is worth keeping. */
const CANCEL_GRACE_MS = 60;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {Worker[]} */
const idle = [];

/** @returns {Promise<WebAssembly.Module>} */
async function compile() {
  try {
    const response = await fetch("engine.wasm");
    // Not compileStreaming: some web spaces serve the file under the wrong media type.
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    compiled = undefined;
    throw new Unavailable(NO_ANSWER, { cause });
  }
}

/**
 * @param {WebAssembly.Module} module
 * @returns {Worker}
 */
function startWorker(module) {
  const worker = new Worker("workers/engine.js", { type: "module" });
  worker.onerror = () => {
    // Its script did not arrive, so it would never answer.
    if (idle.includes(worker)) idle.splice(idle.indexOf(worker), 1);
  };
  worker.postMessage(module);
  return worker;
}

/** @type {import("./engine.js").Transport} */
export async function send(request, seconds, signal) {
  compiled ??= compile();
  const module = await compiled;
  signal?.throwIfAborted();
  const worker = idle.pop() ?? startWorker(module);
  if (idle.length === 0) idle.push(startWorker(module));

  return new Promise((resolve, reject) => {
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let ending;
    const cancel = () => {
      ending = setTimeout(() => release(false), CANCEL_GRACE_MS);
      reject(signal?.reason);
    };
    /** @param {boolean} reusable */
    const release = (reusable) => {
      clearTimeout(ending);
      worker.onmessage = null;
      signal?.removeEventListener("abort", cancel);
      if (reusable && idle.length < MAX_IDLE_WORKERS) idle.push(worker);
      else worker.terminate();
    };
    signal?.addEventListener("abort", cancel);
    worker.onmessage = ({ data }) => {
      release(true);
      resolve(JSON.parse(data));
    };
    worker.onerror = (event) => {
      event.preventDefault();
      release(false);
      const hasRun = event instanceof ErrorEvent;
      reject(hasRun ? new Error("The engine failed on this request.") : new Unavailable(NO_ANSWER));
    };
    worker.postMessage({ request, seconds });
  });
}
