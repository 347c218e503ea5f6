// One solver's run, which can be read forward and back however long it is. It is fetched in pieces.
// A checkpoint stands before each piece; only the latest few keep their steps, and the others
// fetch them again when they are needed.

import { applyStep, copyScene, firstScene } from "./scene.js";

/** @import { WatchBookmark, WatchPiece, WatchRunArgs, WatchWish } from "../../api.js" */
/** @import { Scene } from "./scene.js" */
/** @typedef {{ scene: Scene, from: WatchBookmark | null, piece: WatchPiece | null }} Checkpoint */

const FIRST_PIECE_STEPS = 500;
const PIECE_STEPS = 2000;
const MAX_PIECES = 6;
const MAX_CHECKPOINTS = 200;

export class Timeline {
  /** The furthest step that has been fetched. */
  known = 0;

  /** @type {Checkpoint[]} In the order of their steps. */
  #checkpoints;
  /** @type {Checkpoint[]} Those that hold a piece, the least recently fetched first. */
  #loaded = [];
  /** The checkpoint whose piece holds the scene's next step, or its last. */
  #current;
  #args;
  #fetch;

  /**
   * @param {WatchRunArgs} args
   * @param {(args: WatchRunArgs) => Promise<WatchPiece>} fetch
   */
  constructor(args, fetch) {
    this.#args = args;
    this.#fetch = fetch;
    this.scene = firstScene(args.solver === "dpll", null);
    /** @type {Checkpoint} */
    const start = { scene: copyScene(this.scene), from: null, piece: null };
    this.#current = start;
    this.#checkpoints = [start];
  }

  /** All that fixes the run. */
  get args() {
    return this.#args;
  }

  get wishes() {
    return this.#args.wishes ?? [];
  }

  /** The step after the scene, if it is at hand. */
  get upcoming() {
    return this.#current.piece?.steps[this.scene.step - this.#current.scene.step];
  }

  /** Whether `load` must come before the next step. */
  get needsPiece() {
    return !this.scene.outcome && !this.upcoming;
  }

  /** Brings the next step to hand. */
  async load() {
    const next = this.#current.piece?.next;
    if (next) this.#current = this.#checkpointAt(next);
    const checkpoint = this.#current;
    if (checkpoint.piece) return;
    const { from } = checkpoint;
    const piece = await this.#fetch(
      from
        ? { ...this.#args, from, steps: PIECE_STEPS }
        : { ...this.#args, steps: FIRST_PIECE_STEPS },
    );
    if (!from) {
      checkpoint.scene = firstScene(this.#args.solver === "dpll", piece.layout);
      this.scene = copyScene(checkpoint.scene);
    }
    checkpoint.piece = piece;
    this.known = Math.max(this.known, checkpoint.scene.step + piece.steps.length);
    this.#loaded.push(checkpoint);
    for (const old of this.#loaded.splice(0, this.#loaded.length - MAX_PIECES)) old.piece = null;
  }

  /** Takes the next step if it is at hand, and returns it. */
  forward() {
    const step = this.upcoming;
    if (step) applyStep(this.scene, step, this.#args.board.boxes);
    return step;
  }

  /**
   * Goes toward a step with the pieces at hand, and says whether it got there or to the end.
   * @param {number} target
   */
  approach(target) {
    const nearest = this.#checkpoints.findLast(({ scene }) => scene.step <= target);
    if (nearest && (target < this.scene.step || nearest.scene.step > this.scene.step)) {
      this.#rewind(nearest);
    }
    while (this.scene.step < target && this.forward());
    return this.scene.step === target || this.scene.outcome !== null;
  }

  /**
   * Changes the guesses made in the rule's place. Whatever followed step `unchanged` is dropped.
   * @param {WatchWish[]} wishes
   * @param {number} unchanged
   */
  rewrite(wishes, unchanged) {
    this.#args = { ...this.#args, wishes };
    this.#checkpoints = this.#checkpoints.filter(({ scene }) => scene.step <= unchanged);
    for (const checkpoint of this.#loaded.splice(0)) checkpoint.piece = null;
    this.known = unchanged;
    this.#rewind(this.#checkpoints.at(-1) ?? this.#current);
  }

  /** @param {Checkpoint} checkpoint */
  #rewind(checkpoint) {
    this.#current = checkpoint;
    this.scene = copyScene(checkpoint.scene);
  }

  /**
   * The checkpoint for the scene, which stands at the end of a piece.
   * @param {WatchBookmark} from
   */
  #checkpointAt(from) {
    const existing = this.#checkpoints.find(({ scene }) => scene.step === from.step);
    if (existing) return existing;
    if (this.#checkpoints.length >= MAX_CHECKPOINTS) this.#thin();
    const checkpoint = { scene: copyScene(this.scene), from, piece: null };
    const before = this.#checkpoints.findLastIndex(({ scene }) => scene.step < from.step);
    this.#checkpoints.splice(before + 1, 0, checkpoint);
    return checkpoint;
  }

  /** Drops the checkpoint whose loss leaves the smallest gap. The first and the last stay. */
  #thin() {
    const all = this.#checkpoints;
    const gaps = all.map(({ piece }, at) => {
      const [before, after] = [all[at - 1], all[at + 1]];
      return before && after && !piece ? after.scene.step - before.scene.step : Infinity;
    });
    all.splice(gaps.indexOf(Math.min(...gaps)), 1);
  }
}
