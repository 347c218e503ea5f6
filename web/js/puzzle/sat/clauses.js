// A group of clauses as a list to point at. It is one tab stop, with arrow keys inside.

import { button } from "../../shell/controls.js";
import { counted, h } from "../../shell/dom.js";
import { isEdge, placeName } from "../grid/places.js";
import { isTwoWay } from "../marks.js";
import { asSentence, claim, edgeName, stateName } from "../words.js";

/** @typedef {import("../../api.js").Operations["puzzle.sat"]["reply"]["variables"][number]} Variable */

/** How many clauses are shown at first, and how many each press adds. */
const FIRST = 18;
const MORE = 200;

/**
 * @param {string} title
 * @param {number[][]} clauses
 * @param {(clause: number[]) => string} write
 * @param {(clause: number[] | null) => void} onPoint
 */
export function clauseGroup(title, clauses, write, onPoint) {
  /** @type {HTMLElement[]} */
  const chips = [];
  const list = h("div", { class: "pz-chips", role: "toolbar", "aria-label": title });
  let stop = 0;

  /** @param {number} index */
  const chip = (index) => {
    const point = () => onPoint(clauses[index]);
    const onfocus = () => {
      chips[stop].tabIndex = -1;
      stop = index;
      chips[stop].tabIndex = 0;
      point();
    };
    const tabindex = index === 0 ? 0 : -1;
    const listeners = { onpointerenter: point, onclick: point, onfocus };
    return h(
      "button",
      { type: "button", class: "pz-chip pz-clause", tabindex, ...listeners },
      write(clauses[index]),
    );
  };
  /** @param {number} count */
  const add = (count) => {
    const start = chips.length;
    while (chips.length < Math.min(clauses.length, start + count)) chips.push(chip(chips.length));
    list.append(...chips.slice(start));
    const left = clauses.length - chips.length;
    more.hidden = left === 0;
    more.textContent =
      left > MORE ? `Show ${MORE} of ${left.toLocaleString("en")} more` : `Show ${left} more`;
    return chips[start];
  };
  const more = button("", () => add(MORE).focus(), { kind: "quiet" });
  list.addEventListener("keydown", (event) => {
    const [before, after] = [stop - 1, stop + 1];
    const keys = { ArrowLeft: before, ArrowUp: before, ArrowRight: after, ArrowDown: after };
    const to = { ...keys, Home: 0, End: chips.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    chips[to]?.focus();
  });
  add(clauses.length <= FIRST + 6 ? clauses.length : FIRST);

  const count = h("span", { class: "muted" }, counted(clauses.length, "clause"));
  return h("div", { class: "pz-group" }, h("p", {}, asSentence(title), " ", count), list, more);
}

/**
 * @param {import("../puzzle.js").Puzzle} puzzle
 * @param {Variable[]} variables
 * @param {number[]} clause
 */
export function clauseInWords(puzzle, variables, clause) {
  const parts = clause.map((literal) => {
    const { name, cell, value } = variables[Math.abs(literal) - 1];
    if (cell === null || value === null) return `${name} is ${literal > 0}`;
    if (literal > 0) return claim(puzzle, cell, value);
    if (isTwoWay(puzzle, cell)) return claim(puzzle, cell, 1 - value);
    const place = placeName(puzzle, cell);
    if (!isEdge(puzzle, cell)) return `${place} is not ${stateName(puzzle, value)}`;
    if (value === 0) return `${place} has at least ${edgeName(puzzle, 1)}`;
    return `${place} does not have ${edgeName(puzzle, value)}`;
  });
  return parts.length > 0 ? `${parts.join(", or ")}.` : "An empty clause: nothing can meet it.";
}

/** What the variables of an answer mean. @param {import("../puzzle.js").Puzzle} puzzle */
export function variablesInWords(puzzle) {
  const { cells, edges, values } = puzzle;
  const ofCells = values
    ? "Each cell has a variable for each value, which is true if the cell holds that value."
    : `Each cell is a variable, numbered in its corner, and true if the cell is ${stateName(puzzle, 1)}.`;
  const ofEdges = edges?.values
    ? "Each edge has a variable for each value, which is true if the edge has that value."
    : `Each edge is a variable, which is true if it has ${edgeName(puzzle, 1)}.`;
  return [cells && ofCells, edges && ofEdges].filter(Boolean).join(" ");
}

/** The places that some literals speak of. @type {(variables: Variable[], literals: number[]) => number[]} */
export const cellsOf = (variables, literals) =>
  literals.flatMap((literal) => variables[Math.abs(literal) - 1]?.cell ?? []);
