// A puzzle's clauses, listed by rule beside its grid.

import { button, segmented } from "../../shell/controls.js";
import { counted, fill, h } from "../../shell/dom.js";
import { download } from "../../shell/files.js";
import { announce } from "../../shell/notify.js";
import { cellsAt } from "../grid/places.js";
import { cellName } from "../words.js";
import { cellsOf, clauseGroup, clauseInWords } from "./clauses.js";

/** @import { GridView } from "../grid/view.js" */

/** @typedef {import("../../api.js").Operations["puzzle.sat"]["reply"]} Sat */

export const INVITATION =
  "Point at a clause to light its cells, or pick a cell to see its clauses.";
/** A rule from a file has a group for each row, digit or cell. So many are shown, then added. */
const FIRST_GROUPS = 2;
const MORE_GROUPS = 20;

/**
 * Lists the clauses by rule.
 * @param {HTMLElement} host
 * @param {Sat} sat
 * @param {GridView} grid
 * @param {HTMLElement} caption
 * @returns {(cell: number) => void} Narrows the list to one cell's clauses, or widens it again.
 */
export function listClauses(host, { variables, groups, legend, dimacs }, grid, caption) {
  const { puzzle } = grid;
  const named = puzzle.presentation.rules;
  const numbers = [...Object.keys(named).map(Number), ...groups.map(({ rule }) => rule)];
  const nameOf = (/** @type {number} */ variable) => variables[variable - 1].name;
  /** @type {Record<string, (clause: number[]) => string>} */
  const writers = {
    names: (clause) => clause.map((it) => (it < 0 ? "¬" : "") + nameOf(Math.abs(it))).join(" ∨ "),
    numbers: (clause) => [...clause, 0].join(" "),
  };
  let notation = "names";
  /** @type {number | undefined} */
  let only;

  /** @param {number[] | null} clause */
  const point = (clause) => {
    const cells = cellsOf(variables, clause ?? []);
    grid.paint("light", { because: cells });
    grid.reveal(cells[0]);
    fill(caption, clause ? clauseInWords(puzzle, variables, clause) : INVITATION);
  };
  const lists = h("div", { class: "stack" });
  const show = () => {
    const wanted = (/** @type {number[]} */ clause) =>
      only === undefined ||
      cellsOf(variables, clause).some((place) => cellsAt(puzzle, place).includes(only ?? -1));
    const rules = [...new Set(numbers)]
      .sort((a, b) => a - b)
      .map((rule) => {
        const left = groups
          .filter((group) => group.rule === rule)
          .map(({ title, clauses }) => ({ title, clauses: clauses.filter(wanted) }))
          .filter(({ clauses }) => clauses.length > 0);
        const name = named[rule]?.name.toLowerCase();
        const shown = someOf(left, name ? left.length : FIRST_GROUPS, ({ title, clauses }) =>
          clauseGroup(title, clauses, writers[notation], point),
        );
        const heading = h("h3", {}, `Rule ${rule}`, name && `: ${name}`);
        const none = h("p", { class: "muted" }, "No clause is needed.");
        return h("div", { class: "card pz-slot" }, heading, left.length > 0 ? shown : none);
      });
    const narrowed = only !== undefined && `Only the clauses about ${cellName(grid.board, only)}.`;
    const all = button("Show all", () => pick(only));
    fill(
      lists,
      narrowed && h("div", { class: "notice pz-trial" }, h("p", {}, narrowed), all),
      rules,
    );
    return narrowed || "All the clauses.";
  };
  /** @param {number | undefined} cell */
  const pick = (cell) => {
    only = cell === only ? undefined : cell;
    grid.paint("point", { on: only === undefined ? [] : [only] });
    point(null);
    announce(show());
  };

  /** @type {[string, string][]} */
  const notations = [
    ["names", "Names"],
    ["numbers", "DIMACS"],
  ];
  const total = groups.reduce((sum, group) => sum + group.clauses.length, 0);
  const size = `${counted(variables.length, "variable")} and ${counted(total, "clause")}.`;
  const meanings = legend.map((line) => {
    const [name, ...meaning] = line.split(": ");
    return h("li", {}, h("code", {}, name), `: ${meaning.join(": ")}`);
  });
  fill(
    host,
    h(
      "p",
      {},
      h("strong", {}, size),
      " A clause holds if one of its parts does: ∨ is “or”, ¬ is “not”.",
    ),
    h("ul", { class: "pz-legend" }, meanings),
    h(
      "div",
      { class: "row" },
      segmented("Notation", notations, notation, (chosen) => {
        notation = chosen;
        show();
      }),
      button("Download", () => download(`${puzzle.board.kind.name ?? "puzzle"}.cnf`, dimacs), {
        icon: "download",
      }),
    ),
    lists,
  );
  show();
  return pick;
}

/**
 * The first of some groups, with a button that adds more.
 * @template Group
 * @param {Group[]} groups
 * @param {number} first
 * @param {(group: Group) => HTMLElement} draw
 */
function someOf(groups, first, draw) {
  const list = h("div", { class: "pz-slot" });
  /** @param {number} count */
  const add = (count) => {
    list.append(...groups.slice(list.children.length).slice(0, count).map(draw));
    const left = groups.length - list.children.length;
    more.hidden = left === 0;
    more.textContent = `${counted(left, "more group")} like these`;
  };
  const more = button("", () => add(MORE_GROUPS));
  add(first);
  return [list, more];
}
