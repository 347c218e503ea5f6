// A run's moves by decision level, and the box that the player has in hand.

import { h, update } from "../../shell/dom.js";
import { inlineToken, tokenElement } from "../board/glyph.js";
import { tokenName } from "../board/model.js";

/** @import { ExerciseEntry, TokenBoard } from "../../api.js" */

/** @type {(token: HTMLElement, caption: string) => HTMLElement} */
const captioned = (token, caption) =>
  h("span", { class: "tk-captioned" }, token, h("small", { "aria-hidden": true }, caption));

/**
 * @param {TokenBoard} board
 * @param {ExerciseEntry[]} trail
 * @param {Set<number> | undefined} blamed The choices that are marked, if they can be.
 * @param {(token: number, isChoice: boolean) => void} onPick
 */
export function trailOf(board, trail, blamed, onPick) {
  if (trail.length === 0) return [h("p", { class: "tk-prompt" }, "No moves yet.")];
  const move = (/** @type {ExerciseEntry} */ { token, box }) => {
    const element = tokenElement(board, token, "tokens", "button");
    const caption = box === null ? "choice" : `box ${box + 1}`;
    const mark = () =>
      box === null && blamed && update(element, { "aria-pressed": blamed.has(token) });
    const onclick = () => {
      onPick(token, box === null);
      mark();
    };
    mark();
    update(element, { "aria-label": `${tokenName(board, token)}, by ${caption}`, onclick });
    return captioned(element, caption);
  };
  return [...new Set(trail.map(({ level }) => level))].map((level) =>
    h(
      "div",
      { class: "tk-decision", role: "group", "aria-label": `Level ${level}` },
      h("b", { "aria-hidden": true }, level),
      trail.filter((entry) => entry.level === level).map(move),
    ),
  );
}

/**
 * @param {TokenBoard} board
 * @param {string} name
 * @param {number[]} tokens
 * @param {ExerciseEntry[]} [trail] With it, each token shows the level at which it went.
 */
export function handOf(board, name, tokens, trail) {
  const drawn = tokens.map((token) => {
    const element = inlineToken(board, token);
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
