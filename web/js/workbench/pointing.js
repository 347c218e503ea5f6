// Pointing at the items of a list: with a mouse, a finger, or the arrow keys.

import { destination } from "../tokens/board/keys.js";

/**
 * Makes a list one tab stop. The item that is pointed at has the class `wb-pointed`.
 * @param {HTMLElement} list
 * @param {string} selector Its items.
 * @param {(index: number | null) => void} onPoint
 */
export function pointable(list, selector, onPoint) {
  const items = () => /** @type {HTMLElement[]} */ ([...list.querySelectorAll(selector)]);
  /** @param {EventTarget | null} target */
  const itemOf = (target) => {
    const item = target instanceof Element && list.contains(target) && target.closest(selector);
    return item instanceof HTMLElement ? item : null;
  };
  /** @type {HTMLElement | null} */
  let pointed = null;
  /** @param {HTMLElement | null} item */
  const point = (item) => {
    if (!item && !pointed) return;
    pointed?.classList.remove("wb-pointed");
    item?.classList.add("wb-pointed");
    pointed = item;
    onPoint(item && items().indexOf(item));
  };
  /** @param {HTMLElement | null | undefined} item */
  const focus = (item) => {
    if (!item) return;
    item.tabIndex = 0;
    item.focus();
  };

  list.tabIndex = 0;
  // A finger leaves as soon as it is lifted, so a tap holds its item by giving it the focus.
  const focused = () => itemOf(document.activeElement);
  list.addEventListener("pointerover", ({ target, pointerType }) => {
    if (pointerType !== "touch") point(itemOf(target) ?? focused());
  });
  list.addEventListener("pointerleave", () => point(focused()));
  list.addEventListener("click", ({ target }) => focus(itemOf(target)));
  list.addEventListener("focusin", ({ target }) => {
    list.tabIndex = target === list && !list.matches(":focus-visible") ? 0 : -1;
    if (target !== list) point(itemOf(target));
    else if (list.tabIndex < 0) focus(items()[0]);
  });
  list.addEventListener("focusout", ({ target }) => {
    itemOf(target)?.setAttribute("tabindex", "-1");
    list.tabIndex = 0;
    point(null);
  });
  list.addEventListener("keydown", (event) => {
    const [all, from] = [items(), itemOf(event.target)];
    if (event.key === "Escape") point(null);
    if (!from || event.altKey || event.ctrlKey || event.metaKey) return;
    const next = destination(event.key, all, all.indexOf(from), () => true);
    if (next === undefined) return;
    event.preventDefault();
    focus(all[next]);
  });
}
