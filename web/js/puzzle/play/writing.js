// Writes values and pencil notes at the cursor, from the keyboard or from a keypad on the screen.

import { button } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { listenForShortcuts } from "../../shell/shortcuts.js";
import { inBox } from "../grid/glyph.js";
import { pencilled, pencillingIn, valueIn } from "../marks.js";
import { rangeOf } from "../puzzle.js";
import { glyphOf, numberOfLetter, valueName } from "../words.js";

/** @import { Game } from "../game.js" */
/** @import { GridView } from "../grid/view.js" */
/** @import { Change, Mark } from "../marks.js" */

/** Digits typed within this time make one number, if it is a value. */
const NUMBER_MS = 1200;
/** More values than these can only be typed. */
const MOST_KEYS = 100;

/**
 * @param {GridView} grid
 * @param {Game} game
 * @param {(changes: Change[], continued?: boolean) => void} play
 * @param {AbortSignal} signal
 */
export function listenForValues(grid, game, play, signal) {
  const { puzzle } = game;
  const { min, max } = rangeOf(puzzle);
  let isPencil = false;
  /** The number being typed. @type {{ number: number, time: number, before: Mark, played: number } | undefined} */
  let typed;

  /** A value that is there already is taken off. @type {(mark: Mark, value: number) => Mark} */
  const entered = (mark, value) => {
    if (!isPencil) return mark === value ? null : value;
    const { notes, ruledOut } = pencillingIn(mark);
    const others = (/** @type {number[]} */ all) => all.filter((it) => it !== value);
    return pencilled(notes.includes(value) ? others(notes) : [...notes, value], others(ruledOut));
  };
  /** @param {number | null} value */
  const enter = (value) => {
    typed = undefined;
    play([[grid.cursor, value === null ? null : entered(game.marks[grid.cursor], value)]]);
  };
  /** @type {(digit: number, time: number) => void} */
  const type = (digit, time) => {
    const { played } = game.record;
    const goesOn = typed && time - typed.time < NUMBER_MS && 10 * typed.number + digit <= max;
    typed =
      typed && goesOn
        ? { ...typed, number: 10 * typed.number + digit, time }
        : { number: digit, time, before: game.marks[grid.cursor], played };
    if (typed.number >= min && typed.number <= max) {
      play([[grid.cursor, entered(typed.before, typed.number)]], played === typed.played + 1);
    }
    if (typed.number === 0) typed = undefined;
  };

  /** Tints the cells that hold the cursor's value. */
  const showAlike = () => {
    const value = valueIn(game.marks[grid.cursor]);
    const alike = [...grid.cells.keys()].filter((cell) => game.marks[cell] === value);
    grid.paint("alike", { on: value === null || value < min ? [] : alike });
  };
  grid.table.classList.add("pz-writable");
  grid.onCursor = () => {
    typed = undefined;
    showAlike();
  };
  grid.moveCursor(Math.max(0, game.marks.slice(0, grid.cells.length).indexOf(null)), {
    focus: false,
  });
  grid.table.addEventListener("click", (event) =>
    grid.moveCursor(grid.cellOf(event) ?? grid.cursor),
  );

  /** Of the words with a first letter, the one after the cursor's. @param {string} key */
  const valueOfInitial = (key) => {
    const words = puzzle.cells?.words ?? [];
    const values = words.flatMap((word, at) =>
      word[0].toLowerCase() === key.toLowerCase() ? at + 1 : [],
    );
    return values.find((value) => value > (valueIn(game.marks[grid.cursor]) ?? 0)) ?? values[0];
  };
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const { key, ctrlKey, metaKey, altKey, timeStamp } = event;
    if (
      event.defaultPrevented ||
      ctrlKey ||
      metaKey ||
      altKey ||
      document.querySelector("dialog[open]")
    )
      return;
    const lettered = numberOfLetter(game.board, key) ?? valueOfInitial(key);
    if (lettered !== undefined) event.repeat || enter(lettered);
    else if (/^\d$/.test(key)) event.repeat || type(Number(key), timeStamp);
    else if (key === "Delete" || key === "Backspace") enter(null);
    else return;
    event.preventDefault();
  };
  // On the document, so that typing goes on after a button was pressed. It comes before the
  // shortcuts, whose letters a puzzle's own may need.
  document.addEventListener("keydown", press, { signal });

  const togglePencil = () => {
    isPencil = !isPencil;
    typed = undefined;
    pencil.setAttribute("aria-pressed", String(isPencil));
    keypad.classList.toggle("pz-pencilling", isPencil);
  };
  listenForShortcuts({ pencil: togglePencil }, signal);
  const pencil = button("Pencil", togglePencil, { icon: "edit" });
  pencil.setAttribute("aria-pressed", "false");
  pencil.classList.add("pz-pens");
  const count = Math.min(max - min + 1, MOST_KEYS);
  const rows = count < 7 ? 1 : Math.max(2, Math.ceil((count + 1) / 7));
  const style = { "--keys": Math.ceil((count + 1) / rows) };
  // A short screen has no room for a second row.
  const shortRows = Math.ceil((count + 1) / 11);
  const keypad = h(
    "div",
    { class: "pz-keypad", role: "group", "aria-label": "Keypad", style },
    Array.from({ length: count }, (_, at) => {
      const key = button("", () => enter(min + at));
      key.ariaLabel = valueName(puzzle, min + at);
      return fill(key, inBox(glyphOf(puzzle, min + at)));
    }),
    button("Erase", () => enter(null), { icon: "close", iconOnly: true }),
  );
  keypad.style.setProperty("--short-keys", String(Math.ceil((count + 1) / shortRows)));
  // The arrow keys go on working in the grid.
  keypad.addEventListener("mousedown", (event) => event.preventDefault());
  return { pencil, keypad, rows, shortRows, showAlike };
}
