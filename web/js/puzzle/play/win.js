// What greets a solved puzzle.

import { button } from "../../shell/controls.js";
import { counted, h, prefersStillness } from "../../shell/dom.js";
import { icon } from "../../shell/icons.js";
import { makePuzzle, nextStarter, openNewPuzzle, sizeToOffer } from "../new-puzzle.js";
import { openPuzzle } from "../open.js";
import { isFixed } from "../puzzle.js";
import { GRADES, timeName } from "../words.js";

/** @import { PuzzleGrade } from "../../api.js" */

const WAVE_MS = 900;
/** More cells than these would not move smoothly. */
const MOST_ANIMATED = 900;

/**
 * Sends a wave over the grid, from the cell of the last move.
 * @param {import("../grid/view.js").GridView} grid
 */
export function celebrate({ cells, cursor, puzzle, board: { width, height } }) {
  if (prefersStillness() || cells.length > MOST_ANIMATED) return;
  cells.forEach((element, cell) => {
    const down = Math.floor(cell / width) - Math.floor(cursor / width);
    const distance = Math.hypot(down, (cell % width) - (cursor % width));
    const delay = (WAVE_MS * distance) / Math.hypot(width, height);
    const frames =
      element.dataset.mark === "shaded" && !puzzle.sign.isWritten
        ? { rotate: ["y 0deg", "y 360deg"] }
        : { scale: [1, 0.7, 1.14, 1], borderRadius: ["14%", "50%", "22%", "14%"] };
    element.animate(frames, { delay, duration: 650, easing: "ease-in-out" });
  });
}

/** @param {import("./session.js").Session} session */
export function winCard({ game, settings, signal }) {
  const { seconds, hints } = game.record;
  if (game.marks.every((mark, cell) => mark === null || isFixed(game.puzzle, cell))) {
    const text = "This grid meets every rule as it stands, so there is nothing to solve.";
    return h("p", { class: "notice warn" }, text);
  }
  const progress = h("div", { class: "pz-slot" });
  const time = settings.clock ? `In ${timeName(seconds)}, with` : "With";
  const { isReceived, played } = game.record;
  const [title, how] = !isReceived
    ? ["Solved!", `${time} ${hints ? counted(hints, "hint") : "no hints"}.`]
    : played === 1
      ? ["A solution", "It came with the puzzle."]
      : ["Solved!", "From marks that came with the puzzle."];
  const alone = () => openPuzzle({ board: game.board }, "play", signal);
  return h(
    "section",
    { class: "pz-win", "aria-label": "Solved" },
    h(
      "div",
      { class: "pz-win-title" },
      h("span", { class: "pz-seal" }, icon("check")),
      h("div", {}, h("h2", {}, title), h("p", {}, how)),
    ),
    h(
      "div",
      { class: "row" },
      isReceived && button("Solve it myself", alone, { once: true }),
      waysOn(game, progress, signal),
    ),
    progress,
  );
}

/** @type {(game: import("./saved-game.js").SavedGame, progress: HTMLElement, signal: AbortSignal) => HTMLElement[]} */
function waysOn(game, progress, signal) {
  const { puzzle, record } = game;
  const look = /** @type {const} */ ({ kind: "primary", once: true });
  if (!puzzle.generates) {
    const next = async () => {
      const board = await nextStarter(puzzle.board.kind, signal);
      return board ? openPuzzle({ board }, "play", signal) : openNewPuzzle(game, signal);
    };
    return [button("Next puzzle", next, look)];
  }
  const grades = /** @type {PuzzleGrade[]} */ (Object.keys(GRADES));
  const size = sizeToOffer(puzzle);
  const order = { kind: puzzle.board.kind, ...size, grade: record.grade ?? "easy", seed: "" };
  const harder = grades[grades.indexOf(order.grade) + 1];
  // Small puzzles grow before they get harder, since they do not come in every grade.
  const side = puzzle.presentation.sideForEveryGrade ?? 0;
  const stepUp =
    Math.min(size.width, size.height) < side && order.grade !== "easy"
      ? { ...order, width: side, height: side }
      : harder && { ...order, grade: harder };
  const next = button("Next puzzle", () => makePuzzle(order, progress, signal), look);
  if (!stepUp) return [next];
  return [next, button("A harder one", () => makePuzzle(stepUp, progress, signal), { once: true })];
}
