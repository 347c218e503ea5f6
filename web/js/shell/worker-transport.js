// Reaches the engine as WebAssembly. Each request in flight has a worker to itself, so a search
// never delays a move, and cancelling a search is ending its worker.

import { Unavailable } from "./connection.js";
import { OPERATIONS_BY_PART } from "./parts.js";

export const NO_ANSWER = "The engine cannot be loaded. Check the connection.";

const MAX_IDLE_WORKERS = 3;
/** Most requests end sooner than this, and then their worker is worth keeping. */
const CANCEL_GRACE_MS = 60;

/** One part of the engine, which is fetched when it is first asked: see src/api/parts.rs. */
class Part {
  /** @type {Worker[]} */
  idle = [];
  /** @type {Promise<WebAssembly.Module> | undefined} */
  #compiled;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /** @returns {Promise<WebAssembly.Module>} */
  module() {
    // Not compileStreaming: some web spaces serve the file under the wrong media type.
    this.#compiled ??= fetch(`engine/${this.name}.wasm`)
      .then((response) => response.arrayBuffer())
      .then((bytes) => WebAssembly.compile(bytes))
      .catch((cause) => {
        this.#compiled = undefined;
        throw new Unavailable(NO_ANSWER, { cause });
      });
    return this.#compiled;
  }

  /**
   * @param {WebAssembly.Module} module
   * @returns {Worker}
   */
  startWorker(module) {
    const worker = new Worker("workers/engine.js", { type: "module" });
    worker.onerror = () => {
      // Its script did not arrive, so it would never answer.
      if (this.idle.includes(worker)) this.idle.splice(this.idle.indexOf(worker), 1);
    };
    worker.postMessage(module);
    return worker;
  }
}

const PARTS = new Map(
  Object.entries(OPERATIONS_BY_PART).flatMap(([name, operations]) => {
    const part = new Part(name);
    return operations.map((op) => [op, part]);
  }),
);

/** @type {import("./engine.js").Transport} */
export async function send(request, { op, seconds, signal }) {
  const part = PARTS.get(op);
  if (!part) throw new Error(`There is no operation ${op}.`);
  const module = await part.module();
  signal?.throwIfAborted();
  const { idle } = part;
  const worker = idle.pop() ?? part.startWorker(module);
  if (idle.length === 0) idle.push(part.startWorker(module));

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
