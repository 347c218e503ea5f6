// What the game says when it is over.

import { openDialog } from "../../shell/dialog.js";
import { counted, h } from "../../shell/dom.js";
import { ask } from "../../shell/engine.js";
import { inlineToken } from "../board/glyph.js";
import { orUnknown } from "./helper.js";

/** @import { Speech } from "./coach.js" */
/** @import { Session } from "./session.js" */

/** @typedef {(session: Session, signal: AbortSignal) => Promise<Pick<Speech, "text" | "detail"> | undefined>} Ending */

/** Up to so many values are spelled out. Of more, the true ones are shown, up to a line or two. */
const FEW_VALUES = 3;
const MOST_SHOWN = 12;

/**
 * The words for a win or, once the engine has checked it, for a refutation.
 * @param {Session} session
 * @param {{ moral?: string, ending?: Ending }} setting
 * @param {AbortSignal} signal
 * @returns {Promise<Speech>}
 */
export async function resultOf(session, { moral, ending }, signal) {
  const own = await ending?.(session, signal);
  if (session.position.status === "won") {
    return {
      tone: "won",
      heading: "Solved!",
      text: moral ?? "",
      detail: assignment(session),
      ...own,
    };
  }
  const holds = await orUnknown(ask("tokens.check-proof", session.game, { signal, seconds: 10 }));
  if (holds === false) {
    return { tone: "bad", text: "*The proof fails its check.* That is a bug in tokensat." };
  }
  const deadEnds = session.game.moves.filter((move) => move === "back").length + 1;
  const check = holds ? "Proof checked by the engine" : "Too long for the engine to check in time";
  return {
    tone: "won",
    heading: "Proved impossible!",
    text: moral ?? "A box is empty and no choice is to blame, so no way of playing can win.",
    detail: h("p", { class: "tk-checked" }, `${check}: ${counted(deadEnds, "dead end")}.`),
    ...(holds && own),
  };
}

/** @param {Session} session */
function assignment({ board, position: { values }, isPicture }) {
  /** @param {number} color */
  const spelled = (color) =>
    h(
      "li",
      {},
      inlineToken(board, values[color] ? color + 1 : -color - 1),
      `${board.colors[color]} = ${values[color] ?? "either"}`,
    );
  /** @param {HTMLElement[]} items */
  const list = (items) => h("ul", { class: "tk-assignment", "aria-label": "Assignment" }, items);
  // A picture is its own answer.
  if (isPicture) return undefined;
  const colors = [...values.keys()];
  if (colors.length <= FEW_VALUES) return list(colors.map(spelled));

  const [squares, others] = [true, false].map((is) => colors.filter((it) => !!values[it] === is));
  const showAll = () => openDialog("All values", list([...squares, ...others].map(spelled)));
  const all = h("button", { type: "button", class: "tk-link", onclick: showAll }, "All values");
  const tokens = squares.slice(0, MOST_SHOWN).map((color) => inlineToken(board, color + 1));
  const more = squares.length - tokens.length;
  return h(
    "p",
    { class: "tk-values" },
    squares.length > 0 ? "True:" : "Nothing is true.",
    tokens,
    more > 0 && `and ${more} more`,
    all,
  );
}
