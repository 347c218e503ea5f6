// Keeps the second half of a double tap from acting on what the first half brought up.
//
// A second tap goes through if what was tapped first is still there, unchanged: that is someone
// stepping, undoing, or going round a cell's marks. A control with `data-once`, such as Hint, whose
// second tap would act on the result of its first, takes no double tap at all. Nor does a
// whole board with that attribute.
//
// The guard stops `mousedown` and `click`, so act on those, and never on `pointerdown`.

const DOUBLE_TAP_MS = 450;
/** How far a finger strays between the halves of a double tap, in pixels. */
const STRAY = 32;

/** @typedef {{ control: Element, label: string, x: number, y: number, time: number }} Tap */

/** @param {Element} target */
const controlOf = (target) =>
  target.closest("label, [data-once]") ??
  target.closest("button, a, summary, [role=gridcell]") ??
  target;

/** A button that changes its words has become another. @param {Element} control */
const labelOf = (control) => (control.matches(".button") ? (control.textContent ?? "") : "");

/**
 * @param {Tap} first
 * @param {Element} control What the second tap has landed on.
 */
function isSafeAfter(first, control) {
  if (control === first.control) {
    return !control.hasAttribute("data-once") && labelOf(control) === first.label;
  }
  const there = document.elementFromPoint(first.x, first.y);
  return there !== null && controlOf(there) === first.control;
}

export function guardAgainstDoubleTaps() {
  /** The last tap that went through. @type {Tap | undefined} */
  let first;
  let press = { byMouse: true, time: 0 };
  /** Whether the press was stopped, so that its click must be too. */
  let isStray = false;

  /** @type {(event: MouseEvent, control: Element) => boolean} */
  const strays = ({ detail, clientX, clientY }, control) => {
    if (!first || press.time < first.time || press.time - first.time > DOUBLE_TAP_MS) return false;
    // The system counts a mouse's clicks, but not every browser counts taps.
    const isSecond = press.byMouse
      ? detail > 1
      : Math.hypot(clientX - first.x, clientY - first.y) < STRAY;
    return isSecond && !isSafeAfter(first, control);
  };

  /** @param {MouseEvent} event */
  const judge = (event) => {
    // A click with no count comes from a key or a script.
    if (event.detail === 0 || !(event.target instanceof Element)) return;
    const control = controlOf(event.target);
    isStray ||= strays(event, control);
    if (isStray) {
      event.preventDefault();
      event.stopImmediatePropagation();
      isStray = event.type === "mousedown";
    } else if (event.type === "click") {
      const { clientX: x, clientY: y, timeStamp: time } = event;
      first = { control, label: labelOf(control), x, y, time };
    }
  };

  /** @param {PointerEvent} event */
  const begin = ({ pointerType, timeStamp }) => {
    press = { byMouse: pointerType === "mouse", time: timeStamp };
    isStray = false;
  };
  window.addEventListener("pointerdown", begin, true);
  window.addEventListener("mousedown", judge, true);
  window.addEventListener("click", judge, true);
}
