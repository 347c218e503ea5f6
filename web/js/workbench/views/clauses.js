// A CNF as a list of clauses, and as a board of tokens. Both lead back to the text.

import { button } from "../../shell/controls.js";
import { counted, h } from "../../shell/dom.js";
import { copy } from "../../shell/files.js";
import { sentenceOf } from "../../shell/notify.js";
import { BoardView } from "../../tokens/board/view.js";
import { pointable } from "../pointing.js";

/** @import { LogicCnf, LogicNotation } from "../../api.js" */
/** @typedef {import("../results.js").Context["light"]} Light */

const CLAUSES_AT_A_TIME = 300;

/** @type {[LogicNotation, string][]} */
const NOTATIONS = [
  ["formula", "Formula"],
  ["sets", "Sets"],
  ["latex", "LaTeX"],
];

/** @type {(cnf: LogicCnf, light: Light) => (at: number | null) => void} */
const lightClause =
  ({ sources, sourceOf }, light) =>
  (at) =>
    light(sources[sourceOf[at ?? -1] ?? -1] ?? null);

/**
 * @param {LogicCnf} cnf
 * @param {Light} light
 * @param {AbortSignal} lifetime
 */
export function boardView(cnf, light, lifetime) {
  if (!cnf.board) return [h("p", { class: "notice" }, sentenceOf(cnf.refusal))];
  const view = new BoardView(cnf.board, { label: "Preview", largest: 64 });
  pointable(view.element, ".tk-box", lightClause(cnf, light));
  lifetime.addEventListener("abort", () => view.destroy());
  return [view.element];
}

/**
 * @param {LogicCnf} cnf
 * @param {Light} light
 * @param {(notation: LogicNotation) => Promise<string>} write
 */
export function clauseList(cnf, light, write) {
  const { clauses, names, atoms, total, sources, sourceOf } = cnf;
  /** @type {(literal: number, at: number) => (string | HTMLElement)[]} */
  const term = (literal, at) => {
    const variable = Math.abs(literal) - 1;
    const name = variable < atoms ? names[variable] : h("i", {}, names[variable]);
    return [(at > 0 ? " ∨ " : "") + (literal < 0 ? "¬" : ""), name];
  };
  const ruleOf = (/** @type {number} */ at) => sources[sourceOf[at] ?? -1]?.rule;
  /** @param {number} at */
  const item = (at) => {
    const rule = ruleOf(at) !== ruleOf(at - 1) && ruleOf(at);
    const terms = clauses[at].length > 0 ? clauses[at].flatMap(term) : "⊥";
    const starts = { class: "wb-starts" };
    const clause = h("span", { class: "wb-clause" }, terms);
    return [sourceOf[at] !== sourceOf[at - 1] && h("li", starts, rule), h("li", {}, clause)];
  };

  const list = h("ul", { class: "wb-clauses", "aria-label": "Clauses" });
  const rest = h("p", { class: "muted" });
  let shown = 0;
  const extend = () => {
    const end = Math.min(shown + CLAUSES_AT_A_TIME, clauses.length);
    for (; shown < end; shown++) list.append(...item(shown).filter((piece) => piece !== false));
    more.hidden = shown === clauses.length;
    rest.hidden = total === shown;
    rest.textContent = `The DIMACS file has ${counted(total - shown, "more clause")}.`;
  };
  const more = button("Show more", extend);
  extend();
  pointable(list, ".wb-clause", lightClause(cnf, light));
  const copiers = NOTATIONS.map(([notation, label]) =>
    button(label, async () => copy(await write(notation), label), { icon: "copy", kind: "quiet" }),
  );
  const none = total === 0 && h("p", {}, "No clause is needed: this always holds.");
  return [
    h("div", { class: "wb-scroll" }, none || list, h("div", { class: "row" }, more, rest)),
    h("div", { class: "wb-copiers", role: "group", "aria-label": "Copy the CNF" }, copiers),
  ];
}
