// Trees are laid out by the engine, as its figures are.

import { ask } from "./engine.js";

/** @typedef {[parent: number | null, width: number][]} Shape Parents come before their children. */

/** Lays out one tree as it changes. One request is under way at most, and the newest tree wins. */
export class TreeLayout {
  /** @type {{ key: string, centres: number[] } | undefined} */
  #known;
  /** @type {{ shape: Shape, key: string, draw: (centres: number[]) => void } | undefined} */
  #wanted;
  #isAsking = false;

  /**
   * @param {Shape} shape
   * @param {(centres: number[]) => void} draw Gets each node's centre: at once, if the shape is the same.
   */
  place(shape, draw) {
    const key = String(shape);
    this.#wanted = key === this.#known?.key ? undefined : { shape, key, draw };
    if (this.#wanted) this.#ask();
    else if (this.#known) draw(this.#known.centres);
  }

  async #ask() {
    if (this.#isAsking || !this.#wanted) return;
    const { shape, key, draw } = this.#wanted;
    this.#isAsking = true;
    // Without an answer the last picture stays, and the next change asks again.
    const centres = await ask("watch.tree", { nodes: shape }).catch(() => undefined);
    this.#isAsking = false;
    if (!centres || !this.#wanted) return;
    this.#known = { key, centres };
    // A tree that never rests is drawn a little behind, rather than never.
    if (this.#wanted.key !== key) draw(centres);
    this.place(this.#wanted.shape, this.#wanted.draw);
  }
}
