// Pieces of the text, shown away from the field: in an error, and for what is pointed at.

import { fill, h, withCode } from "../../shell/dom.js";
import { announce, sentenceOf } from "../../shell/notify.js";

/** @import { Stretch } from "./field.js" */

/** How many characters are shown on either side, and of the stretch itself. */
const AROUND = 24;
const LONGEST = 160;

/**
 * A marked stretch, with some of its line on either side.
 * @param {string} text
 * @param {Stretch} stretch
 */
function excerpt(text, { start, end }) {
  const before = text
    .slice(Math.max(0, start - AROUND), start)
    .split("\n")
    .at(-1);
  const [after] = text.slice(end, end + AROUND).split("\n");
  const own = text.slice(start, end).replace(/\s*\n\s*/g, " ");
  const isLong = own.length > LONGEST;
  const mark = h("mark", {}, isLong ? `${own.slice(0, LONGEST)}…` : own || " ");
  return h("pre", { class: "wb-excerpt", "aria-hidden": true }, before, mark, !isLong && after);
}

/**
 * An error, with the piece of the text that it is about.
 * @param {string} text
 * @param {import("../../shell/engine.js").EngineError} error
 * @param {Stretch | undefined} place
 * @param {() => void} goThere
 */
export function complaint(text, error, place, goThere) {
  const where = `Line ${error.line}, column ${error.column}.`;
  return h(
    "div",
    { class: "notice bad" },
    place && [h("button", { type: "button", class: "wb-place", onclick: goThere }, where), " "],
    withCode(sentenceOf(error)),
    place && excerpt(text, place),
  );
}

/** Tells the source of what is pointed at, for when the field is out of sight. */
export class Peek {
  element = h("div", { class: "wb-peek", hidden: true });

  /**
   * @param {string} text
   * @param {import("../../api.js").LogicSource | null} source
   */
  show(text, source) {
    this.element.hidden = !source;
    if (!source) return;
    // It must not cover what is pointed at.
    const bottom = document.querySelector(".wb-pointed")?.getBoundingClientRect().bottom ?? 0;
    this.element.classList.toggle("wb-above", bottom > innerHeight / 2);
    this.element.classList.toggle("wb-rule", source.rule !== null);
    const line = `Line ${text.slice(0, source.start).split("\n").length}`;
    const caption = source.rule ? `${line}: ${source.rule}` : line;
    fill(this.element, h("strong", {}, caption), excerpt(text, source));
    announce(`${caption}. ${text.slice(source.start, source.end).slice(0, LONGEST)}`);
  }
}
