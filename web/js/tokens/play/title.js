// The top of the play screen: where the player is, and what the level has to teach.

import { button } from "../../shell/controls.js";
import { h, update } from "../../shell/dom.js";
import { icon } from "../../shell/icons.js";
import { richText } from "../board/glyph.js";

/** @import { TokenBoard } from "../../api.js" */
/** @import { Setting } from "./screen.js" */

/**
 * @param {TokenBoard} board
 * @param {Pick<Setting, "title" | "eyebrow" | "lesson" | "isStudy" | "skip">} setting
 * @param {() => void} [openMore]
 */
export function titleBar(board, { title, eyebrow, lesson, isStudy, skip }, openMore) {
  const home = { class: "button quiet icon-only", href: "#/tokens/levels", title: "All levels" };
  const more =
    openMore && button("More", openMore, { icon: "more", iconOnly: true, kind: "quiet" });
  more?.classList.add("tk-more");
  return h(
    "header",
    { class: "tk-title" },
    !isStudy && h("a", { ...home, "aria-label": home.title }, icon("grid")),
    h("div", {}, h("p", { class: "tk-eyebrow" }, eyebrow), h("h1", {}, title)),
    lesson && h("p", { class: "tk-lesson" }, richText(board, lesson)),
    skip && button(skip.label, skip.run, { icon: skip.icon, once: true }),
    lesson && !skip && foldButton("Lesson", "tk-fold"),
    more,
  );
}

/**
 * Lets words that have been read give their room to the board. The style sheet does the folding.
 * @param {string} label
 * @param {string} className
 */
export function foldButton(label, className) {
  const flip = () => update(fold, { "aria-expanded": fold.ariaExpanded !== "true" });
  /** @type {HTMLButtonElement} */
  const fold = button(label, flip, { icon: "back", iconOnly: true, kind: "quiet" });
  fold.classList.add(className);
  return update(fold, { "aria-expanded": true });
}
