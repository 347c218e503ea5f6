// The shapes of a level's picture, in a square of side 100. Its targets fill their cells.

import { svg } from "../../shell/dom.js";

/** @import { SceneCell, TokenBoard, TokenScene } from "../../api.js" */

/** @typedef {{ x: number, y: number, width: number, height: number }} Area */
/**
 * @typedef {object} Drawn
 * @property {SceneCell} cell
 * @property {SVGElement} group All of it but the alarm.
 * @property {SVGElement} ground
 * @property {SVGElement} alarm Its outline, above every cell, for a conflict.
 * @property {Map<number, SVGElement>} marks Its options, by colour.
 */

/** Pieces, in a square from −10 to 10. */
const QUEEN = "M-7 8h14v-2.5h-14zM-6 4l-3-9 5.5 4.5L0-8l3.5 7.5L9-5 6 4z";
const PIGEON = "M-10 1l6-1q1-3 5-3q0-5 4-5q3 0 3.5 3l2 1-2 1q1 9-7 10v2h2v1h-4v-3q-6-1-9.5-6z";
const CROSS = "M-3-3l6 6M3-3l-6 6";

/** @type {(picture: SVGElement, scene: TokenScene, board: TokenBoard) => Drawn[]} */
export function drawCells(picture, scene, board) {
  const cells = scene.cells.map((cell, index) => {
    const { ground, labels, options } =
      scene.kind === "map" ? region(cell) : square(scene, cell, index);
    const alarm = /** @type {SVGElement} */ (ground.cloneNode());
    alarm.setAttribute("class", "tk-alarm");
    if (scene.kind === "map") ground.setAttribute("fill", `url(#tk-paint-${cell.name})`);
    const marks = new Map(cell.options.map(([color], at) => [color, options[at]]));
    for (const [color, mark] of marks) {
      mark.style.setProperty("--tk-fill", board.paints[color - 1].fill);
      mark.style.setProperty("--tk-ink", board.paints[color - 1].ink);
    }
    return { cell, ground, alarm, marks, group: svg("g", {}, ground, options, labels) };
  });
  picture.append(...cells.map(({ group }) => group));
  if (scene.kind === "sudoku") {
    picture.append(svg("path", { class: "tk-blocks", d: "M0 0h100v100H0zM50 0v100M0 50h100" }));
  }
  picture.append(...cells.map(({ alarm }) => alarm));
  return cells;
}

/** A region is striped in its first paint and its second, which should be one. @param {SceneCell} cell */
function region({ name, outline, options }) {
  // A little inward of the centre, clear of the dents in the coast.
  const [x, y] = centroid(outline).map((at) => 50 + (at - 50) * 0.95);
  const stripes = svg(
    "linearGradient",
    {
      id: `tk-paint-${name}`,
      gradientUnits: "userSpaceOnUse",
      x2: 5,
      y2: 5,
      spreadMethod: "repeat",
    },
    ["tk-first-paint", "tk-second-paint"].map((paint) =>
      svg("stop", { offset: 0.5, class: paint }),
    ),
  );
  const tags = options.map(([, hue], at) => {
    const transform = `translate(${x + (at - 1) * 7} ${y + 4.5})`;
    const disc = svg("circle", { r: 3.1 });
    return svg(
      "g",
      { class: "tk-tag", transform },
      disc,
      text(hue[0], 0, 0, 4.4, "tk-letter"),
      svg("path", { d: "M-3.4 3.4L-1.9 1.9M1.9-1.9L3.4-3.4" }),
    );
  });
  return {
    ground: svg("polygon", { class: "tk-ground", points: outline.join(" ") }),
    labels: [stripes, text(name, x, y - 3.5, 8, "tk-name")],
    options: tags,
  };
}

/** @param {TokenScene} scene @param {SceneCell} cell @param {number} index */
function square({ kind, columns, cells }, { name, given, options }, index) {
  const side = 100 / Math.max(columns, cells.length / columns);
  const [row, column] = [Math.floor(index / columns), index % columns];
  const [x, y] = [(100 - columns * side) / 2 + column * side, row * side];
  const area = { x, y, width: side, height: side };
  const isDark = kind === "queens" ? (row + column) % 2 === 1 : kind === "pigeons" && column % 2;
  const labels = [text(name, x + 1.2 + 1.2 * name.length, y + 2.8, 3.8, "tk-corner")];
  if (given) labels.push(text(String(given), ...centre(area), 15, "tk-given"));
  return {
    ground: svg("rect", { ...area, class: isDark ? "tk-ground tk-dark" : "tk-ground" }),
    labels,
    options: options.map(([, digit], at) =>
      kind === "sudoku"
        ? candidate(digit, share(area, at, options.length), area)
        : piece(area, kind === "queens" ? QUEEN : PIGEON),
    ),
  };
}

/** An option's part of its cell, two to a row. @type {(cell: Area, at: number, count: number) => Area} */
function share(cell, at, count) {
  const isAlone = at % 2 === 0 && at === count - 1;
  const [width, height] = [cell.width / (isAlone ? 1 : 2), cell.height / Math.ceil(count / 2)];
  return { x: cell.x + (at % 2) * width, y: cell.y + (at >> 1) * height, width, height };
}

/** A digit that a cell may take, drawn like its square token. @type {(digit: string, part: Area, cell: Area) => SVGElement} */
function candidate(digit, part, cell) {
  const [x, y] = centre(part);
  return svg(
    "g",
    { class: "tk-option" },
    svg("rect", { ...part, class: "tk-target" }),
    svg("rect", { x: x - 4.5, y: y - 4.5, width: 9, height: 9, rx: 1.2, class: "tk-chip-shape" }),
    text(digit, x, y, 6.5, "tk-letter"),
    text(digit, ...centre(cell), 15, "tk-answer"),
  );
}

/** A whole cell that a piece may take. @type {(cell: Area, shape: string) => SVGElement} */
function piece(cell, shape) {
  const transform = `translate(${centre(cell).join(" ")}) scale(${cell.width / 29})`;
  return svg(
    "g",
    { class: "tk-piece" },
    svg("rect", { ...cell, class: "tk-target" }),
    svg("path", { class: "tk-figure", d: shape, transform }),
    svg("path", { class: "tk-cross", d: CROSS, transform }),
  );
}

/** @type {(area: Area) => [number, number]} */
const centre = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

/** A polygon's centre of area. @param {number[][]} corners */
function centroid(corners) {
  let [x, y, area] = [0, 0, 0];
  corners.forEach(([fromX, fromY], at) => {
    const [toX, toY] = corners[(at + 1) % corners.length];
    const cross = fromX * toY - toX * fromY;
    [x, y, area] = [x + (fromX + toX) * cross, y + (fromY + toY) * cross, area + cross / 2];
  });
  return [x / (6 * area), y / (6 * area)];
}

/** @type {(words: string, x: number, y: number, size: number, name: string) => SVGElement} */
function text(words, x, y, size, name) {
  return svg("text", { x, y, dy: "0.35em", "font-size": size, class: name }, words);
}
