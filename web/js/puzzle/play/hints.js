// Hints in stages: where to look, why, and then the move. A wrong mark comes before all that.

import { button } from "../../shell/controls.js";
import { counted, fill, h } from "../../shell/dom.js";
import { ask, newestOnly } from "../../shell/engine.js";
import { announce } from "../../shell/notify.js";
import { isEdge, placeName, placeOf } from "../grid/places.js";
import {
  argumentList,
  clearStep,
  groundsOf,
  lightStep,
  showArgument,
  showGhosts,
} from "../grid/steps.js";
import { changesFor, factsOf, valueIn } from "../marks.js";
import { refusal, waiting, withCells } from "../parts.js";
import { asSentence, claim, edgeName, forPlayer, stateName, techniqueOf } from "../words.js";
import { bridgeOver, spanOf } from "./strokes.js";

/** @import { Operations, PuzzleStep } from "../../api.js" */
/** @import { Session } from "./session.js" */

/**
 * @typedef {object} Stage
 * @property {string} title
 * @property {string} text
 * @property {() => HTMLElement | void} [draw] Paints the grid, and may give more to show.
 * @property {string} [onward] The label of the button that leads on.
 * @property {() => void} [act] What that button does, if not to show the next stage.
 * @property {HTMLElement} [alternative]
 * @property {"warn"} [tone]
 */

const HINT_SECONDS = 5;

/** @param {Session} session */
export function hintPanel(session) {
  const { game, grid, settings } = session;
  const element = h("div", { class: "pz-slot" });
  const newest = newestOnly(session.signal);
  /** @type {Stage[]} */
  let stages = [];
  let shown = 0;

  const dismiss = () => {
    newest();
    stages = [];
    clearStep(grid);
    if (element.contains(document.activeElement)) control.focus({ preventScroll: true });
    fill(element);
  };

  /** @param {number} index */
  const show = (index) => {
    shown = index;
    const { title, text, draw, onward, alternative, tone } = stages[index];
    const hadFocus = element.contains(document.activeElement);
    const next = onward ? button(onward, advance, { kind: "primary" }) : undefined;
    const count =
      stages.length > 1 && h("span", { class: "muted" }, `${index + 1} of ${stages.length}`);
    const close = button("Close the hint", dismiss, {
      icon: "close",
      iconOnly: true,
      kind: "quiet",
    });
    const card = h(
      "section",
      { class: `notice pz-card ${tone ?? ""}`, "aria-label": "Hint" },
      h("div", { class: "pz-card-title" }, h("h2", {}, title), count, close),
      h("p", {}, withCells(grid, text)),
      next && h("div", { class: "row" }, next, alternative),
      draw?.() ?? null,
    );
    fill(element, card);
    // On a phone the controls may leave no room for it, but the grid must stay in sight.
    const below = card.getBoundingClientRect().bottom - innerHeight;
    scrollBy(0, Math.max(0, Math.min(below, grid.element.getBoundingClientRect().top)));
    if (hadFocus) (next ?? close).focus({ preventScroll: true });
    announce(`${title}. ${text}`);
  };

  const advance = async () => {
    if (stages.length > 0) {
      if (shown + 1 < stages.length) show(shown + 1);
      else (stages[shown].act ?? dismiss)();
      return;
    }
    if (game.record.solved) return;
    fill(element, waiting("Looking for a hint…", dismiss));
    try {
      const recent = game.recentCells();
      const impliedKnown = settings.neighbours && game.puzzle.presentation.aids.length > 0;
      const args = { game: withWhatIsPlain(game), recent, impliedKnown };
      const hint = await ask("puzzle.hint", args, { signal: newest(), seconds: HINT_SECONDS });
      game.record.hints += 1;
      game.saveAside();
      stages = stagesOf(hint, session);
      show(0);
    } catch (error) {
      fill(element, refusal(error, `No hint was found in ${HINT_SECONDS} seconds.`));
    }
  };

  const control = button("Hint", advance, { icon: "hint", kind: "primary", once: true });
  return { button: control, element, advance, dismiss };
}

/** A player needs no hint that no bridge leads off the grid. @param {import("../game.js").Game} game */
function withWhatIsPlain(game) {
  const [{ puzzle }, request] = [game, game.toRequest()];
  if (!puzzle.edges?.bridges) return request;
  const isUseless = (/** @type {number} */ place) =>
    isEdge(puzzle, place) && !bridgeOver(puzzle, place);
  const values = request.values.map((value, place) => value ?? (isUseless(place) ? 0 : null));
  return { ...request, values };
}

/** @type {(hint: Operations["puzzle.hint"]["reply"], session: Session) => Stage[]} */
function stagesOf(hint, session) {
  switch (hint.kind) {
    case "step":
      return stepStages(hint.step, session);
    case "mistake":
      return [mistakeStage(hint.cells, session)];
    case "choice":
      return [choiceStage(hint, session)];
    case "finished":
      return [{ title: "Nothing left to do", text: "Your marks are a solution." }];
    case "no-solution": {
      const text = "This puzzle cannot be solved, whatever you mark. Explain shows why.";
      return [{ title: "No solution", text, tone: "warn" }];
    }
  }
}

/** @type {(step: PuzzleStep, session: Session) => Stage[]} */
function stepStages(step, session) {
  const { technique, text, cells, rules, chain = [] } = step;
  const { grid, game } = session;
  const { puzzle } = game;
  const { name, idea } = techniqueOf(puzzle, technique);
  const reasons = chain.length === 0 && rules?.length ? asSentence(forPlayer(rules[0])) : idea;
  const { cells: because, names: named } = groundsOf(grid, step);
  // An argument rests on cells all over the grid, and is better found from where it starts.
  const start = chain.length > 0 || because.length === 0 ? cells : because;
  const names = start.slice(0, 4).map((mark) => placeName(puzzle, placeOf(puzzle, mark)));
  if (start.length > 4)
    names.push(`the other highlighted ${"side" in start[4] ? "edges" : "cells"}`);
  const makeMove = () => {
    const facts = factsOf(puzzle, cells).flatMap((fact) =>
      spanOf(puzzle, fact.cell).map((cell) => ({ ...fact, cell })),
    );
    session.play(changesFor(puzzle, game.marks, facts));
  };
  const drawMove = () => {
    lightStep(grid, because, cells);
    showGhosts(grid, cells);
  };
  const drawArgument = () => {
    /** @param {number} line */
    const pick = (line) => {
      showArgument(grid, chain, line);
      list.setCurrent(line);
    };
    const list = argumentList(grid, chain, pick);
    pick(chain.findIndex((link) => link.cells.length === 0));
    return list.element;
  };
  return [
    {
      title: "Where to look",
      text: `Look at ${new Intl.ListFormat("en-GB").format((start === because && named) || names)}.`,
      draw: () => lightStep(grid, start, []),
      onward: "Why?",
    },
    {
      title: name,
      text: reasons,
      draw: () => lightStep(grid, because, cells),
      onward: "Show the move",
    },
    {
      title: name,
      text: forPlayer(text),
      draw: chain.length > 0 ? drawArgument : drawMove,
      onward: "Make the move",
      act: makeMove,
    },
  ];
}

/** @type {(cells: number[], session: Session) => Stage} */
function mistakeStage(cells, session) {
  const { grid, game } = session;
  const one = cells.length === 1;
  const first = placeName(game.puzzle, cells[0]);
  const before = game.lastWithout(cells);
  const moves = game.record.played - before;
  const goBack = () => {
    game.goTo(before);
    session.changed(`${counted(moves, "move")} undone.`);
  };
  const value = valueIn(game.marks[cells[0]]);
  const joint = game.puzzle.sign.name === "shade" ? "" : "as ";
  /** @param {number} value */
  const said = (value) => {
    const { puzzle } = game;
    if (!isEdge(puzzle, cells[0]))
      return `No solution has ${first} ${joint}${stateName(puzzle, value)}.`;
    if (value > 0) return `No solution has ${edgeName(puzzle, value)} at ${first}.`;
    return `Every solution has ${puzzle.edges?.values ? "at least " : ""}${edgeName(puzzle, 1)} at ${first}.`;
  };
  const single = value === null ? `No solution fits what is ruled out in ${first}.` : said(value);
  const several = `The ${cells.length} crossed marks, from ${first} on,`;
  return {
    title: one ? "A mark is wrong" : "Some marks are wrong",
    text: one
      ? single
      : `${several} ${game.record.grade ? "differ from the solution" : "cannot all stand"}.`,
    tone: "warn",
    draw: () => {
      grid.paint("light", { wrong: cells });
      grid.paint("note", { "✕": cells });
      grid.reveal(cells[0]);
    },
    onward: one ? "Clear it" : "Clear them",
    act: () => session.play(cells.map((cell) => [cell, null])),
    alternative: moves > 1 ? button(`Go back ${moves} moves`, goBack) : undefined,
  };
}

/** @type {(choice: { cell: number, value: number }, session: Session) => Stage} */
function choiceStage({ cell, value }, session) {
  const { grid, game } = session;
  return {
    title: "Your choice",
    text: `Nothing is forced: the puzzle has several solutions. In one, ${claim(game.puzzle, cell, value)}.`,
    draw: () => {
      grid.paint("light", { target: [cell] });
      grid.reveal(cell);
    },
    onward: "Make the move",
    act: () => session.play([[cell, value]]),
  };
}
