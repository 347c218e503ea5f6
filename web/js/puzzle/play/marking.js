// Turns taps, clicks, drags and keys into marks, where a cell holds one of two. A tap goes round all
// three states, so that one finger or one key is enough; the pen only chooses which comes first.

import { segmented } from "../../shell/controls.js";

/** @import { Game } from "../game.js" */
/** @import { GridView } from "../grid/view.js" */
/** @import { Change, Mark } from "../marks.js" */

/**
 * @param {GridView} grid
 * @param {Game} game
 * @param {import("../signs.js").TwoWay} twoWay
 * @param {(changes: Change[], continued?: boolean) => void} play
 * @returns {HTMLElement} The choice of pen.
 */
export function listenForMarks(grid, game, { pens, firstPen, keys }, play) {
  let pen = firstPen;
  /** The mark that a drag replaces, and the one that it paints. @type {Mark[] | undefined} */
  let stroke;
  /** A mouse acts on pressing, so its click is spent. */
  let pressed = false;

  /** @param {number} cell */
  const next = (cell) =>
    game.marks[cell] === null ? pen : game.marks[cell] === pen ? 1 - pen : null;
  /** @type {(cell: number, mark: Mark) => Mark} */
  const toggled = (cell, mark) => (game.marks[cell] === mark ? null : mark);

  const { table } = grid;
  table.classList.add("pz-playable");
  table.addEventListener("contextmenu", (event) => event.preventDefault());
  table.addEventListener("pointerdown", (event) => {
    pressed = event.pointerType === "mouse";
    stroke = undefined;
  });
  table.addEventListener("mousedown", (event) => {
    const cell = grid.cellOf(event);
    if (cell === undefined || !pressed || event.button === 1) return;
    const [before, { played }] = [game.marks[cell], game.record];
    const mark = event.button === 2 || event.ctrlKey ? toggled(cell, 1 - pen) : next(cell);
    grid.moveCursor(cell, { focus: false });
    play([[cell, mark]]);
    // A drag notes or clears. One that would do more is most likely a slip of the hand.
    const paints = mark === null || (mark === 0 && !game.puzzle.sign.isWritten);
    if (paints && game.record.played > played) stroke = [before, mark];
  });
  table.addEventListener("pointermove", (event) => {
    const cell = grid.cellOf(event);
    if (event.buttons === 0) stroke = undefined;
    if (stroke && cell !== undefined && game.marks[cell] === stroke[0]) {
      play([[cell, stroke[1]]], true);
    }
  });
  table.addEventListener("click", (event) => {
    const cell = grid.cellOf(event);
    if (cell !== undefined && !pressed) {
      grid.moveCursor(cell);
      play([[cell, next(cell)]]);
    }
    pressed = false;
  });
  table.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const mark = markOf(event.key.toLowerCase(), grid.cursor);
    if (mark === undefined) return;
    event.preventDefault();
    if (!event.repeat) play([[grid.cursor, mark]]);
  });

  /** @type {(key: string, cell: number) => Mark | undefined} */
  const markOf = (key, cell) => {
    if (key === " " || key === "enter") return next(cell);
    if (key === "delete" || key === "backspace") return null;
    const value = keys.findIndex((some) => [...some].includes(key));
    return value < 0 ? undefined : toggled(cell, value);
  };

  /** @type {[string, string][]} */
  const choices = [pen, 1 - pen].map((value) => [String(value), pens[value]]);
  const choice = segmented("The first tap", choices, String(pen), (chosen) => {
    pen = Number(chosen);
  });
  choice.classList.add("pz-pens");
  choice.dataset.sign = game.puzzle.sign.name;
  return choice;
}
