// What a puzzle is printed with, over its cells: the outlines of boxes, regions and cages, the dots
// of a loop, and the clues on corners and edges. A cell's side is 40 in these pictures.

import { svg } from "../../shell/dom.js";
import { valueIn } from "../marks.js";
import { inPicture } from "./glyph.js";
import { SIDES } from "./places.js";

/** @import { PuzzleLayout } from "../../api.js" */
/** @import { Mark } from "../marks.js" */
/** @import { Puzzle } from "../puzzle.js" */

export const CELL = 40;
/** How far inside its cells a cage is outlined. */
const INSET = 3.5;

/** A picture that lies on the cells. @type {(puzzle: Puzzle, name: string) => SVGSVGElement} */
export const overlay = ({ board: { width, height } }, name) =>
  svg("svg", {
    class: `pz-overlay ${name}`,
    "aria-hidden": true,
    viewBox: `0 0 ${CELL * width} ${CELL * height}`,
  });

/**
 * How the cells are parted: as loose tiles, by the lines of ruled paper, or not at all, so that the
 * lines of an answer stand out.
 * @type {(puzzle: Puzzle, layout: PuzzleLayout) => "tiles" | "lines" | "none"}
 */
export function rulingOf({ look, cells, edges, inputs }, { rooms }) {
  const isBare = !cells && rooms.length === 0 && (edges?.kind === "around" || edges?.values);
  if (isBare || edges?.kind === "borders") return "none";
  const isRuled = edges || look.boxes || look.diagonals || look.sign === "lamp";
  return isRuled || rooms.length + inputs.length > 0 ? "lines" : "tiles";
}

/** @type {(puzzle: Puzzle, layout: PuzzleLayout, marks: Mark[]) => SVGElement[]} */
export function outlines(puzzle, layout, marks) {
  const { board, look, cells, edges } = puzzle;
  const { width, height } = board;
  const ruling = rulingOf(puzzle, layout);
  if (ruling === "tiles") return [];
  const [right, bottom] = [CELL * width, CELL * height];
  /** Long runs are counted in fives. */
  const hasLists = layout.margins.strips.some(({ glyphs }) =>
    glyphs.some((it) => it && "list" in it),
  );
  const fives = hasLists && !edges && layout.rooms.length === 0 ? { width: 5, height: 5 } : null;
  const boxes = look.boxes ?? fives;
  /** @type {(one: number, other: number) => boolean} */
  const differ = (one, other) => {
    const values = [one, other].map((cell) => puzzle.givens[cell] ?? valueIn(marks[cell]));
    return (
      layout.rooms.some((map) => map[one] !== map[other]) ||
      (Boolean(cells?.isOutlined) && !values.includes(null) && values[0] !== values[1])
    );
  };
  const hasFrame = edges?.kind === "borders" || (ruling === "lines" && edges?.kind !== "around");
  let [heavy, faint, dots] = [hasFrame ? `M0 0H${right}V${bottom}H0z` : "", "", ""];
  for (let row = 0; row <= height; row++) {
    for (let col = 0; col <= width; col++) {
      const [cell, corner] = [row * width + col, `M${CELL * col} ${CELL * row}`];
      if (edges?.kind === "around") dots += `${corner}h0`;
      if (row === height || col === width) continue;
      if (col > 0 && ((boxes && col % boxes.width === 0) || differ(cell, cell - 1))) {
        heavy += `${corner}v${CELL}`;
      }
      if (row > 0 && ((boxes && row % boxes.height === 0) || differ(cell, cell - width))) {
        heavy += `${corner}h${CELL}`;
      }
    }
  }
  if (ruling === "none" && edges?.kind !== "around") {
    // Between the cells for borders, and through their middles for bridges.
    const [first, inset] = edges?.kind === "borders" ? [CELL, 0] : [CELL / 2, CELL / 2];
    for (let x = first; x < right; x += CELL) faint += `M${x} ${inset}V${bottom - inset}`;
    for (let y = first; y < bottom; y += CELL) faint += `M${inset} ${y}H${right - inset}`;
  }
  const paths = {
    "pz-faint": faint,
    "pz-diagonals": look.diagonals ? `M0 0L${right} ${bottom}M${right} 0L0 ${bottom}` : "",
    "pz-cages": layout.cages.map((map) => insideRegions(width, map, layout)).join(""),
    "pz-heavy": heavy,
    "pz-dots": dots,
  };
  return Object.entries(paths).flatMap(([name, d]) => (d ? svg("path", { class: name, d }) : []));
}

/**
 * The outline of each region, just inside it, with a gap for a clue in a cell's corner.
 * @type {(width: number, map: number[], layout: PuzzleLayout) => string}
 */
function insideRegions(width, map, { cells }) {
  const half = CELL / 2;
  let path = "";
  for (const [cell, region] of map.entries()) {
    const [row, col] = [Math.floor(cell / width), cell % width];
    /** @type {(right: number, down: number) => boolean} */
    const isOwn = (right, down) =>
      col + right >= 0 && col + right < width && map[cell + down * width + right] === region;
    const { corner } = cells[cell];
    for (const [right, down] of region === 0 ? [] : Object.values(SIDES)) {
      if (isOwn(right, down)) continue;
      for (const way of [-1, 1]) {
        const [onRight, onDown] = [Math.abs(down) * way, Math.abs(right) * way];
        const turns = isOwn(right + onRight, down + onDown) ? INSET : 0;
        let reach = half + (isOwn(onRight, onDown) ? turns : -INSET);
        if (corner && way < 0 && right + down < 0) {
          reach = Math.max(INSET - half, half - (down ? 4 + 7 * corner.length : 14));
        }
        const x = CELL * col + half + right * (half - INSET) + onRight * reach;
        const y = CELL * row + half + down * (half - INSET) + onDown * reach;
        path += `${way < 0 ? "M" : "L"}${x} ${y}`;
      }
    }
  }
  return path;
}

/** @type {(clue: PuzzleLayout["onLines"][number]) => SVGElement} */
export function clueOnLine({ input, place, at: [x, y], glyph, isCircled }) {
  const isPearl = "shape" in glyph && "○●".includes(glyph.shape);
  const transform = `translate(${x} ${y}) scale(${isPearl ? 0.42 : 0.62})`;
  return svg(
    "g",
    { class: "pz-on-line", "data-input": input, "data-at": place, transform },
    !isPearl && svg("circle", { r: isCircled ? 17 : 13, class: isCircled ? "pz-rim" : null }),
    inPicture(glyph),
  );
}
