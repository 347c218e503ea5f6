// A run's trail by decision level, and the clause in hand.

import { h, update } from "../shell/dom.js";
import { inlineToken, tokenElement } from "../tokens/board/glyph.js";

/** @import { ExerciseEntry, TokenBoard } from "../api.js" */
/** @import { Look } from "../tokens/board/glyph.js" */

/** @type {(entry: ExerciseEntry, look: Look) => string} */
function causeOf({ cause, box }, look) {
  if (box !== null) return `${look === "tokens" ? "box" : "clause"} ${box + 1}`;
  if (look === "tokens")
    return cause === "pure" ? "one shape" : cause === "second-try" ? "2nd try" : "choice";
  return cause === "second-try" ? "flip" : cause;
}

/** @type {(token: HTMLElement, caption: string) => HTMLElement} */
const captioned = (token, caption) =>
  h("span", { class: "tk-captioned" }, token, h("small", { "aria-hidden": true }, caption));

/**
 * @param {import("./board.js").BenchSetting} setting
 * @param {ExerciseEntry[]} trail
 * @param {Set<number> | undefined} blamed The choices that are marked, if they can be.
 * @param {(token: number, isChoice: boolean) => void} onPick
 */
export function trailOf({ board, look, hidesLevels }, trail, blamed, onPick) {
  if (trail.length === 0) return [h("p", { class: "tk-prompt" }, "No moves yet.")];
  const move = (/** @type {ExerciseEntry} */ entry) => {
    const { token, box } = entry;
    const element = tokenElement(board, token, look, "button");
    const caption = causeOf(entry, look);
    const mark = () =>
      box === null && blamed && update(element, { "aria-pressed": blamed.has(token) });
    const onclick = () => {
      onPick(token, box === null);
      mark();
    };
    mark();
    update(element, { "aria-label": `${element.ariaLabel}, by ${caption}`, onclick });
    return captioned(element, caption);
  };
  return [...new Set(trail.map(({ level }) => level))].map((level) =>
    h(
      "div",
      {
        class: "tk-decision",
        role: "group",
        "aria-label": `${hidesLevels ? "Choice" : "Level"} ${level}`,
      },
      !hidesLevels && h("b", { "aria-hidden": true }, level),
      trail.filter((entry) => entry.level === level).map(move),
    ),
  );
}

/**
 * @param {TokenBoard} board
 * @param {string} name
 * @param {number[]} tokens
 * @param {ExerciseEntry[] | undefined} trail With it, each token shows the level at which it went.
 * @param {Look} look
 */
export function handOf(board, name, tokens, trail, look) {
  const drawn = tokens.map((token) => {
    const element = inlineToken(board, token, look);
    const level = trail?.find((entry) => entry.token === -token)?.level;
    if (level === undefined) return element;
    element.ariaLabel += `, level ${level}`;
    return captioned(element, `level ${level}`);
  });
  return h(
    "div",
    { class: "tk-draft", role: "group", "aria-label": name },
    h("b", {}, name),
    drawn,
  );
}
