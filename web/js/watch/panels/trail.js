// The trail: the moves in force, grouped by level, and those that the last step took back.

import { h } from "../../shell/dom.js";
import { causeOf } from "../words.js";

/** @import { Entry } from "../run/scene.js" */

/**
 * @param {import("./parts.js").Panel} panel
 * @param {import("../lane.js").Moment} moment
 */
export function drawTrail(panel, { words, scene }) {
  panel.label(
    "Trail",
    words.say(
      "The tokens kept so far. A guess (?) opens a level.",
      "The literals set so far. A decision (?) opens a level.",
    ),
  );

  /** @param {Entry} entry */
  const move = (entry) => {
    const element = words.glyph(entry.token);
    const why = `${entry.box === null ? "" : "forced by "}${causeOf(entry, words)}`;
    element.ariaLabel = `${element.ariaLabel}, ${why}`;
    element.title = element.ariaLabel;
    return h("span", { class: `watch-move ${entry.cause}` }, element);
  };
  /** @type {(entries: Entry[], undone: boolean) => HTMLElement[]} */
  const levels = (entries, undone) =>
    byLevel(entries).map((level) =>
      h(
        "li",
        { class: undone ? "watch-undone" : null },
        h("small", {}, `level ${level[0].level}${undone ? ", undone" : ""}`),
        level.map(move),
      ),
    );

  const items = [...levels(scene.trail, false), ...levels(scene.undone, true)];
  const nothing = h("p", { class: "watch-hint" }, words.say("No move yet.", "The trail is empty."));
  panel.show(items.length > 0 ? h("ol", { class: "watch-levels" }, items) : nothing);
  panel.scrollToEnd();
}

/** @param {Entry[]} entries */
function byLevel(entries) {
  /** @type {Entry[][]} */
  const levels = [];
  for (const entry of entries) {
    const latest = levels.at(-1);
    if (latest?.[0].level === entry.level) latest.push(entry);
    else levels.push([entry]);
  }
  return levels;
}
