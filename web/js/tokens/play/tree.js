// The tree of cases tried: a choice on the left, and beside it the opposite that its failure forced.

import { svg } from "../../shell/dom.js";
import { tokenName } from "../board/model.js";

/** @import { TokenBoard, TokenCase } from "../../api.js" */

/** With more cases than this, a refuted case is drawn without those inside it. */
const ROOMY = 40;
const [COLUMN, ROW, RADIUS] = [34, 40, 12];

/** @typedef {{ item?: TokenCase, above?: Node, depth: number, below: Node[], x: number }} Node */

/**
 * Cases come in the order that they were opened, which is also left to right.
 * @param {TokenCase[]} cases
 */
function nodesOf(cases) {
  /** @type {Node} */
  const root = { depth: 0, below: [], x: 0 };
  /** @type {(Node | undefined)[]} */
  const placed = [];
  for (const item of cases) {
    const above = item.parent === null ? root : placed[item.parent];
    const shown = above && !(cases.length > ROOMY && above.item?.refuted);
    const node = shown ? { item, above, depth: above.depth + 1, below: [], x: 0 } : undefined;
    if (node) node.above.below.push(node);
    placed.push(node);
  }
  return [root, ...placed.filter((node) => node !== undefined)];
}

/**
 * @param {import("../../shell/tree-layout.js").TreeLayout} layout
 * @param {TokenBoard} board
 * @param {TokenCase[]} cases
 * @param {boolean} isStuck Whether the open case has an empty box.
 * @param {(tree: SVGElement) => void} show
 */
export function drawTree(layout, board, cases, isStuck, show) {
  const nodes = nodesOf(cases);
  layout.place(
    nodes.map(({ above }) => [above ? nodes.indexOf(above) : null, 1]),
    (centres) => {
      nodes.forEach((node, at) => {
        node.x = centres[at];
      });
      show(picture(nodes, board, cases, isStuck));
    },
  );
}

/** @type {(nodes: Node[], board: TokenBoard, cases: TokenCase[], isStuck: boolean) => SVGElement} */
function picture(nodes, board, cases, isStuck) {
  const columns = nodes.filter(({ below }) => below.length === 0).length;
  const rows = Math.max(...nodes.map(({ depth }) => depth));
  const centre = (/** @type {Node} */ node) => [node.x * COLUMN, node.depth * ROW + 8];
  const [edges, marks] = [svg("g", {}), svg("g", {})];
  for (const node of nodes) {
    const [x, y] = centre(node);
    if (!node.item || !node.above) {
      marks.append(svg("circle", { class: "tk-root", cx: x, cy: y, r: 5 }));
      continue;
    }
    const { token, refuted } = node.item;
    const [fromX, fromY] = centre(node.above);
    const d = `M${fromX} ${fromY}C${fromX} ${fromY + 24} ${x} ${y - 30} ${x} ${y}`;
    edges.append(svg("path", { class: refuted ? "tk-closed" : "tk-branch", d }));
    const { fill, ink, label } = board.paints[Math.abs(token) - 1];
    const corner = { x: x - RADIUS, y: y - RADIUS, rx: token > 0 ? 2 : RADIUS };
    marks.append(
      svg("rect", { ...corner, width: 2 * RADIUS, height: 2 * RADIUS, fill }),
      svg(
        "text",
        { x, y, dy: "0.35em", fill: ink, "font-size": label.length > 2 ? 10 : 13 },
        label,
      ),
    );
    if (node.below.length === 0 && (refuted || isStuck)) {
      marks.append(svg("path", { class: "tk-dead", d: `M${x - 4} ${y + 17}l8 8m0-8l-8 8` }));
    }
  }
  const [width, height] = [columns * COLUMN, rows * ROW + 38];
  const tree = svg(
    "svg",
    {
      class: "tk-tree",
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": casesInWords(board, cases),
    },
    edges,
    marks,
  );
  tree.style.setProperty("--tk-width", `${width}px`);
  return tree;
}

/** @type {(board: TokenBoard, cases: TokenCase[]) => string} */
export function casesInWords(board, cases) {
  const open = cases.filter(({ refuted }) => !refuted).map(({ token }) => tokenName(board, token));
  return `${cases.length - open.length} refuted. Open: ${open.join(", then ") || "none"}.`;
}
