// A puzzle as a token board beside its grid. Both show the one game, so a move on either is on both.

import { button, setAvailable } from "../../shell/controls.js";
import { counted, fill, h } from "../../shell/dom.js";
import { ask } from "../../shell/engine.js";
import { BoardView } from "../../tokens/board/view.js";
import { cellsAt } from "../grid/places.js";
import { changesFor, isTwoWay, pencillingIn, valueIn } from "../marks.js";
import { makePuzzle } from "../new-puzzle.js";
import { refusal, waiting } from "../parts.js";
import { startClock } from "../play/clock.js";
import { Session } from "../play/session.js";
import { celebrate } from "../play/win.js";
import { asSentence, stateName } from "../words.js";
import { cellsOf, clauseInWords } from "./clauses.js";

/** @import { Operations } from "../../api.js" */
/** @import { Spot } from "../../tokens/board/model.js" */
/** @import { SavedGame } from "../play/saved-game.js" */

const SECONDS = 5;

/** @type {import("../screen.js").View} */
export async function mountTokens(root, game, signal) {
  const progress = h("div", { class: "pz-slot" });
  const order = /** @type {const} */ ({
    kind: game.board.kind,
    width: 4,
    height: 4,
    grade: "easy",
    seed: "",
  });
  const small = button("New 4×4", () => makePuzzle(order, progress, signal, "tokens"), {
    once: true,
  });
  small.hidden = !game.puzzle.generates;
  const body = h("div", {}, waiting("Turning the rules into boxes…"));
  root.append(body);
  try {
    const tokens = await ask("puzzle.tokens", { board: game.board }, { signal, seconds: SECONDS });
    await playBoth(body, game, tokens, [small, progress], signal);
  } catch (error) {
    const said = refusal(error, `The boxes were not found in ${SECONDS} seconds.`);
    // A new one of the same size would fare no better.
    small.hidden ||= game.board.width <= order.width && game.board.height <= order.height;
    const heading = h("h1", {}, `${game.puzzle.title} as tokens`);
    fill(
      body,
      h("div", { class: "prose card stack" }, heading, said, h("div", {}, small), progress),
    );
  }
}

/**
 * @param {HTMLElement} body
 * @param {SavedGame} game
 * @param {Operations["puzzle.tokens"]["reply"]} tokens
 * @param {HTMLElement[]} another The button that makes a small puzzle, and its progress.
 * @param {AbortSignal} signal
 */
function playBoth(body, game, { board, variables, groups }, [small, progress], signal) {
  const session = new Session(game, signal);
  // Unseen here, but it is the same game, so its time goes on.
  startClock(session);
  const { grid } = session;
  const { puzzle } = game;
  const where = puzzle.edges ? (puzzle.cells ? "cell or edge" : "edge") : "cell";
  const hasValues = puzzle.values || puzzle.edges?.values;
  const invitation = hasValues
    ? `Pick a square to give its ${where} that value, or a round to rule the value out.`
    : puzzle.edges
      ? `Pick a square to ${puzzle.cells ? "mark" : "draw"} its ${where}, or a round to leave it empty.`
      : `Pick a square if its cell is ${stateName(puzzle, 1)}, or a round if it is ${stateName(puzzle, 0)}.`;
  const groupOf = groups.flatMap((group) => Array.from({ length: group.boxes }, () => group));
  const caption = h("p", { class: "pz-caption" }, invitation);
  const status = h("div", { class: "pz-slot" });
  /** Keeps the shapes of some tokens. A helper's colour has no cell to mark. @param {number[]} tokens */
  const keep = (tokens) => {
    const facts = tokens.flatMap((token) => {
      const { cell, value } = variables[Math.abs(token) - 1];
      return cell === null || value === null ? [] : { cell, value, holds: token > 0 };
    });
    if (facts.length === 0) fill(caption, "That colour is a helper: it follows from the grid.");
    if (!game.record.solved) session.play(changesFor(puzzle, game.marks, facts));
  };
  /** By colour, from the marks. @param {boolean | null} open What an open cell counts as. */
  const values = (open) =>
    variables.map(({ cell, value }) => {
      if (cell === null || value === null) return null;
      const mark = game.marks[cell];
      if (valueIn(mark) !== null) return mark === value;
      return pencillingIn(mark).ruledOut.includes(value) ? false : open;
    });

  /** @param {Spot | null} spot */
  const onPoint = (spot) => {
    const box = spot ? board.boxes[spot.box] : [];
    const target = cellsOf(variables, spot ? [spot.token] : []);
    grid.paint("light", { because: cellsOf(variables, box), target });
    if (!spot) return fill(caption, invitation);
    const { rule, title } = groupOf[spot.box];
    const name = puzzle.presentation.rules[rule]?.name ?? asSentence(title).slice(0, -1);
    return fill(caption, h("strong", {}, `${name}: `), clauseInWords(puzzle, variables, box));
  };
  const view = new BoardView(board, {
    label: "The puzzle as a token board",
    largest: 56,
    onPoint,
    onPick: ({ token }) => keep([token]),
  });
  signal.addEventListener("abort", () => view.destroy());

  labelCells(grid, board, variables);
  /** @param {number | undefined} cell */
  const pointAtCell = (cell) => {
    const colors = variables.flatMap((it, at) =>
      it.cell !== null && cellsAt(puzzle, it.cell).includes(cell ?? -1) ? [at + 1, -at - 1] : [],
    );
    view.highlight({ tokens: colors.map((token) => ({ token })) });
  };
  grid.table.addEventListener("pointerover", (event) => pointAtCell(grid.cellOf(event)));
  grid.table.addEventListener("pointerleave", () => pointAtCell(undefined));
  const { onCursor } = grid;
  grid.onCursor = (cell) => {
    onCursor(cell);
    pointAtCell(cell);
  };

  /** The marks as a game of tokens. */
  const tokenGame = () => ({
    board,
    rules: /** @type {const} */ ("classic"),
    moves: values(null).flatMap((value, at) =>
      value === null ? [] : `${value ? "r" : "s"}${at + 1}`,
    ),
  });
  const playForced = async () => {
    const before = JSON.stringify(game.marks);
    const moves = await ask("tokens.forced", tokenGame(), { signal });
    if (game.record.solved || JSON.stringify(game.marks) !== before) return;
    if (moves.length > 0)
      keep(moves.map((move) => Number(move.slice(1)) * (move[0] === "r" ? 1 : -1)));
  };
  const forced = button("Forced moves", playForced);

  session.onMarks = () => view.show({ values: values(null) });
  session.onPosition = async ({ solved }, justWon) => {
    if (justWon) celebrate(grid);
    if (solved) {
      view.show({ values: values(false) });
      setAvailable(forced, false);
      const text = " Every box keeps a token, so every rule holds.";
      fill(status, h("p", { class: "notice good" }, h("strong", {}, "Solved!"), text));
      return;
    }
    const before = JSON.stringify(game.marks);
    const { boxes, has_forced } = await ask("tokens.position", tokenGame(), { signal });
    if (JSON.stringify(game.marks) !== before) return;
    const count = (/** @type {string} */ state) => boxes.filter((box) => box === state).length;
    const empty =
      count("empty") > 0 && ` ${counted(count("empty"), "box is", "boxes are")} empty: undo.`;
    const last =
      count("last") > 0 && ` ${counted(count("last"), "is", "are")} down to a last token.`;
    fill(
      status,
      h(
        "p",
        { class: `notice ${empty ? "bad" : ""}` },
        `${count("safe")} of ${boxes.length} boxes are safe.`,
        empty || last,
      ),
    );
    setAvailable(forced, has_forced && !empty);
    if (empty) view.reveal(boxes.indexOf("empty"));
  };

  const idea = `Each ${hasValues ? `value of ${puzzle.cells ? "a" : "an"} ${where}` : where} is a colour, and each box is one demand of a rule. Leave no box empty.`;
  fill(
    body,
    h(
      "div",
      { class: "pz-duo pz-both" },
      h(
        "div",
        { class: "pz-duo-side" },
        h(
          "div",
          { class: "pz-title" },
          h("h1", {}, `${game.puzzle.title} as tokens`),
          h("p", { class: "pz-facts" }, idea),
        ),
        h("div", { class: "pz-pinned" }, grid.element, caption),
        h(
          "div",
          { class: "pz-panel" },
          session.keypad,
          session.toolbar,
          status,
          h(
            "div",
            { class: "row pz-even" },
            forced,
            button("Restart", () => session.restart()),
            small,
          ),
          progress,
          session.errors,
        ),
      ),
      view.element,
    ),
  );
  return session.refresh();
}

/**
 * Gives each place that has one colour its label.
 * @param {import("../grid/view.js").GridView} grid
 * @param {import("../../api.js").TokenBoard} board
 * @param {import("./clauses.js").Variable[]} variables
 */
function labelCells(grid, { paints }, variables) {
  const notes = variables.flatMap(({ cell, value }, at) => {
    if (
      cell === null ||
      value === null ||
      !isTwoWay(grid.puzzle, cell) ||
      (grid.puzzle.values && cell < grid.cells.length)
    )
      return [];
    grid.elementAt(cell).style.setProperty("--note", paints[at].fill);
    grid.elementAt(cell).style.setProperty("--note-ink", paints[at].ink);
    return [[paints[at].label, [cell]]];
  });
  grid.table.classList.add("pz-numbered");
  grid.paint("note", Object.fromEntries(notes));
}
