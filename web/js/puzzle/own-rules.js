// How to play a kind that has rules. One that is not shipped is told in its rules' own sentences,
// and a comment that came along from other rules is left out: what is read is what is in force.

import { fill, h, withCode } from "../shell/dom.js";
import { ask, EngineError } from "../shell/engine.js";
import { asSentence } from "./words.js";

/** @import { PuzzleSentence } from "../api.js" */

const SECONDS = 10;

/** @param {PuzzleSentence} sentence */
function item({ text, hasMore, source }) {
  const said = text === null ? null : withCode(asSentence(hasMore ? `${text}, and so on` : text));
  return h(
    "li",
    {},
    said,
    said && source && " This rule was changed, and now reads:",
    source && h("code", {}, source),
  );
}

/**
 * Puts them in place of the instructions, once the engine has told them.
 * @type {(element: HTMLElement, board: import("../api.js").PuzzleBoard, signal?: AbortSignal) => Promise<void>}
 */
export async function showOwnRules(element, board, signal) {
  if (board.kind.rules === undefined) return;
  try {
    const told = await ask("puzzle.rules", { board }, { signal, seconds: SECONDS });
    const { comment, sentences } = told;
    fill(
      element,
      comment && h("p", {}, comment),
      sentences.length > 0 && [
        h("p", { class: "pz-label" }, "These rules hold:"),
        h("ul", { class: "pz-sentences" }, sentences.map(item)),
      ],
    );
  } catch (error) {
    // The instructions stay. They name the rules too, only without examples.
    if (!(error instanceof EngineError)) throw error;
  }
}

/** @type {import("./presentation.js").Presentation["rulesCard"]} */
export function rulesCard({ title, instructions, board }, signal) {
  const told = h("div", { class: "pz-instructions" }, instructions);
  void showOwnRules(told, board, signal);
  const heading = h("h2", {}, `How to play ${title}`);
  const element = h("section", { class: "pz-rules", "aria-label": "The rules" }, heading, told);
  return { element, show: () => {} };
}
