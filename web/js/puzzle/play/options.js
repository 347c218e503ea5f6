// The player's aids, and the list of keys.

import { toggle } from "../../shell/controls.js";
import { openDialog } from "../../shell/dialog.js";
import { h } from "../../shell/dom.js";
import { keyCap } from "../../shell/shortcuts.js";
import { rangeOf } from "../puzzle.js";
import { loadSettings, settings as stored } from "../saves.js";
import { edgeName, valueName } from "../words.js";

/** @param {...string} keys */
const caps = (...keys) => keys.map((key) => h("kbd", {}, key));

/** @type {(puzzle: import("../puzzle.js").Puzzle) => [HTMLElement[], string][]} */
function edgeKeys(puzzle) {
  if (!puzzle.edges) return [];
  const round = `${edgeName(puzzle, 1)}, ${edgeName(puzzle, 0)}, clear`;
  return [
    [caps("Shift", "←", "↑", "→", "↓"), `On that side of the cell: ${round}`],
    [caps("Delete"), "Clear the sides of a cell"],
  ];
}

/** @type {(puzzle: import("../puzzle.js").Puzzle) => [HTMLElement[], string][]} */
function markingKeys(puzzle) {
  const { twoWay } = puzzle.sign;
  if (!puzzle.cells) return [];
  if (!twoWay) {
    const { min, max } = rangeOf(puzzle);
    const range = [Math.max(min, Number(puzzle.cells.hasNone)), max].map((it) =>
      valueName(puzzle, it),
    );
    return [
      [caps(range.join("…"), "Delete"), "Write a value; erase"],
      [[keyCap("pencil")], "Pencil on or off"],
    ];
  }
  const order = [twoWay.firstPen, 1 - twoWay.firstPen];
  const [first, second] = order.map((value) => twoWay.pens[value]);
  const names = [first, second.toLowerCase(), "clear"];
  const keys = order.map((value) => twoWay.keys[value][0].toUpperCase());
  return [
    [caps("Space"), names.join(", ")],
    [caps(...keys, "Delete"), names.join("; ")],
  ];
}

/** @param {import("./session.js").Session} session */
export function openOptions(session) {
  const { settings } = session;
  const { puzzle } = session.game;
  /** @type {[keyof import("../saves.js").Settings, string][]} */
  const offered = [["clock", "Show the clock"], ...puzzle.presentation.aids];
  const switches = offered.map(([name, label]) =>
    toggle(label, settings[name], (on) => {
      settings[name] = on;
      stored.update(() => ({ ...loadSettings(), [name]: on }));
      return session.refresh();
    }),
  );
  /** @type {[HTMLElement[], string][]} */
  const meanings = [
    [caps("←", "↑", "→", "↓"), "Move on the grid"],
    ...markingKeys(puzzle),
    ...edgeKeys(puzzle),
    [[keyCap("undo"), keyCap("redo")], "Undo; redo"],
    [[keyCap("hint")], "Hint, and its next stage"],
    [[keyCap("trial")], "Begin a trial, or discard it"],
  ];
  const rows = meanings.map(([keys, meaning]) =>
    h(
      "tr",
      {},
      h(
        "td",
        {},
        keys.flatMap((key) => [key, " "]),
      ),
      h("td", {}, meaning),
    ),
  );
  const { twoWay, isWritten, isDotted } = puzzle.sign;
  const dragged = isWritten
    ? "clear"
    : `${isDotted ? "mark" : twoWay?.pens[0].toLowerCase()} or clear`;
  const drags = puzzle.edges ? "Two fingers move a zoomed grid." : `Drag to ${dragged} many cells.`;
  openDialog(
    "Options",
    h("div", { class: "pz-switches" }, switches),
    h("h3", {}, "Keys and mouse"),
    h("table", { class: "table" }, h("tbody", {}, rows)),
    (twoWay || puzzle.edges) &&
      h("p", { class: "muted" }, `A right click uses the other pen. ${drags}`),
  );
}
