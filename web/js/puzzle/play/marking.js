// Turns taps, clicks, drags and keys into marks on edges, and in cells that hold one of two. A tap
// goes round all the states, so that one finger or one key is enough; the pen only chooses which
// comes first.

import { segmented } from "../../shell/controls.js";
import { edgeAt, isEdge, middleOf, placeAt, SIDES } from "../grid/places.js";
import { valueIn } from "../marks.js";
import { isFixed } from "../puzzle.js";
import { listenForGestures } from "./gestures.js";
import {
  cellAt,
  lineStroke,
  nearest,
  rectangleStroke,
  runStroke,
  spanOf,
  withoutRooms,
  withRoom,
} from "./strokes.js";

/** @import { PuzzleSide } from "../../api.js" */
/** @import { Game } from "../game.js" */
/** @import { Point } from "../grid/places.js" */
/** @import { GridView } from "../grid/view.js" */
/** @import { Change, Mark } from "../marks.js" */
/** @import { Puzzle } from "../puzzle.js" */

/** How far from its middle, of 1, a tap means a cell and not an edge, where it can mean both. */
const MIDDLE = 0.6;
/** @type {Record<string, PuzzleSide | undefined>} */
const ARROWS = { ArrowUp: "top", ArrowRight: "right", ArrowDown: "bottom", ArrowLeft: "left" };

/** The pens by name, the first one first. `room` pulls out rectangles. @type {(puzzle: Puzzle) => [string, string][]} */
function pensOf({ edges, sign: { twoWay } }) {
  /** @type {[string, string][]} */
  const [room, border, join, line, cross] = [
    ["room", "Room"],
    ["1", "Border"],
    ["0", "Join"],
    ["1", "Line"],
    ["0", "Cross"],
  ];
  if (edges?.kind === "borders") return edges.rectangles ? [room, border] : [border, join];
  if (!twoWay || edges) return [line, cross];
  return [twoWay.firstPen, 1 - twoWay.firstPen].map((it) => [String(it), twoWay.pens[it]]);
}

/**
 * @param {GridView} grid
 * @param {Game} game
 * @param {(changes: Change[], continued?: boolean) => void} play
 * @param {AbortSignal} signal
 * @returns {HTMLElement} The choice of pen.
 */
export function listenForMarks(grid, game, play, signal) {
  const { puzzle } = game;
  const { sign, edges } = puzzle;
  const pens = pensOf(puzzle);
  let tool = pens[0][0];
  const isPainted = !sign.isWritten && (sign.isDotted || sign.name !== "shade");
  const most = edges?.values?.max ?? 1;
  /** @param {boolean} isOther */
  const penFor = (isOther) => Number((tool !== "0") !== isOther);

  /** @type {(place: number, pen: number) => Mark} */
  const next = (place, pen) => {
    const length = isEdge(puzzle, place) ? most : 1;
    const values = Array.from({ length }, (_, at) => at + 1);
    /** @type {Mark[]} */
    const round = pen ? [...values, 0] : [0, ...values];
    return round[round.indexOf(valueIn(game.marks[place])) + 1] ?? null;
  };
  /** @type {(place: number, mark: Mark) => Mark} */
  const toggled = (place, mark) => (game.marks[place] === mark ? null : mark);
  /** @type {(place: number, mark: Mark) => void} */
  const put = (place, mark) => play(spanOf(puzzle, place).map((it) => [it, mark]));

  /** @type {(point: Point) => number | undefined} */
  const placeNear = (point) => {
    const cell = cellAt(puzzle, point);
    const [x, y] = nearest(puzzle, point, 1);
    const [right, down] = [point[0] - x, point[1] - y];
    const away = Math.max(Math.abs(right), Math.abs(down));
    if (!edges || away > 2 || away < (isFixed(puzzle, cell ?? 0) ? MIDDLE / 3 : MIDDLE))
      return cell;
    const isAcross = Math.abs(right) > Math.abs(down);
    const edge = placeAt(puzzle, isAcross ? [x + Math.sign(right), y] : [x, y + Math.sign(down)]);
    return edge ?? cell;
  };

  /** @type {import("./gestures.js").Gestures["tap"]} */
  const tap = (point, isOther) => {
    const [cell, place] = [cellAt(puzzle, point), placeNear(point)];
    if (cell !== undefined) grid.moveCursor(cell);
    if (tool === "room" && !puzzle.cells && cell !== undefined) {
      const removal = withoutRooms(game, [cell]);
      play(removal.length > 0 || isOther ? removal : withRoom(game, [cell]));
    } else if (place !== undefined && (sign.twoWay || isEdge(puzzle, place))) {
      put(place, isOther ? toggled(place, penFor(true)) : next(place, penFor(false)));
    }
  };

  /** @type {import("./gestures.js").Gestures["drag"]} */
  const drag = (point, isOther) => {
    const [cell, pen, { played }] = [cellAt(puzzle, point), penFor(isOther), game.record];
    /** @param {Change[]} changes */
    const draw = (changes) => play(changes, game.record.played > played);
    if (game.record.solved) return undefined;
    if (cell !== undefined) grid.moveCursor(cell, { focus: false });
    if (tool === "room" && !isOther) return rectangleStroke(game, grid, point, draw);
    if (edges) {
      const isOnCorners = edges.kind === "around" || (edges.kind === "borders" && pen === 1);
      /** @param {Mark} first */
      const choose = (first) => {
        if (pen === 0) return first === 0 ? null : 0;
        return first === most ? null : (valueIn(first) ?? 0) + 1;
      };
      return lineStroke(game, point, Number(!isOnCorners), choose, draw);
    }
    if (cell === undefined) return undefined;
    if (!isPainted) {
      // Here a drag notes or clears. One that would do more is most likely a slip of the hand.
      const mark = isOther ? toggled(cell, pen) : next(cell, pen);
      const paints = !isFixed(puzzle, cell) && (mark === null || (mark === 0 && !sign.isWritten));
      return paints ? runStroke(game, cell, mark, draw) : undefined;
    }
    // Lamps, stars and the like seldom stand in runs, but the dots between them do.
    const isOpen = game.marks[cell] === null || isFixed(puzzle, cell);
    return runStroke(game, cell, isOpen ? (sign.isDotted ? pen : 0) : null, draw);
  };

  /** @param {KeyboardEvent} event */
  const press = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [cell, key, side] = [grid.cursor, event.key.toLowerCase(), ARROWS[event.key]];
    const value = sign.twoWay?.keys.findIndex((some) => [...some].includes(key)) ?? -1;
    /** @type {() => void} */
    let act;
    if (side && edges && event.shiftKey) act = () => markSide(cell, side);
    else if (key === "delete" || key === "backspace") act = () => clear(cell);
    else if (!sign.twoWay) return;
    else if (key === " " || key === "enter") act = () => put(cell, next(cell, penFor(false)));
    else if (value >= 0) act = () => put(cell, toggled(cell, value));
    else return;
    event.preventDefault();
    if (!event.repeat) act();
  };
  /** A line from cell to cell takes the cursor along. @type {(cell: number, side: PuzzleSide) => void} */
  const markSide = (cell, side) => {
    const edge = edgeAt(puzzle, cell, side);
    if (edge === undefined) return;
    put(edge, next(edge, penFor(false)));
    const [[x, y], [right, down]] = [middleOf(puzzle, edge), SIDES[side]];
    if (edges?.kind !== "between" || edges.bridges) return;
    grid.moveCursor(placeAt(puzzle, [x + right, y + down]) ?? cell);
    grid.reveal(grid.cursor);
  };
  /** Clears a cell, or if that is clear, its sides. @param {number} cell */
  const clear = (cell) => {
    const sides = /** @type {PuzzleSide[]} */ (Object.keys(SIDES));
    const around = sides.flatMap((side) => edgeAt(puzzle, cell, side) ?? []);
    const isMarked = game.marks[cell] !== null && !isFixed(puzzle, cell);
    play((isMarked ? [cell] : around).map((place) => [place, null]));
  };

  grid.table.classList.add("pz-playable");
  if (edges || isPainted) grid.takeDrags();
  listenForGestures(grid, { tap, drag }, signal);
  grid.table.addEventListener("keydown", press);
  const choice = segmented(edges ? "The pen" : "The first tap", pens, tool, (chosen) => {
    tool = chosen;
  });
  choice.classList.add("pz-pens");
  choice.dataset.sign = edges || sign.isDotted ? "other" : sign.name;
  return choice;
}

/** How to mark a grid, in a few sentences. @param {Puzzle} puzzle */
export function tipFor({ sign, edges }) {
  const tips = {
    between:
      "Drag from cell to cell to draw a line, and along it to rub it out. Tap between two cells for a line, again for a cross, and again to clear it.",
    bridges:
      "Drag from a clue towards the next to lay a line, and again for one more. Tap between two cells to go round the lines, a cross, and none.",
    around:
      "Drag from dot to dot to draw a line, and along it to rub it out. Tap a side for a line, again for a cross, and again to clear it.",
    borders:
      "Drag along the dashes to draw a border. With Join, drag from cell to cell to tie them together.",
    rooms: "Drag out a rectangle, and tap it to take it away. With Border, draw single sides.",
  };
  const own = edges && tips[edges.rectangles ? "rooms" : edges.bridges ? "bridges" : edges.kind];
  return [own, edges ? sign.tip.replace(/ Drag.*/, "") : sign.tip].filter(Boolean).join(" ");
}
