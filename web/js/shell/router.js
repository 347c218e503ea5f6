// Routes are `#/AREA/PART/…?QUERY`: a fragment works on any host and under any path.

import { button } from "./controls.js";
import { fill, h, withCode } from "./dom.js";
import { loadPart } from "./engine.js";
import { isCancellation, reportDefect, sentenceOf } from "./notify.js";

/**
 * @typedef {object} Route
 * @property {string} area
 * @property {string[]} path the decoded parts after the area
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal aborted on leaving the screen: pass it to `ask` and to listeners
 */
/**
 * What an area's `screen.js` exports. If `mount` throws, its message is shown instead.
 * @typedef {{ mount: (root: HTMLElement, route: Route) => void | Promise<void> }} Screen
 */

let visit = new AbortController();

/** How far each entry of the history was scrolled when it was left. @type {Map<string, number>} */
const scrolled = new Map();
let entry = "";

/**
 * Notes where the entry that is left was scrolled to, and names the new one if it has no name.
 * @returns {number | undefined} where it was scrolled to, if the user has come back to it
 */
function changeEntry() {
  scrolled.set(entry, scrollY);
  entry = history.state?.entry ?? `${performance.timeOrigin}/${scrolled.size}`;
  if (!history.state?.entry) history.replaceState({ ...history.state, entry }, "");
  return scrolled.get(entry);
}

/**
 * @param {string} home the area for an empty route
 * @param {Record<string, () => Promise<Screen>>} areas
 * @returns {Promise<void>} resolves when the first screen is up
 */
export function startRouter(home, areas) {
  const main = /** @type {HTMLElement} */ (document.getElementById("main"));
  /** @param {Event} [change] */
  const show = async (change) => {
    const top = changeEntry();
    visit.abort();
    visit = new AbortController();
    const { signal } = visit;
    const [, parts = "", query] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
    const [area = home, ...path] = parts.split("/").filter(Boolean).map(decodeLeniently);
    const load = Object.hasOwn(areas, area) ? areas[area] : undefined;
    const root = h("div", { class: load && `${area}-screen` });
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    markCurrent(area);
    setTitle(area.charAt(0).toUpperCase() + area.slice(1));
    fill(main, root);
    if (change) {
      scrollTo(0, 0);
      main.focus({ preventScroll: true });
    }
    try {
      if (!load) throw new Error("There is no page at this address.");
      const screen = await loadPart(load, signal);
      signal.throwIfAborted();
      await screen.mount(root, { area, path, query: new URLSearchParams(query), signal });
      if (top !== undefined && !signal.aborted) scrollTo(0, top);
    } catch (error) {
      if (!isCancellation(error)) fill(root, failure(error, load ? area : home));
    }
  };
  // The browser would scroll before the screen is there.
  history.scrollRestoration = "manual";
  window.addEventListener("hashchange", show);
  return show();
}

/**
 * A damaged link should reach the screen that can say what is wrong with it.
 * @param {string} part
 * @returns {string}
 */
function decodeLeniently(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** A link stands for its own area, and for those in its `data-also`. @param {string} area */
function markCurrent(area) {
  for (const link of document.querySelectorAll(".site-header a")) {
    const isOwn =
      link.matches(`[data-also~="${CSS.escape(area)}"]`) ||
      link.getAttribute("href") === `#/${area}`;
    link.ariaCurrent = isOwn ? "page" : null;
  }
}

/**
 * @param {unknown} error
 * @param {string} area
 * @returns {HTMLElement}
 */
function failure(error, area) {
  reportDefect(error);
  const onward = button("Continue", () => navigate(`#/${area}`), { kind: "primary" });
  return h(
    "div",
    { class: "prose card stack" },
    h("h1", {}, "This cannot be opened"),
    h("p", { class: "notice bad", role: "alert" }, withCode(sentenceOf(error))),
    h("p", {}, "Your saved games are as they were."),
    h("div", {}, onward),
  );
}

/**
 * Shows a route afresh, even the current one.
 * @param {string} route such as `#/tokens`
 * @param {{ replace?: boolean }} [options] `replace` leaves no step in the history
 */
export function navigate(route, { replace = false } = {}) {
  if (replace || route === location.hash) history.replaceState(null, "", route);
  else history.pushState(null, "", route);
  window.dispatchEvent(new HashChangeEvent("hashchange"));
}

/**
 * Changes the address, as a reload would find it, and leaves the screen as it is.
 * @param {string} route
 */
export function setAddress(route) {
  history.replaceState(history.state, "", route);
}

/**
 * The whole URL of a route, to share.
 * @param {string} route
 * @returns {string}
 */
export function linkTo(route) {
  return new URL(route, location.href).href;
}

/** @param {string} title */
export function setTitle(title) {
  document.title = `${title} · tokensat`;
}
