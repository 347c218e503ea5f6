// Choosing another puzzle of a kind: a generated one, a starter, a pasted one, or one played before.

import { button, field, segmented } from "../shell/controls.js";
import { openDialog } from "../shell/dialog.js";
import { fill, h } from "../shell/dom.js";
import { ask } from "../shell/engine.js";
import { earlierGames } from "./earlier.js";
import { blankOfKind } from "./editor/draft.js";
import { openPuzzle } from "./open.js";
import { kindFor, paramPhrases } from "./parameters.js";
import { LONGEST_SEARCH, refusal, sideInput, waiting } from "./parts.js";
import { openPaste } from "./paste.js";
import { boardId, commandFor, MAX_SIDE, shippedKinds } from "./puzzle.js";
import { games } from "./saves.js";
import { GRADES, sizeName } from "./words.js";

/** @import { PuzzleBoard, PuzzleGrade, PuzzleKind, PuzzleOrder } from "../api.js" */
/** @import { SavedGame } from "./play/saved-game.js" */
/** @import { Puzzle } from "./puzzle.js" */

/** @typedef {{ width: number, height: number }} Size */

/** The puzzle generated last. Its seed is shown but never saved: a later generator may differ. */
let latest = { board: "", seed: "" };
let generation = new AbortController();

/** @param {PuzzleBoard} board */
export const seedOf = (board) => (boardId(board) === latest.board ? latest.seed : "");

/** A puzzle's own size, unless that is too small to be generated. @type {(puzzle: Puzzle) => Size} */
export function sizeToOffer({ board: { width, height }, presentation }) {
  const { smallestSide = 1, sideForEveryGrade: side = smallestSide } = presentation;
  return Math.min(width, height) >= smallestSide
    ? { width, height }
    : { width: side, height: side };
}

/** The first of a kind's starters that is not solved yet. @type {(kind: PuzzleKind, signal: AbortSignal) => Promise<PuzzleBoard | undefined>} */
export async function nextStarter(kind, signal) {
  const shipped = (await shippedKinds(signal)).find(({ name }) => name === kind.name);
  return shipped?.starters.find((board) => !games.get(boardId(board))?.solved);
}

/**
 * Generates a puzzle and opens it.
 * @param {PuzzleOrder} order With an empty seed, a fresh one is drawn.
 * @param {HTMLElement} progress Where the wait, with its Cancel button, or a refusal is shown.
 * @param {AbortSignal} lifetime
 * @param {import("./routes.js").ViewName} [view]
 */
export async function makePuzzle(order, progress, lifetime, view = "play") {
  const seed = order.seed.trim() || String(crypto.getRandomValues(new Uint32Array(1))[0] % 1e6);
  generation.abort();
  const own = new AbortController();
  generation = own;
  const { signal } = own;
  lifetime.addEventListener("abort", () => own.abort());
  const cancel = () => {
    own.abort();
    fill(progress, h("p", { class: "notice", role: "status" }, "Cancelled."));
  };
  fill(progress, waiting(`Making a puzzle of ${sizeName(order)}…`, cancel));
  try {
    const options = { signal, seconds: LONGEST_SEARCH };
    const board = await ask("puzzle.generate", { ...order, seed }, options);
    latest = { board: boardId(board), seed };
    await openPuzzle({ board, grade: order.grade }, view, signal);
  } catch (error) {
    const command = `${commandFor(order.kind, "generate")} --size ${order.width}x${order.height} --grade ${order.grade}`;
    const advice = `Try again, choose another size or grade, or give it longer with \`${command}\`.`;
    fill(
      progress,
      refusal(error, `No such puzzle was found in ${LONGEST_SEARCH} seconds. ${advice}`),
    );
  }
}

/** Generates an easy puzzle of rules that have none yet. @type {(kind: PuzzleKind, progress: HTMLElement, signal: AbortSignal) => Promise<void>} */
export async function makeFirst(kind, progress, signal) {
  const { width, height } = (await blankOfKind(kind, undefined, signal)).board;
  await makePuzzle({ kind, width, height, grade: "easy", seed: "" }, progress, signal);
}

/**
 * @param {SavedGame} current Its size and grade are offered first.
 * @param {AbortSignal} signal
 */
export async function openNewPuzzle(current, signal) {
  const { puzzle, record } = current;
  const shipped = (await shippedKinds(signal)).find(({ name }) => name === puzzle.board.kind.name);
  const closed = new AbortController();
  const paste = () => {
    dialog.close();
    openPaste(puzzle, "Play it", (game) => openPuzzle(game, "play", signal));
  };
  const pasteButton = button("Paste…", paste, { icon: "upload" });
  const grade = record.grade ?? "easy";
  const dialog = openDialog(
    `New ${puzzle.title === "Puzzle" ? "puzzle" : puzzle.title}`,
    puzzle.generates
      ? orderForm(puzzle, shipped?.sizes ?? [], grade, pasteButton, closed.signal)
      : [
          h("p", { class: "muted" }, "The page makes none of these. Paste one, or set your own."),
          h("div", { class: "row pz-even" }, pasteButton),
        ],
    starterList(shipped?.starters ?? [], signal),
    earlierGames(puzzle.board.kind, current.id),
    h("a", { href: "#/puzzles" }, "Other kinds of puzzle"),
  );
  dialog.addEventListener("close", () => closed.abort());
}

/** @type {(puzzle: Puzzle, sizes: Size[], grade: PuzzleGrade, paste: HTMLElement, signal: AbortSignal) => HTMLElement} */
function orderForm(puzzle, sizes, firstGrade, paste, signal) {
  const { presentation, board } = puzzle;
  const size = sizeToOffer(puzzle);
  const width = sideInput(size.width, presentation.smallestSide ?? 1, MAX_SIDE);
  const height = sideInput(size.height, presentation.smallestSide ?? 1, MAX_SIDE);
  const seed = h("input", { inputmode: "numeric", placeholder: "Any", autocomplete: "off" });
  const progress = h("div", { class: "pz-slot" });
  let grade = firstGrade;
  const needs = h("p", { class: "muted" }, presentation.needs[grade]);

  const chosen = () => ({ width: width.valueAsNumber, height: height.valueAsNumber });
  /** @type {[string, string][]} */
  const labels = sizes.map((it) => [
    sizeName(it),
    it.width === it.height ? `${it.width}` : sizeName(it),
  ]);
  const usual = segmented("Size", labels, sizeName(size), (name) => {
    [width.value, height.value] = name.split("×");
  });
  const names = /** @type {[PuzzleGrade, string][]} */ (Object.entries(GRADES));
  // Suppositions finish nearly every random Sudoku, so a search for an expert one would only fail.
  const offered = names.filter(
    ([name]) => name !== "expert" || name === firstGrade || board.kind.name !== "sudoku",
  );
  const grades = segmented("Grade", offered, grade, (it) => {
    grade = it;
    needs.textContent = presentation.needs[grade];
  });
  for (const input of [width, height]) {
    input.addEventListener("input", () => {
      for (const radio of usual.querySelectorAll("input"))
        radio.checked = radio.value === sizeName(chosen());
    });
  }

  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const kind = kindFor(puzzle, chosen().height);
    return makePuzzle({ kind, ...chosen(), grade, seed: seed.value }, progress, signal);
  };
  const make = h(
    "button",
    { class: "button primary", autofocus: true, "data-once": true },
    "Make a puzzle",
  );
  return h(
    "form",
    { class: "pz-new", onsubmit },
    h("h3", {}, "Size"),
    sizes.length > 0 && usual,
    h(
      "div",
      { class: "pz-fields" },
      field("Width", width),
      field("Height", height),
      field("Seed", seed),
    ),
    h("h3", {}, "Grade"),
    grades,
    needs,
    h("div", { class: "row pz-even" }, make, paste),
    progress,
  );
}

/** Those that have no save yet: the others are among the earlier puzzles. @type {(starters: PuzzleBoard[], signal: AbortSignal) => HTMLElement | null} */
function starterList(starters, signal) {
  const buttons = starters.flatMap((board, index) => {
    if (games.get(boardId(board))) return [];
    const facts = [`No. ${index + 1}`, sizeName(board), ...paramPhrases(board.kind.params)];
    return button(facts.join(", "), () => openPuzzle({ board }, "play", signal), { once: true });
  });
  if (buttons.length === 0) return null;
  const row = h("div", { class: "row pz-even" }, buttons);
  return h("div", { class: "pz-new" }, h("h3", {}, "Ready to play"), row);
}
