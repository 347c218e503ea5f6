// Choosing another puzzle: a generated one, a pasted one, or one played before.

import { button, field, segmented } from "../shell/controls.js";
import { confirmAction, openDialog } from "../shell/dialog.js";
import { fill, h } from "../shell/dom.js";
import { ask } from "../shell/engine.js";
import { navigate } from "../shell/router.js";
import { Game, OPEN } from "./game.js";
import { LONGEST_SEARCH, refusal, sideInput, waiting } from "./parts.js";
import { openPaste } from "./paste.js";
import { adopt, forgetGame, MAX_SIDE, savedGames } from "./saves.js";
import { GRADES, sizeName } from "./words.js";

/** @import { HitoriBoard, HitoriGrade, HitoriOrder } from "../api.js" */
/** @import { GameRecord } from "./game.js" */

const MIN_SIDE = 4;
const USUAL_SIDES = ["5", "6", "8", "10", "12", "15", "20"];

/** The puzzle generated last. Its seed is shown but never saved: a later generator may differ. */
let latest = { board: "", seed: "" };
let generation = new AbortController();

/** @param {HitoriBoard} board */
export const seedOf = (board) => (JSON.stringify(board) === latest.board ? latest.seed : "");

/** @param {HitoriBoard} board */
export const canGenerate = ({ width, height }) => Math.min(width, height) >= MIN_SIDE;

/**
 * Generates a puzzle and opens it.
 * @param {HitoriOrder} order With an empty seed, a fresh one is drawn.
 * @param {HTMLElement} progress Where the wait, with its Cancel button, or a refusal is shown.
 * @param {AbortSignal} lifetime
 * @param {string} [route]
 */
export async function makePuzzle(order, progress, lifetime, route = "#/hitori") {
  const seed = order.seed.trim() || String(crypto.getRandomValues(new Uint32Array(1))[0] % 1e6);
  generation.abort();
  const own = new AbortController();
  generation = own;
  const { signal } = own;
  lifetime.addEventListener("abort", () => own.abort());
  const cancel = () => {
    generation.abort();
    fill(progress, h("p", { class: "notice", role: "status" }, "Cancelled."));
  };
  fill(progress, waiting(`Making a puzzle of ${sizeName(order)}…`, cancel));
  try {
    const options = { signal, seconds: LONGEST_SEARCH };
    const board = await ask("hitori.generate", { ...order, seed }, options);
    latest = { board: JSON.stringify(board), seed };
    adopt({ board }, order.grade);
    navigate(route);
  } catch (error) {
    const command = `tokensat hitori generate --size ${order.width}x${order.height} --grade ${order.grade}`;
    const advice = `Try again, choose another size or grade, or give it longer with \`${command}\`.`;
    fill(
      progress,
      refusal(error, `No such puzzle was found in ${LONGEST_SEARCH} seconds. ${advice}`),
    );
  }
}

/** @param {Game} current Its size and grade are offered first. */
export function openNewPuzzle(current) {
  const closed = new AbortController();
  const size = canGenerate(current.board) ? current.board : { width: 8, height: 8 };
  const width = sideInput(size.width, MIN_SIDE, MAX_SIDE);
  const height = sideInput(size.height, MIN_SIDE, MAX_SIDE);
  const seed = h("input", { inputmode: "numeric", placeholder: "Any", autocomplete: "off" });
  const progress = h("div", { class: "hi-slot" });
  let grade = current.record.grade ?? "easy";
  const needs = h("p", { class: "muted" }, GRADES[grade].needs);

  const sides = USUAL_SIDES.map((side) => /** @type {[string, string]} */ ([side, side]));
  const square = () => (width.value === height.value ? width.value : "");
  const usual = segmented("Size", sides, square(), (side) => {
    width.value = height.value = side;
  });
  const names = Object.entries(GRADES).map(([value, { name }]) => [value, name]);
  const grades = segmented("Grade", /** @type {[HitoriGrade, string][]} */ (names), grade, (it) => {
    grade = it;
    needs.textContent = GRADES[grade].needs;
  });
  for (const input of [width, height]) {
    input.addEventListener("input", () => {
      for (const radio of usual.querySelectorAll("input")) radio.checked = radio.value === square();
    });
  }

  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const sized = { width: width.valueAsNumber, height: height.valueAsNumber };
    return makePuzzle({ ...sized, grade, seed: seed.value }, progress, closed.signal);
  };
  const paste = () => {
    dialog.close();
    openPaste("Play it", (puzzle) => {
      adopt(puzzle);
      navigate("#/hitori");
    });
  };
  const form = h(
    "form",
    { class: "hi-new", onsubmit },
    h("h3", {}, "Size"),
    usual,
    h(
      "div",
      { class: "hi-fields" },
      field("Width", width),
      field("Height", height),
      field("Seed", seed),
    ),
    h("h3", {}, "Grade"),
    grades,
    needs,
    h(
      "div",
      { class: "row hi-even" },
      h("button", { class: "button primary", autofocus: true, "data-once": true }, "Make a puzzle"),
      button("Paste…", paste, { icon: "upload" }),
    ),
    progress,
  );
  const others = savedGames().filter(({ touched }) => touched !== current.record.touched);
  const earlier = h(
    "div",
    { class: "hi-new" },
    h("h3", {}, "Earlier puzzles"),
    h("ul", { class: "hi-earlier" }, others.map(earlierGame)),
  );
  const dialog = openDialog("New puzzle", form, others.length > 0 && earlier);
  dialog.addEventListener("close", () => closed.abort());
}

/** @param {GameRecord} record */
function earlierGame(record) {
  const { board, grade, solved } = record;
  const marked = new Game(record).marks.filter((mark) => mark !== OPEN).length;
  const name = `${sizeName(board)} ${grade ? GRADES[grade].name : ""}`.trim();
  const state = solved ? "solved" : `${marked} of ${board.numbers.length} cells marked`;
  const resume = () => {
    adopt({ board });
    navigate("#/hitori");
  };
  const forget = async () => {
    const lost = "The puzzle and your marks on it will be gone from this device.";
    if (!(await confirmAction(`Forget this ${name}?`, lost, "Forget it"))) return;
    forgetGame(record);
    item.remove();
  };
  const item = h(
    "li",
    {},
    button(`${name}, ${state}`, resume, { icon: solved ? "check" : "play", kind: "quiet" }),
    button(`Forget ${name}`, forget, { icon: "trash", iconOnly: true, kind: "quiet" }),
  );
  return item;
}
