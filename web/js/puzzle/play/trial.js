// Trial mode: marks made on a guess look different, and are kept or discarded together.

import { button } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";

/** @param {import("./session.js").Session} session */
export function trialMode(session) {
  const { game } = session;
  const { record } = game;

  /** @param {boolean} keep */
  const end = (keep) => {
    if (record.trial === null) return;
    if (!keep) game.goTo(record.trial);
    record.trial = null;
    if (element.contains(document.activeElement)) session.grid.moveCursor(session.grid.cursor);
    session.changed(keep ? "The trial's marks are kept." : "The trial's marks are discarded.");
  };
  const toggle = () => {
    if (record.trial !== null) return end(false);
    if (record.solved) return;
    record.trial = record.played;
    session.changed("A trial has begun.");
  };

  const control = button("Trial", toggle, { icon: "flag", kind: "quiet" });
  const element = h(
    "div",
    { class: "notice pz-trial" },
    h("p", {}, h("strong", {}, "On trial. "), "New marks are dashed."),
    button("Keep", () => end(true)),
    button("Discard", () => end(false)),
  );
  const show = () => {
    element.hidden = record.trial === null;
    control.ariaPressed = String(record.trial !== null);
  };
  return { button: control, element, toggle, show };
}
