// The resolution steps of a conflict, each as two boxes that make a third.

import { h } from "../../shell/dom.js";
import { clauseChip } from "./parts.js";

/** Only so many of the latest steps are listed. */
const MAX_ROWS = 20;

/**
 * @param {import("./parts.js").Panel} panel
 * @param {import("../lane.js").Moment} moment
 * @param {import("../run/scene.js").Analysis} analysis
 */
export function drawResolutions(panel, moment, { box, resolutions, learned }) {
  const { words, tokensOf } = moment;
  panel.label(
    "Resolution",
    words.say(
      "Two boxes merge, and a colour that is in both shapes drops out.",
      "Two clauses merge, and the variable that they clash on drops out.",
    ),
  );

  /** @type {(caption: string, tokens: number[], cancelled?: number) => HTMLElement} */
  const term = (caption, tokens, cancelled) =>
    h(
      "span",
      { class: "watch-term" },
      h("small", {}, caption),
      clauseChip(moment, tokens, cancelled),
    );
  /** @type {(at: number, cancelled?: number) => HTMLElement} The clause after `at` steps. */
  const after = (at, cancelled) => {
    if (at === 0) return term(words.box(box), tokensOf(box), cancelled);
    const isLearned = learned !== null && at === resolutions.length;
    const caption = isLearned ? `new ${words.box(learned)}` : "";
    const element = term(caption, resolutions[at - 1].resolvent, cancelled);
    element.classList.toggle("watch-learned", isLearned);
    return element;
  };
  /** @type {(symbol: string, word: string) => HTMLElement} */
  const sign = (symbol, word) => h("b", { role: "img", "aria-label": word }, symbol);

  const first = Math.max(0, resolutions.length - MAX_ROWS);
  const rows = resolutions.slice(first).map(({ token, box: reason }, offset) => {
    const other = term(words.box(reason), tokensOf(reason), token);
    const at = first + offset;
    return h(
      "li",
      {},
      after(at, token),
      sign("+", "with"),
      other,
      sign("→", "gives"),
      after(at + 1),
    );
  });
  if (rows.length === 0)
    rows.push(h("li", {}, after(0), words.say("has lost all these tokens.", "is false.")));
  panel.show(h("ol", { class: "watch-resolutions" }, rows));
  panel.scrollToEnd();
}
