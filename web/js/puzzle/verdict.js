// Says whether a puzzle has no, one or several solutions, and shows the evidence on its grid.

import { segmented } from "../shell/controls.js";
import { counted, h } from "../shell/dom.js";
import { cellsAt } from "./grid/places.js";
import { argumentList, cellsOn, clearStep, showArgument } from "./grid/steps.js";
import { asDrawn } from "./marks.js";
import { withCells } from "./parts.js";
import { asSentence, GRADES } from "./words.js";

/** @import { PuzzleConflict, PuzzleFlaw, PuzzleVerdict } from "../api.js" */
/** @import { Child } from "../shell/dom.js" */
/** @import { GridView } from "./grid/view.js" */

const FEW_CELLS = 9;

/** The engine quotes a rule that has no sentence. @param {string} text */
const withoutFormulas = (text) => text.replace(/`[^`]*`/g, "a rule without a name");

/** @type {(tone: string, title: string, ...content: Child[]) => HTMLElement} */
const card = (tone, title, ...content) =>
  h(
    "section",
    { class: `notice pz-card ${tone}`, "aria-label": "Verdict" },
    h("h2", {}, title),
    content,
  );

/**
 * @param {GridView} grid
 * @param {PuzzleVerdict} verdict
 */
export function verdictCard(grid, verdict) {
  clearStep(grid);
  switch (verdict.kind) {
    case "unique": {
      const [name, needs] = [GRADES[verdict.grade], grid.puzzle.presentation.needs[verdict.grade]];
      grid.setMarks(asDrawn(grid.puzzle, verdict.solution));
      return card("good", "Exactly one solution", h("p", {}, h("strong", {}, `${name}. `), needs));
    }
    case "several":
      return several(grid, verdict);
    case "unsolvable":
      return unsolvable(grid, verdict.conflict);
    case "misdrawn":
      return flawCard(grid, "Not a proper puzzle", [verdict.flaw]);
  }
}

/** What is wrong with the way a puzzle is drawn. @type {(grid: GridView, title: string, flaws: PuzzleFlaw[], mend?: Child) => HTMLElement} */
export function flawCard(grid, title, flaws, mend) {
  clearStep(grid);
  grid.setMarks();
  const wrong = flaws.flatMap(({ cells }) => cells);
  grid.paint("light", { wrong });
  grid.paint("note", { "!": wrong });
  const told = flaws.map(({ text }) => h("p", {}, withCells(grid, asSentence(text))));
  return card("warn", title, ...told, mend);
}

/** @type {(grid: GridView, verdict: Extract<PuzzleVerdict, {kind: "several"}>) => HTMLElement} */
function several(grid, { solutions, doubtful, undecided }) {
  const [common, marked] = [asDrawn(grid.puzzle, solutions[0]), [...doubtful, ...undecided]];
  // Only an edge whose cells are all in doubt can be so itself.
  const isMarked = new Set(marked);
  for (const place of common.keys()) {
    if (cellsAt(grid.puzzle, place).every((cell) => isMarked.has(cell))) common[place] = null;
  }
  /** @type {Record<string, import("./marks.js").Mark[]>} */
  const views = {
    common,
    one: asDrawn(grid.puzzle, solutions[0]),
    other: asDrawn(grid.puzzle, solutions[1]),
  };
  grid.setMarks(common);
  // Marks on nearly every cell would tell nothing, and hide what the setter is drawing.
  const isWideOpen = marked.length > Math.max(FEW_CELLS, 0.9 * grid.cells.length);
  grid.paint("light", { doubt: isWideOpen ? [] : marked });
  grid.paint("note", { "?": isWideOpen ? [] : marked });
  /** @type {[string, string][]} */
  const choices = [
    ["common", "In common"],
    ["one", "One"],
    ["other", "Another"],
  ];
  const which = `${counted(doubtful.length, "cell is", "cells are")} in doubt, marked “?”`;
  const how =
    grid.puzzle.sign.name === "shade"
      ? "shaded in one solution and white in another"
      : "the solutions differ there";
  const more = counted(undecided.length, "more cell is", "more cells are");
  const unsure = undecided.length > 0 ? ` ${more} marked since a long search could not tell.` : "";
  return card(
    "warn",
    "Several solutions",
    h("p", {}, isWideOpen ? "Hardly any cell is settled." : `${which}: ${how}.${unsure}`),
    segmented("Solution shown", choices, "common", (view) => grid.setMarks(views[view])),
  );
}

/** @type {(grid: GridView, conflict: PuzzleConflict) => HTMLElement} */
function unsolvable(grid, { text, cells, chain }) {
  const wrong = cellsOn(grid, cells);
  const showCells = () => {
    clearStep(grid);
    grid.paint("light", { wrong });
    grid.paint("note", { "✕": wrong });
  };
  grid.setMarks();
  showCells();
  const list = argumentList(grid, chain, (line) => {
    showArgument(grid, chain, line);
    list.setCurrent(line);
  });
  const why = h(
    "details",
    { ontoggle: showCells },
    h("summary", {}, "Why, line by line"),
    list.element,
  );
  return card(
    "bad",
    "No solution",
    h("p", {}, withCells(grid, withoutFormulas(text))),
    chain.length > 0 && why,
  );
}
