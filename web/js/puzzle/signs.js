// What an answer puts in a cell, and the words for it. css/puzzle/signs.css draws each.

/**
 * @typedef {object} Sign
 * @property {import("../api.js").PuzzleSign} name
 * @property {string} tip How to play.
 * @property {boolean} isWritten Whether a value is written in its cell. If not, an open cell counts
 *   as 0, and marking it so is only a note.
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

/** @type {(name: "lamp" | "star", pen: string, keys: string) => Sign} */
const placed = (name, pen, keys) => ({
  name,
  tip: `Tap or click a cell to place a ${name}, again to dot it as empty, and again to clear it.`,
  isWritten: false,
  twoWay: {
    pens: ["Dot", pen],
    firstPen: 1,
    keys: ["d.co", keys],
    states: ["empty", `a ${name}`],
    marked: ["dotted", name],
  },
});

/** @type {Record<Sign["name"], Sign>} */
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
  lamp: placed("lamp", "Lamp", "lsx"),
  star: placed("star", "Star", "sx*"),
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
