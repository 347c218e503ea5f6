// The ending of a daily board: the look-aheads that it turns on, drawn with their own boxes.

import { openDialog } from "../../shell/dialog.js";
import { h } from "../../shell/dom.js";
import { ask } from "../../shell/engine.js";
import { inlineToken, richText } from "../board/glyph.js";
import { orUnknown } from "../play/helper.js";

/** @import { TokenBoard, TokenLookAhead } from "../../api.js" */

/** @type {import("../play/result.js").Ending} */
export async function ideaOf({ board }, signal) {
  const looks = await orUnknown(ask("tokens.look-aheads", { board }, { signal }));
  if (!looks?.length) return undefined;
  const explain = () =>
    openDialog(
      "The idea",
      h(
        "p",
        {},
        "Try a token in your head, and follow the forced moves. If a box empties, the other shape has to stay.",
      ),
      looks.map((look, at) => steps(board, look, at === 0 ? "Suppose" : "Later, suppose")),
    );
  const more = h("button", { type: "button", class: "tk-link", onclick: explain }, "Step by step");
  const boxes = stepsOf(looks[0]).map((step) => drawn(board, step));
  return {
    text: `*The idea:* keeping {${looks[0].tried}} would empty box ${looks[0].empty + 1}.`,
    detail: h("div", { class: "tk-idea" }, boxes, more),
  };
}

/** @typedef {[forced: number | undefined, box: number]} Step With no token left, the last. */

/** @type {(look: TokenLookAhead) => Step[]} */
const stepsOf = ({ chain, empty }) => [...chain, [undefined, empty]];

/** @type {(board: TokenBoard, look: TokenLookAhead, opening: string) => HTMLElement} */
function steps(board, look, opening) {
  const words = (/** @type {string} */ text) => h("p", {}, richText(board, text));
  const row = (/** @type {Step} */ [forced, box]) =>
    h("li", {}, drawn(board, [forced, box]), words(forced ? `forces {${forced}}` : "is empty"));
  return h(
    "section",
    { class: "tk-look" },
    words(`${opening} you keep {${look.tried}}.`),
    h("ol", {}, stepsOf(look).map(row)),
    words(`*So* {${-look.tried}} *has to stay.*`),
  );
}

/** A box, with the tokens that it has lost by then struck out. @type {(board: TokenBoard, step: Step) => HTMLElement} */
function drawn(board, [forced, box]) {
  const tokens = board.boxes[box].map((token) => {
    const element = inlineToken(board, token);
    if (token === forced) return element;
    element.dataset.state = "removed";
    return h("s", { class: "tk-ghosts" }, element);
  });
  return h(
    "span",
    { class: "tk-step", "data-empty": forced === undefined },
    h("small", {}, h("span", { class: "visually-hidden" }, "Box "), box + 1),
    tokens,
  );
}
