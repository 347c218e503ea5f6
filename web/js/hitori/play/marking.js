// Turns taps, clicks, drags and keys on a grid into marks. A tap goes round all three states, so
// that one finger or one key is enough; the pen only chooses which mark comes first.

import { segmented } from "../../shell/controls.js";
import { OPEN, SHADED, WHITE } from "../game.js";

/** @import { Change, Game } from "../game.js" */
/** @import { GridView } from "../grid/view.js" */

/** Keys that set a mark, or take it off again. @type {Record<string, string>} */
const KEYS = { s: SHADED, x: SHADED, c: WHITE, o: WHITE, delete: OPEN, backspace: OPEN };

/**
 * @param {GridView} grid
 * @param {Game} game
 * @param {(changes: Change[], continued?: boolean) => void} play
 * @returns {HTMLElement} The choice of pen.
 */
export function listenForMarks(grid, game, play) {
  let pen = SHADED;
  /** The mark that a drag replaces, and the one that it paints. @type {string[] | undefined} */
  let stroke;
  /** A mouse has acted on pressing, so its click is spent. */
  let pressed = false;

  const otherPen = () => (pen === SHADED ? WHITE : SHADED);
  /** @param {number} cell */
  const next = (cell) => ({ [OPEN]: pen, [pen]: otherPen() })[game.marks[cell]] ?? OPEN;
  /** @type {(cell: number, mark: string) => string} */
  const toggled = (cell, mark) => (game.marks[cell] === mark ? OPEN : mark);

  const { table } = grid;
  table.classList.add("hi-playable");
  table.addEventListener("contextmenu", (event) => event.preventDefault());
  table.addEventListener("pointerdown", (event) => {
    pressed = event.pointerType === "mouse";
    stroke = undefined;
  });
  table.addEventListener("mousedown", (event) => {
    const cell = grid.cellOf(event);
    if (cell === undefined || !pressed || event.button === 1) return;
    const mark = event.button === 2 || event.ctrlKey ? toggled(cell, otherPen()) : next(cell);
    // Shaded cells never touch, so a drag that shades can only be a slip of the hand.
    if (mark !== SHADED) stroke = [game.marks[cell], mark];
    grid.moveCursor(cell, { focus: false });
    play([[cell, mark]]);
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
    const key = event.key.toLowerCase();
    const cycles = key === " " || key === "enter";
    if (!cycles && !KEYS[key]) return;
    event.preventDefault();
    const cell = grid.cursor;
    if (!event.repeat) play([[cell, cycles ? next(cell) : toggled(cell, KEYS[key])]]);
  });

  /** @type {[string, string][]} */
  const pens = [
    [SHADED, "Shade"],
    [WHITE, "Circle"],
  ];
  const choice = segmented("The first tap", pens, pen, (chosen) => {
    pen = chosen;
  });
  choice.classList.add("hi-pens");
  return choice;
}
