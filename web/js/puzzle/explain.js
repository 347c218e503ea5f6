// A puzzle's explanation, step by step. An argument by contradiction is walked line by line.

import { button, setAvailable } from "../shell/controls.js";
import { counted, fill, h, withCode } from "../shell/dom.js";
import { ask } from "../shell/engine.js";
import { announce } from "../shell/notify.js";
import { listenForShortcuts } from "../shell/shortcuts.js";
import { argumentList, clearStep, groundsOf, lightStep, showArgument } from "./grid/steps.js";
import { GridView } from "./grid/view.js";
import { changesFor, factsOf } from "./marks.js";
import { LONGEST_SEARCH, layout, refusal, waiting, withCells } from "./parts.js";
import { commandFor } from "./puzzle.js";
import { verdictCard } from "./verdict.js";
import { forPlayer, GRADES, sizeName, techniqueOf } from "./words.js";

/** @import { Operations, PuzzleStep } from "../api.js" */
/** @import { Mark } from "./marks.js" */
/** @import { Puzzle } from "./puzzle.js" */

/** How long playing stays on a page: a base, and some more for each character to read. */
const PAGE_MS = 700;
const CHARACTER_MS = 22;

/** @type {import("./screen.js").View} */
export async function mountExplanation(root, { board, puzzle }, signal) {
  const grid = new GridView(puzzle, "The puzzle being explained", signal);
  const facts = h("p", { class: "pz-facts" }, sizeName(board));
  const panel = h("div", { class: "pz-slot" }, waiting("Solving it as a person would…"));
  const title = h("div", { class: "pz-title" }, h("h1", {}, "Step by step"), facts);
  root.append(layout([title], grid.element, [panel]));
  try {
    const explanation = await ask("puzzle.explain", { board }, { signal, seconds: LONGEST_SEARCH });
    const { verdict, steps, omitted } = explanation;
    if (verdict.kind === "unique") facts.append(` · ${GRADES[verdict.grade]}`);
    if (steps.length > 0) facts.append(` · ${counted(steps.length + omitted, "step")}`);
    fill(panel, steps.length > 0 ? stepper(grid, explanation, signal) : verdictCard(grid, verdict));
  } catch (error) {
    const advice = `\`${commandFor(board.kind, "explain")}\` can take longer.`;
    fill(panel, refusal(error, `It was not explained in ${LONGEST_SEARCH} seconds. ${advice}`));
  }
}

/**
 * Page 0 is the bare puzzle, page `n` is step `n`, and the last page is the verdict. On a step's
 * page, `line` runs through its argument, and one past that is its conclusion.
 * @param {GridView} grid
 * @param {Operations["puzzle.explain"]["reply"]} explanation
 * @param {AbortSignal} signal
 */
function stepper(grid, { steps, omitted, verdict }, signal) {
  const { puzzle } = grid;
  const last = steps.length + 1;
  let [page, line] = [0, 0];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  /** @type {ReturnType<typeof argumentList> | undefined} */
  let list;
  const card = h("div", { class: "pz-slot" });
  const chainAt = (/** @type {number} */ at) => steps[at - 1]?.chain ?? [];

  /** @param {number} count */
  const showMarksAfter = (count) => {
    const facts = factsOf(
      puzzle,
      steps.slice(0, count).flatMap((step) => step.cells),
    );
    /** @type {Mark[]} */
    const marks = [...puzzle.givens];
    for (const [cell, mark] of changesFor(puzzle, marks, facts)) marks[cell] = mark;
    grid.setMarks(marks);
  };

  const cardOfPage = () => {
    const step = steps[page - 1];
    list = step?.chain && argumentList(grid, step.chain, (picked) => byHand(page, picked));
    if (step)
      return stepCard(grid, step, `Step ${page} of ${steps.length + omitted}`, list?.element);
    if (page === 0) return introduction();
    const rest = `The page holds no more steps. \`${commandFor(grid.board.kind, "explain")}\` gives the other ${omitted}.`;
    return [
      omitted > 0 && h("p", { class: "notice warn" }, withCode(rest)),
      verdictCard(grid, verdict),
    ];
  };

  /** @type {(toPage: number, toLine: number) => string} What is shown, in words. */
  const go = (toPage, toLine) => {
    const turned = toPage !== page || !card.firstChild;
    [page, line] = [toPage, toLine];
    const [step, chain] = [steps[page - 1], chainAt(page)];
    const arguing = line < chain.length;
    if (page < last) showMarksAfter(arguing ? page - 1 : page);
    if (turned) {
      clearStep(grid);
      fill(card, cardOfPage());
    }
    if (arguing) showArgument(grid, chain, line);
    else if (step) lightStep(grid, groundsOf(grid, step).cells, step.cells);
    list?.setCurrent(line);
    slider.value = String(page);
    slider.ariaValueText = step
      ? `Step ${page} of ${steps.length}`
      : page
        ? "The end"
        : "The start";
    for (const control of [first, previous]) setAvailable(control, page > 0);
    for (const control of [next, end]) setAvailable(control, page < last);
    return chain[line]?.text ?? step?.text ?? card.querySelector("h2")?.textContent ?? "";
  };

  /** @returns {[number, number]} */
  const ahead = () =>
    line < chainAt(page).length ? [page, line + 1] : [Math.min(page + 1, last), 0];
  /** @returns {[number, number]} */
  const behind = () =>
    line > 0 ? [page, line - 1] : [Math.max(page - 1, 0), chainAt(page - 1).length];
  const pause = () => {
    clearTimeout(timer);
    timer = undefined;
    play.ariaPressed = "false";
  };
  const playOn = () => {
    const text = page === last ? go(1, 0) : go(...ahead());
    play.ariaPressed = "true";
    timer = setTimeout(playOn, PAGE_MS + CHARACTER_MS * text.length);
    if (page === last) pause();
  };
  /** @type {(toPage: number, toLine: number) => void} */
  const byHand = (toPage, toLine) => {
    pause();
    announce(go(toPage, toLine));
  };

  const forward = () => byHand(...ahead());
  const back = () => byHand(...behind());
  const first = button("To the start", () => byHand(0, 0), { icon: "first", iconOnly: true });
  const previous = button("Back", back, { icon: "back", iconOnly: true });
  const next = button("Next", forward, { icon: "forward", kind: "primary" });
  const end = button("To the end", () => byHand(last, 0), { icon: "last", iconOnly: true });
  const play = button("Play through", () => (timer ? pause() : playOn()), {
    icon: "play",
    iconOnly: true,
  });
  const slider = h("input", { type: "range", min: 0, max: last, "aria-label": "Step" });
  slider.addEventListener("input", () => byHand(slider.valueAsNumber, 0));
  listenForShortcuts(
    { forward, back, first: () => byHand(0, 0), last: () => byHand(last, 0) },
    signal,
  );
  signal.addEventListener("abort", pause);
  pause();
  go(0, 0);

  /** @param {string} technique */
  const toNextUse = (technique) => {
    const later = steps.findIndex((step, index) => index >= page && step.technique === technique);
    byHand(1 + (later < 0 ? steps.findIndex((step) => step.technique === technique) : later), 0);
  };
  const controls = h("div", { class: "pz-toolbar pz-stepper" }, first, previous, next, end, play);
  return [controls, slider, card, techniquesUsed(puzzle, steps, toNextUse)];
}

function introduction() {
  return h(
    "section",
    { class: "notice pz-card" },
    h("h2", {}, "The easiest step first"),
    h("p", {}, "Each step tints the cells that it rests on, and outlines what it settles."),
    h("p", {}, "Going on gives the solution away. Your own marks stay as they are."),
  );
}

/** @type {(grid: GridView, step: PuzzleStep, count: string, argument?: HTMLElement) => HTMLElement} */
function stepCard(grid, { technique, text }, count, argument) {
  const heading = h("h2", {}, techniqueOf(grid.puzzle, technique).name);
  return h(
    "section",
    { class: "notice pz-card", "aria-label": "This step" },
    h("div", { class: "pz-card-title" }, heading, h("span", { class: "muted" }, count)),
    argument,
    h("p", {}, withCells(grid, forPlayer(text))),
  );
}

/**
 * @param {Puzzle} puzzle
 * @param {PuzzleStep[]} steps
 * @param {(technique: string) => void} onPick
 */
function techniquesUsed(puzzle, steps, onPick) {
  const chips = Object.keys(puzzle.presentation.techniques).map((technique) => {
    const uses = steps.filter((step) => step.technique === technique).length;
    const attributes = { type: "button", class: "pz-chip", onclick: () => onPick(technique) };
    return (
      uses > 0 &&
      h("button", attributes, techniqueOf(puzzle, technique).name, " ", h("b", {}, uses))
    );
  });
  return h(
    "section",
    { class: "pz-slot", "aria-label": "Techniques" },
    h("h2", { class: "pz-label" }, "Go to the next use of"),
    h("div", { class: "pz-chips" }, chips),
  );
}
