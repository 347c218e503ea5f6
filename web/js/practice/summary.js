// A finished run as an exam asks for it: the trail at each conflict, each learned clause, and the verdict.

import { h } from "../shell/dom.js";
import { inlineToken } from "../tokens/board/glyph.js";

/** @import { ExerciseEntry, ExerciseState } from "../api.js" */
/** @import { Wording } from "./wording.js" */

/** @type {(state: ExerciseState, isTokens: boolean) => string} */
function verdictOf({ statement, conflict }, isTokens) {
  const [inTokens, inLogic] = statement.steps.includes("done")
    ? conflict === null
      ? ["Nothing is forced", "No unit is left"]
      : ["A box is empty", "Conflict"]
    : conflict === null
      ? ["Won", "Satisfiable"]
      : ["Cannot be won", "Unsatisfiable"];
  return isTokens ? inTokens : inLogic;
}

/** @type {(state: ExerciseState, wording: Wording) => HTMLElement} */
export function summaryOf(state, { board, look, isTokens, write }) {
  const { conflicts, conflict, trail } = state;
  const reason = isTokens ? "box that forced a move" : "clause that was unit";
  /** @param {ExerciseEntry} entry */
  const set = ({ token, cause, box }) => {
    const note =
      box === null
        ? { pure: "pure", "second-try": "flip", decision: "*", forced: "" }[cause]
        : box + 1;
    return [
      h("span", {}, inlineToken(board, token, look), h(note === "*" ? "b" : "sub", {}, note)),
      " ",
    ];
  };
  const trailCell = (/** @type {ExerciseEntry[]} */ entries) =>
    h("td", { class: "pr-trail" }, entries.flatMap(set));
  /** @type {(learned: [number, number[]], back: number | null) => import("../shell/dom.js").Child[]} */
  const lesson = ([index, literals], back) => [
    `${index + 1}: `,
    ...literals.flatMap((it, at) => [at > 0 && !isTokens && " ∨ ", inlineToken(board, it, look)]),
    back !== null && h("small", {}, `jump to level ${back}`),
  ];
  const learns = conflicts.some(({ learned }) => learned);
  const rows = conflicts.map(({ trail: entries, clause, learned, back }) =>
    h(
      "tr",
      {},
      trailCell(entries),
      h("td", {}, clause + 1),
      learns && h("td", {}, learned ? lesson(learned, back) : "–"),
    ),
  );
  const columns = [
    isTokens ? "Moves" : "Trail",
    isTokens ? "Empty" : "Conflict",
    ...(learns ? ["Learned"] : []),
  ];
  const verdict = verdictOf(state, isTokens);
  const last =
    conflict === null
      ? [trailCell(trail), h("th", { colspan: columns.length - 1 }, verdict)]
      : h("th", { colspan: columns.length }, verdict);
  const heads = columns.map((name, at) =>
    h("th", { scope: "col" }, (at === 0 || rows.length > 0) && write(name)),
  );
  return h(
    "table",
    { class: "table pr-summary", "aria-label": "The run" },
    h(
      "caption",
      {},
      `* marks a ${isTokens ? "choice" : "decision"}, and a small number the ${reason}.`,
    ),
    h("thead", {}, h("tr", {}, heads)),
    h("tbody", {}, rows, h("tr", {}, last)),
  );
}
