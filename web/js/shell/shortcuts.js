// The page's shortcuts. Screens name actions and never keys, so a key means the same in every game.
//
// A control that was reached with the keyboard keeps the keys that work it. One that merely has the
// focus because it was clicked does not: after a menu or a token was clicked, Space still runs.

import { h } from "./dom.js";

/** Command counts as Ctrl. The first key of each is the one that help shows. */
const KEYS = {
  undo: ["Z", "U", "Ctrl+Z"],
  redo: ["Y", "Ctrl+Y", "Ctrl+Shift+Z"],
  hint: ["H"],
  backtrack: ["B"],
  finish: ["F"],
  trial: ["T"],
  pencil: ["P"],
  dismiss: ["Escape"],
  first: ["Home"],
  back: ["ArrowLeft"],
  forward: ["ArrowRight"],
  last: ["End"],
  run: ["Space"],
};

/** @typedef {keyof typeof KEYS} Action */

const TEXT_FIELDS = "textarea, input:not([type=radio], [type=checkbox], [type=range])";
/** What uses the arrows, Home and End by itself. Any element that scrolls has a `tabindex` of 0. */
const USES_ARROWS = "input, select, [tabindex='0']:not(button, [role=gridcell])";
const USES_SPACE = "input, select, button, summary";

let wasClicked = false;

/** Starts noting how each element gets the focus. */
export function trackFocus() {
  let pointerWasLast = false;
  const point = () => {
    pointerWasLast = true;
    wasClicked = true;
  };
  window.addEventListener("pointerdown", point, true);
  window.addEventListener("keydown", () => (pointerWasLast = false), true);
  window.addEventListener("focusin", () => (wasClicked = pointerWasLast), true);
}

/** @param {KeyboardEvent} event */
function nameOf({ key = "", ctrlKey, metaKey, shiftKey }) {
  const held = ctrlKey || metaKey ? `Ctrl+${shiftKey ? "Shift+" : ""}` : "";
  return held + (key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key);
}

/** @param {string} key */
const worksControls = (key) => /^(Arrow\w+|Home|End|Space)$/.test(key);

/** @type {(target: Element, key: string) => boolean} */
function keepsKey(target, key) {
  if (target.matches(TEXT_FIELDS) || document.querySelector("dialog[open]")) return true;
  if (wasClicked) return false;
  if (!worksControls(key)) return target.matches("select");
  return target.matches(key === "Space" ? USES_SPACE : USES_ARROWS);
}

/**
 * Runs actions on their keys until `signal` is aborted.
 * @param {Partial<Record<Action, () => unknown>>} actions
 * @param {AbortSignal} signal
 */
export function listenForShortcuts(actions, signal) {
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const key = nameOf(event);
    const names = /** @type {Action[]} */ (Object.keys(actions));
    const action = names.find((name) => KEYS[name].includes(key));
    if (!action || event.defaultPrevented || event.altKey) return;
    if (event.target instanceof Element && keepsKey(event.target, key)) return;
    event.preventDefault();
    event.stopPropagation();
    actions[action]?.();
  };
  /** Comes before the listeners of a board that was only clicked. @param {KeyboardEvent} event */
  const pressFirst = (event) => wasClicked && worksControls(nameOf(event)) && press(event);
  document.addEventListener("keydown", pressFirst, { signal, capture: true });
  document.addEventListener("keydown", press, { signal });
}

/** An action's main key, as `aria-keyshortcuts` spells it. @param {Action} action */
export const keyOf = (action) => KEYS[action][0];

/** An action's main key, to show in help. @param {Action} action */
export const keyCap = (action) => h("kbd", {}, keyOf(action));
