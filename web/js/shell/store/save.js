// A tab's hold on one save. It remembers the revision that it saw, and writes over no other.

import { toast } from "../notify.js";

/** @import { Kind } from "../store.js" */

/**
 * @template T
 * @typedef {object} Holder
 * @property {AbortSignal} signal Ends the watch on other tabs. A last write may still follow.
 * @property {(id: string) => void} [onMove] The tab's state has become a save of its own, because
 *   another tab changed this one: put the new id in the address.
 * @property {(data: T) => unknown} [onChange] Shows what another tab wrote, so that both go on with
 *   one save. Without it, this tab keeps what it has, as a copy.
 */

/** @template T */
export class Save {
  #kind;
  #holder;
  #revision = 0;
  /** The data as last read or written, in JSON. @type {string | undefined} */
  #seen;

  /**
   * @param {Kind<T>} kind
   * @param {string} id
   * @param {Holder<T>} holder
   */
  constructor(kind, id, holder) {
    this.#kind = kind;
    this.#holder = holder;
    this.id = id;
    this.#read();
    // A page that was frozen, or kept for Back, has missed the `storage` events.
    for (const type of ["storage", "pageshow", "focus"]) {
      window.addEventListener(type, () => this.catchUp(), { signal: holder.signal });
    }
  }

  /** @returns {T | undefined} A fresh copy of what this tab last read or wrote. */
  get data() {
    return this.#seen === undefined ? undefined : JSON.parse(this.#seen);
  }

  /** Whether the save has been changed since, by anyone else. */
  get isStale() {
    const stored = this.#kind.entry(this.id);
    return (
      !!stored && stored.revision !== this.#revision && JSON.stringify(stored.data) !== this.#seen
    );
  }

  /**
   * Writes the data, if it has changed: in place, or as a copy where that would lose a newer state.
   * @param {T} data
   */
  write(data) {
    const json = JSON.stringify(data);
    if (json === this.#seen) return;
    const isNews = json !== JSON.stringify(this.#kind.get(this.id));
    if (this.isStale && isNews) this.#branch(data);
    else this.#kind.put(this.id, data);
    this.#read();
  }

  /** Writes something else in its place, and the old data goes to the bin. @param {T} data */
  replace(data) {
    if (!this.isStale && JSON.stringify(data) !== this.#seen) this.#kind.remove(this.id);
    this.write(data);
  }

  /** Acts on another tab's change, if there is one, and says whether there was. */
  catchUp() {
    if (!this.isStale) return false;
    const { onChange } = this.#holder;
    if (onChange) {
      this.#read();
      onChange(/** @type {T} */ (this.data));
    } else if (this.data !== undefined) {
      this.#branch(this.data);
      this.#read();
    }
    return true;
  }

  #read() {
    const stored = this.#kind.entry(this.id);
    this.#revision = stored?.revision ?? 0;
    this.#seen = stored && JSON.stringify(stored.data);
  }

  /** @param {T} data */
  #branch(data) {
    this.id = this.#kind.putCopy(this.id, data);
    toast("This was also changed in another tab. Both are kept: this tab has its own copy.");
    if (this.#holder.signal.aborted) return;
    this.#kind.remember(this.id);
    this.#holder.onMove?.(this.id);
  }
}
