// "See it as SAT": from the grid to clauses, to the solver's output, to the solution.

import { AuditPanel } from "../../audit/panel.js";
import { segmented } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { ask, newestOnly } from "../../shell/engine.js";
import { isEdge } from "../grid/places.js";
import { GridView } from "../grid/view.js";
import { asDrawn } from "../marks.js";
import { refusal, waiting } from "../parts.js";
import { boardId } from "../puzzle.js";
import { edgeName, stateName } from "../words.js";
import { INVITATION, listClauses } from "./clause-list.js";
import { cellsOf, variablesInWords } from "./clauses.js";

/** @import { Puzzle } from "../puzzle.js" */
/** @import { Sat } from "./clause-list.js" */
/** @import { Child } from "../../shell/dom.js" */

const SECONDS = 5;

/** @type {(number: number, title: string, ...content: Child[]) => HTMLElement} */
const step = (number, title, ...content) =>
  h(
    "section",
    { class: "pz-step", "aria-label": title },
    h("h2", {}, h("span", { class: "pz-step-number" }, number), title),
    content,
  );

/** @type {import("../screen.js").View} */
export async function mountSat(root, { board, puzzle }, signal) {
  const newest = newestOnly(signal);
  const grid = new GridView(puzzle, "The puzzle", signal);
  const caption = h("p", { class: "pz-caption" }, INVITATION);
  const about = h("p", { class: "muted" });
  const [clauses, rest] = [h("div", { class: "pz-slot" }), h("div", { class: "stack" })];
  /** @type {(cell: number) => void} */
  let pickCell = () => {};
  grid.table.classList.add("pz-playable");
  grid.table.addEventListener("click", (event) => {
    const cell = grid.cellOf(event);
    if (cell === undefined) return;
    grid.moveCursor(cell);
    pickCell(cell);
  });
  grid.table.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    pickCell(grid.cursor);
  });

  /** @param {string} [encoding] */
  const show = async (encoding) => {
    const current = newest();
    about.textContent = puzzle.presentation.encodings[encoding ?? ""] ?? "";
    pickCell = () => {};
    grid.clear("light", "point");
    fill(caption, INVITATION);
    fill(clauses, waiting("Encoding and solving…"));
    fill(rest);
    try {
      const sat = await ask(
        "puzzle.sat",
        { board, encoding },
        { signal: current, seconds: SECONDS },
      );
      numberCells(grid, sat, () => true);
      pickCell = listClauses(clauses, sat, grid, caption);
      fill(rest, outputStep(sat, grid), solutionStep(sat, puzzle, current));
    } catch (error) {
      const advice = puzzle.encodings.length > 1 ? " Try another encoding." : "";
      fill(clauses, refusal(error, `The clauses were not found in ${SECONDS} seconds.${advice}`));
    }
  };

  const first = puzzle.presentation.firstEncoding(puzzle);
  const rank = (/** @type {string} */ name) =>
    Object.keys(puzzle.presentation.encodings).indexOf(name);
  /** @type {[string, string][]} */
  const names = puzzle.encodings.toSorted((a, b) => rank(a) - rank(b)).map((name) => [name, name]);
  const encodings =
    names.length > 1 &&
    h(
      "div",
      { class: "row" },
      h("b", {}, "Encoding"),
      segmented("Encoding", names, first ?? "", show),
    );
  root.append(
    h("h1", { class: "visually-hidden" }, "See it as SAT"),
    h(
      "div",
      { class: "pz-duo" },
      h(
        "div",
        { class: "pz-duo-side" },
        step(1, "The grid", h("p", {}, variablesInWords(puzzle))),
        h("div", { class: "pz-pinned" }, grid.element, caption),
      ),
      h(
        "div",
        { class: "stack" },
        step(2, "The clauses", encodings, about, clauses),
        rest,
        auditStep(puzzle, signal),
      ),
    ),
  );
  await show(first);
}

/**
 * Writes in each wanted cell's corner the number of its variable, where a cell has only one.
 * @type {(grid: GridView, sat: Sat, isWanted: (cell: number) => boolean) => void}
 */
function numberCells(grid, { variables }, isWanted) {
  if (grid.puzzle.values) return;
  const notes = variables.flatMap(({ cell, value }, index) =>
    cell !== null && value !== null && !isEdge(grid.puzzle, cell) && isWanted(cell)
      ? [[index + 1, [cell]]]
      : [],
  );
  grid.table.classList.add("pz-numbered");
  grid.paint("note", Object.fromEntries(notes));
}

/** @type {(sat: Sat, grid: GridView) => HTMLElement} */
function outputStep({ variables, output, solution, decided }, grid) {
  const cells = variables.filter(({ value }) => value !== null).length;
  // The cells' literals come first. The rest stay plain text: there can be thousands.
  const pieces = output.split(/(-?\d+)/);
  const shown = pieces.slice(0, 2 * cells).map((piece, index) => {
    if (index % 2 === 0) return piece;
    const onpointerenter = () =>
      grid.paint("light", { because: cellsOf(variables, [Number(piece)]) });
    return h(piece.startsWith("-") ? "span" : "mark", { onpointerenter }, piece);
  });
  const meaning = solution
    ? `The solver knows nothing of ${grid.puzzle.title}. It gives each variable a value so that every clause holds: a minus sign means false.`
    : decided
      ? "No choice of values makes every clause hold."
      : `The solver did not finish in ${SECONDS} seconds.`;
  const frame = { class: "pz-output", tabindex: 0, role: "group", "aria-label": "Output" };
  const printed = h("pre", frame, shown, pieces.slice(2 * cells).join(""));
  return step(3, "The solver’s output", h("p", {}, meaning), printed);
}

/** @type {(sat: Sat, puzzle: Puzzle, signal: AbortSignal) => HTMLElement} */
function solutionStep(sat, puzzle, signal) {
  const { solution, decided } = sat;
  if (!solution) {
    const text = decided
      ? "So the puzzle has no solution."
      : "So nothing is known of the solution.";
    return step(4, "The solution", h("p", {}, text));
  }
  const grid = new GridView(puzzle, "The solution", signal);
  grid.setMarks(asDrawn(puzzle, solution));
  numberCells(grid, sat, (cell) => solution[cell] === 1);
  const ofCells = puzzle.values
    ? "Each cell takes the value whose variable is true."
    : `A cell whose variable is true is ${stateName(puzzle, 1)}.`;
  const ofEdges = puzzle.edges?.values
    ? "Each edge takes the value whose variable is true."
    : `An edge whose variable is true has ${edgeName(puzzle, 1)}.`;
  const text = [puzzle.cells && ofCells, puzzle.edges && ofEdges].filter(Boolean).join(" ");
  return step(4, "The solution", h("p", {}, text), grid.element);
}

/** @type {(puzzle: Puzzle, signal: AbortSignal) => HTMLElement} */
function auditStep(puzzle, signal) {
  const panel = new AuditPanel(
    {
      models: "this puzzle’s solutions",
      audit: (subject, options) => ask("puzzle.audit", { board: puzzle.board, subject }, options),
      id: () => `puzzle-${boardId(puzzle.board)}`,
      drawGrid: (values, cells, shown) => {
        const grid = new GridView(puzzle, "Where they differ", shown);
        grid.setMarks(asDrawn(puzzle, values));
        grid.paint("error", { broken: cells });
        return grid.element;
      },
    },
    signal,
  );
  panel.refreshOnSight();
  return step(5, "Audit your own CNF", panel.element);
}
