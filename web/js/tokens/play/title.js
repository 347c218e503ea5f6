// The top of the play screen: where the player is, and what the level has to teach.

import { button } from "../../shell/controls.js";
import { h, update } from "../../shell/dom.js";
import { icon } from "../../shell/icons.js";
import { richText } from "../board/glyph.js";

/** @import { TokenBoard } from "../../api.js" */
/** @import { Setting } from "./screen.js" */

/**
 * @param {TokenBoard} board
 * @param {Pick<Setting, "title" | "eyebrow" | "place" | "lesson" | "isStudy" | "skip">} setting
 * @param {HTMLElement | undefined} score
 * @param {() => void} [openMore]
 */
export function titleBar(board, { title, eyebrow, place, lesson, isStudy, skip }, score, openMore) {
  const href = `#/tokens/levels${place ? `?at=${place}` : ""}`;
  const home = { class: "button quiet icon-only", href, title: "All levels" };
  const more =
    openMore && button("More", openMore, { icon: "more", iconOnly: true, kind: "quiet" });
  more?.classList.add("tk-more");
  return h(
    "header",
    { class: "tk-title" },
    !isStudy && h("a", { ...home, "aria-label": home.title }, icon("grid")),
    h(
      "div",
      { class: "tk-heading" },
      h("p", { class: "tk-eyebrow" }, eyebrow),
      h("h1", { "data-place": place }, title),
    ),
    lesson && h("p", { class: "tk-lesson" }, richText(board, lesson)),
    score,
    h(
      "div",
      { class: "tk-actions" },
      skip && button(skip.label, skip.run, { icon: skip.icon, once: true }),
      lesson && !skip && foldButton(),
      more,
    ),
  );
}

/** Lets a lesson that has been read give its room to the board. The style sheet does the folding. */
function foldButton() {
  const flip = () => update(fold, { "aria-expanded": fold.ariaExpanded !== "true" });
  /** @type {HTMLButtonElement} */
  const fold = button("Lesson", flip, { icon: "back", iconOnly: true, kind: "quiet" });
  fold.classList.add("tk-fold");
  return update(fold, { "aria-expanded": true });
}
