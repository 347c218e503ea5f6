// What one edge holds: a line, a border or some bridges, or the mark that says there is none.

import { fill, svg, update } from "../../shell/dom.js";
import { pencillingIn, valueIn } from "../marks.js";
import { inPicture } from "./glyph.js";
import { CELL } from "./outlines.js";
import { cellsAt, middleOf } from "./places.js";

/** @import { PuzzleLayout } from "../../api.js" */
/** @import { Mark } from "../marks.js" */
/** @import { Puzzle } from "../puzzle.js" */

/** A higher value is written beside one line. */
const MOST_STRANDS = 4;
/** The radius of a circle around a clue. */
const DISC = 16.5;

/**
 * @param {SVGElement} element
 * @param {Puzzle} puzzle
 * @param {PuzzleLayout} layout
 * @param {number} place
 * @param {{ mark: Mark, ghost: Mark, note?: string }} state
 */
export function drawEdge(element, puzzle, layout, place, { mark, ghost, note }) {
  const { kind, glyphs, values } = /** @type {NonNullable<Puzzle["edges"]>} */ (puzzle.edges);
  const [x, y] = middleOf(puzzle, place);
  const [made, supposed] = [valueIn(mark), valueIn(ghost)];
  const value = supposed ?? made;
  const isUpright = (kind === "between" ? y : x) % 2 === 0;
  // A line ends at the rim of a circled clue.
  const [before, after] = [0, 1].map((end) => {
    const isCut = kind === "between" && layout.cells[cellsAt(puzzle, place)[end]].isCircled;
    return CELL / 2 - (isCut ? DISC : 0);
  });
  /** @type {(aside: number, from?: number, to?: number) => string} */
  const along = (aside, from = before, to = after) =>
    isUpright ? `M${aside} ${-from}V${to}` : `M${-from} ${aside}H${to}`;
  const sign = value ? (glyphs[value - 1] ?? (value > MOST_STRANDS && { text: `${value}` })) : null;
  // Where "none" is ruled out there is at least one.
  const isOwed =
    value === null && [mark, ghost].some((it) => pencillingIn(it).ruledOut.includes(0));
  const strands = sign || isOwed ? 1 : (value ?? 0);
  const lines = Array.from({ length: strands }, (_, at) => along(7 * (at - (strands - 1) / 2)));
  const tie = isUpright ? "M-5 0h10" : "M0-5v10";
  const struck = [mark, ghost].flatMap((it) => pencillingIn(it).ruledOut).filter(Boolean);
  /** @param {number | null} it */
  const named = (it) => (it === null ? null : it === 0 ? "none" : "line");
  update(element, {
    transform: `translate(${(x * CELL) / 2} ${(y * CELL) / 2})`,
    "data-mark": named(made),
    "data-ghost": named(supposed),
    "data-owed": isOwed,
  });
  /** @type {(name: string, glyph: import("../../api.js").PuzzleGlyph, shift: number) => SVGElement} */
  const aside = (name, glyph, shift) => {
    const transform = `translate(${isUpright ? `${shift} 0` : `0 ${shift}`}) scale(0.5)`;
    return svg("g", { class: name, transform }, inPicture(glyph));
  };
  fill(
    element,
    svg("path", { class: "pz-halo", d: along(0, 13, 13) }),
    strands > 0 &&
      svg("path", { class: values ? "pz-line pz-thin" : "pz-line", d: lines.join("") }),
    value === 0 &&
      svg("path", { class: "pz-gap", d: kind === "borders" ? tie : "M-3.5-3.5l7 7m0-7l-7 7" }),
    sign && aside("pz-edge-value", sign, -9),
    value === null && struck.length > 0 && aside("pz-struck", { text: struck.join(" ") }, 9),
    note !== undefined &&
      svg(
        "g",
        { class: "pz-badge", transform: `translate(${isUpright ? "8 -6" : "6 -8"}) scale(0.4)` },
        svg("circle", { r: 16 }),
        inPicture({ text: note }),
      ),
  );
}
