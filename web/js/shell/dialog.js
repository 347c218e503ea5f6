// Modal dialogs. The browser traps the focus, and gives it back on closing.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { keepMessagesOnTop } from "./notify.js";

/**
 * Shows a dialog until its `close()`, its close button, Escape, or a change of screen.
 * @param {string} title
 * @param {...(import("./dom.js").Child | import("./dom.js").Child[])} content
 * @returns {HTMLDialogElement}
 */
export function openDialog(title, ...content) {
  const dialog = h("dialog", { class: "dialog", "aria-label": title });
  const close = button("Close", () => dialog.close(), {
    icon: "close",
    iconOnly: true,
    kind: "quiet",
  });
  const heading = h("div", { class: "dialog-title" }, h("h2", {}, title), close);
  dialog.append(h("div", { class: "stack" }, heading, ...content));
  dialog.addEventListener("close", () => {
    keepMessagesOnTop();
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  keepMessagesOnTop();
  return dialog;
}

/**
 * Asks before something that cannot be undone.
 * @param {string} question
 * @param {string} consequence
 * @param {string} action the label of the button that agrees
 * @returns {Promise<boolean>}
 */
export function confirmAction(question, consequence, action) {
  const agree = button(action, () => dialog.close("yes"), { kind: "primary" });
  const cancel = button("Cancel", () => dialog.close());
  const dialog = openDialog(
    question,
    h("p", {}, consequence),
    h("div", { class: "row" }, agree, cancel),
  );
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
