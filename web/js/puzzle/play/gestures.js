// Tells taps from drags on a grid, for a mouse, a finger or a pen alike. Points are as in
// grid/places.js, but need not be whole.

import { middleOf } from "../grid/places.js";

/** @import { Point } from "../grid/places.js" */

/**
 * @typedef {object} Stroke
 * @property {(point: Point) => void} move Gets points that lie close together, however quick the hand.
 * @property {(isKept: boolean) => boolean} end Says whether the stroke did anything.
 */
/**
 * `isOther` is set for the right button, which uses the other pen.
 * @typedef {object} Gestures
 * @property {(point: Point, isOther: boolean) => void} tap
 * @property {(point: Point, isOther: boolean) => Stroke | undefined} drag
 */

/** How far a tap may stray, in pixels. */
const STRAY = 9;
/** The longest step of a stroke, in half cells. */
const STEP = 0.25;

/** @type {(grid: import("../grid/view.js").GridView, gestures: Gestures, signal: AbortSignal) => void} */
export function listenForGestures(grid, { tap, drag }, signal) {
  const { table } = grid;
  /** @type {{ down: PointerEvent, start: Point, last: Point, isOther: boolean, stroke?: Stroke } | undefined} */
  let press;
  /** Where the click that is to come counts: a browser moves a finger's. @type {Point | "spent" | undefined} */
  let pending;

  /** @param {boolean} isKept */
  const release = (isKept) => {
    if (!press) return;
    const { stroke, start, isOther } = press;
    press = undefined;
    const isDrawn = stroke?.end(isKept);
    pending = stroke || isOther ? "spent" : start;
    if (isKept && !isDrawn && pending === "spent") tap(start, isOther);
  };
  table.addEventListener("contextmenu", (event) => event.preventDefault());
  table.addEventListener("pointerdown", (down) => {
    release(false);
    pending = undefined;
    if (!down.isPrimary || down.button === 1) return;
    // A margin that is pinned may lie over the cells.
    const isPinned =
      down.target instanceof Element &&
      down.target.matches(".pz-scrolls .pz-row > :not(.pz-cell) *, .pz-scrolls .pz-columns *");
    const start = grid.pointOf(down);
    if (isPinned) pending = "spent";
    else press = { down, start, last: start, isOther: down.button === 2 || down.ctrlKey };
  });
  /** @param {PointerEvent} event */
  const move = (event) => {
    if (event.pointerId !== press?.down.pointerId) return;
    const { down, start, isOther } = press;
    if (!press.stroke) {
      const isScrolling = down.pointerType !== "mouse" && !grid.takesDrags;
      const strayed = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
      if (strayed < STRAY || isScrolling) return;
      press.stroke = drag(start, isOther);
    }
    /** Older Safari lacks this. @type {PointerEvent & { getCoalescedEvents?: () => PointerEvent[] }} */
    const batch = event;
    const all = batch.getCoalescedEvents?.() ?? [];
    for (const [x, y] of (all.length > 0 ? all : [event]).map((it) => grid.pointOf(it))) {
      const [fromX, fromY] = press.last;
      const steps = Math.ceil(Math.hypot(x - fromX, y - fromY) / STEP);
      for (let step = 1; step <= steps; step++) {
        press.stroke?.move([
          fromX + ((x - fromX) * step) / steps,
          fromY + ((y - fromY) * step) / steps,
        ]);
      }
      press.last = [x, y];
    }
  };
  // A browser would otherwise take a quick stroke for a fling, and spend the next tap on stopping it.
  /** @param {TouchEvent} event */
  const hold = (event) => {
    if (press?.stroke && event.cancelable) event.preventDefault();
  };
  table.addEventListener("touchmove", hold, { passive: false });
  window.addEventListener("pointermove", move, { signal });
  window.addEventListener("pointerup", () => release(true), { signal });
  window.addEventListener("pointercancel", () => release(false), { signal });
  table.addEventListener("click", (event) => {
    const cell = grid.cellOf(event);
    // A click with no press comes from a screen reader or a script.
    const middle = cell === undefined ? undefined : middleOf(grid.puzzle, cell);
    const point = event.detail === 0 ? middle : (pending ?? middle);
    pending = undefined;
    if (point && point !== "spent") tap(point, false);
  });
}
