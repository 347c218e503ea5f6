// What an answer puts in a cell, and the words for it. css/puzzle/signs.css draws each.

/**
 * @typedef {object} Sign
 * @property {import("../api.js").PuzzleSign | "thing" | "none"} name A thing has a glyph of its own.
 * @property {string} tip How to play.
 * @property {boolean} isWritten Whether a value is written in its cell. If not, an open cell counts
 *   as 0, and marking it so is only a note.
 * @property {boolean} [isDotted] Whether a cell that is not shaded gets a dot, and not a circle.
 * @property {TwoWay} [twoWay] Where a cell holds 0 or 1, and a tap goes round them.
 */
/**
 * Each pair is for 0 and for 1.
 * @typedef {object} TwoWay
 * @property {[string, string]} pens
 * @property {number} firstPen
 * @property {[string, string]} keys The first of each is shown in help.
 * @property {[string, string]} states As in "r1c1 is shaded".
 * @property {[string, string]} marked As in "r1c1 circled".
 */

/** @type {(name: Sign["name"], thing: string, keys: string) => Sign} */
const placed = (name, thing, keys) => ({
  name,
  tip: `Tap or click a cell to place a ${thing}, again to dot it as empty, and again to clear it. Drag to dot many.`,
  isWritten: false,
  twoWay: {
    pens: ["Dot", thing[0].toUpperCase() + thing.slice(1)],
    firstPen: 1,
    keys: ["d.co", keys],
    states: ["empty", `a ${thing}`],
    marked: ["dotted", thing],
  },
});

/** @type {Record<string, Sign>} */
export const SIGNS = {
  shade: {
    name: "shade",
    tip: "Tap or click a cell to shade it, again to circle it as white, and again to clear it.",
    isWritten: false,
    twoWay: {
      pens: ["Circle", "Shade"],
      firstPen: 1,
      keys: ["co", "sx"],
      states: ["white", "shaded"],
      marked: ["circled", "shaded"],
    },
  },
  ink: {
    name: "shade",
    tip: "Tap or click a cell to shade it, again to dot it as white, and again to clear it. Drag to mark a run.",
    isWritten: false,
    isDotted: true,
    twoWay: {
      pens: ["Dot", "Shade"],
      firstPen: 1,
      keys: ["d.co", "sx"],
      states: ["white", "shaded"],
      marked: ["dotted", "shaded"],
    },
  },
  none: { name: "none", tip: "", isWritten: false },
  lamp: placed("lamp", "lamp", "lsx"),
  star: placed("star", "star", "sx*"),
  bit: {
    name: "bit",
    tip: "Tap or click a cell for a 0, again for a 1, and again to clear it.",
    isWritten: true,
    twoWay: {
      pens: ["0", "1"],
      firstPen: 0,
      keys: ["0", "1"],
      states: ["0", "1"],
      marked: ["0", "1"],
    },
  },
  digit: {
    name: "digit",
    tip: "Pick a cell, then type or use the keypad. With Pencil on, you make small notes.",
    isWritten: true,
  },
};

/** The same object for the same rules. @type {(reply: import("./puzzle.js").Description) => Sign} */
export function signOf({ look, values, cells, inputs, edges }) {
  if (!cells) return SIGNS.none;
  const isPlain = cells.glyphs.length === 0;
  // Values from 0 to 1 are quicker to tap round than to type.
  if (values?.min === 0 && values.max === 1 && isPlain && !cells.hasNone) return SIGNS.bit;
  if (look.sign !== "shade") return SIGNS[look.sign];
  if (isPlain) return inputs.length > 0 || edges ? SIGNS.ink : SIGNS.shade;
  SIGNS[`thing ${cells.name}`] ??= placed("thing", cells.name, "sx");
  return SIGNS[`thing ${cells.name}`];
}
