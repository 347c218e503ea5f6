// Tells the user things: aloud for screen readers, or in a passing toast.

import { button } from "./controls.js";
import { h, withCode } from "./dom.js";

const TOAST_MS = 4000;
const TOAST_MS_PER_CHARACTER = 50;

/** Where toasts and the engine's state are shown. */
export const messages = /** @type {HTMLElement} */ (document.getElementById("toasts"));

/** Moves the messages into the topmost dialog, if any: all else is dimmed and inert under it. */
export function keepMessagesOnTop() {
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(messages);
}

/**
 * Has a screen reader say something that the page shows in another way.
 * @param {string} text
 */
export function announce(text) {
  // A new element each time, so that the same words twice are said twice.
  document.getElementById("announcer")?.replaceChildren(h("p", {}, text));
}

/**
 * Shows a message for a while; one with an action stays until it is answered.
 * @param {string} text
 * @param {{ tone?: "good" | "warn" | "bad", action?: { label: string, run: () => unknown } }} [options]
 */
export function toast(text, { tone, action } = {}) {
  if ([...messages.children].some((shown) => shown.getAttribute("data-text") === text)) return;
  const element = h(
    "div",
    { class: `toast notice ${tone ?? ""}`, "data-text": text },
    h("span", {}, withCode(text)),
  );
  if (action) {
    const dismiss = button("Dismiss", () => element.remove(), {
      icon: "close",
      iconOnly: true,
      kind: "quiet",
    });
    element.append(
      button(action.label, () => {
        element.remove();
        return action.run();
      }),
      dismiss,
    );
  } else {
    setTimeout(() => element.remove(), TOAST_MS + TOAST_MS_PER_CHARACTER * text.length);
  }
  messages.append(element);
}

/**
 * Whether an error only means that its work was called off.
 * @param {unknown} error
 * @returns {boolean}
 */
export function isCancellation(error) {
  return error instanceof DOMException && error.name === "AbortError";
}

/**
 * An error's message as a sentence. The browser's own messages are no use to a player.
 * @param {unknown} error
 * @returns {string}
 */
export function sentenceOf(error) {
  if (isDefect(error) || error instanceof DOMException) {
    return "Something went wrong in this page. Reload it and try again: what was saved is safe.";
  }
  const text = error instanceof Error ? error.message : String(error);
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");
}

/**
 * Shows an error, unless it is a cancellation. Every unhandled rejection ends here.
 * @param {unknown} error
 */
export function showError(error) {
  if (isCancellation(error)) return;
  reportDefect(error);
  toast(sentenceOf(error), { tone: "bad" });
}

/**
 * Passes a programming error on to the console, where tests and developers see it.
 * @param {unknown} error
 */
export function reportDefect(error) {
  if (isDefect(error)) reportError(error);
}

/** @param {unknown} error */
function isDefect(error) {
  return [TypeError, RangeError, ReferenceError, SyntaxError].some((kind) => error instanceof kind);
}
