// Saves as a list of links, told apart by what their kinds say of them and by their times.

import { h } from "../dom.js";

/** @import { Entry, Kind } from "../store.js" */
/** @typedef {[Kind<any>, Entry<any>]} Listed */

const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/**
 * @template {[...Listed, ...unknown[]]} Item
 * @param {Item[]} saves
 * @param {object} [options]
 * @param {number} [options.most]
 * @param {boolean} [options.linked] Whether the saves can be opened.
 * @param {(item: Item, title: string) => HTMLElement} [options.control] Stands beside each.
 * @returns {HTMLElement | undefined} Nothing if no save is worth listing.
 */
export function savesList(saves, { most, linked = true, control } = {}) {
  const rows = saves.flatMap((item) => {
    const [kind, { id, data, revision }] = item;
    const description = kind.format.describe?.(data, id);
    if (!description) return [];
    const { title } = description;
    const name = linked ? h("a", { href: description.route }, title) : h("strong", {}, title);
    const details = [description.detail, revision > 0 && WHEN.format(revision)].filter(Boolean);
    const words = h("div", {}, name, h("p", { class: "muted" }, details.join(" · ")));
    return h("li", {}, words, control?.(item, title));
  });
  return rows.length > 0 ? h("ul", { class: "saves" }, rows.slice(0, most)) : undefined;
}
