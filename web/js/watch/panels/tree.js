// DPLL's search tree, always whole. A small one has a token on every node. In a wide one only the
// current path has and refuted subtrees are fine lines; in a deep one only the current node has.

import { counted, h, svg } from "../../shell/dom.js";
import { TreeLayout } from "../../shell/tree-layout.js";
import { joined } from "../run/tree.js";
import { picture, placed } from "./parts.js";

/** @import { Moment } from "../lane.js" */
/** @import { TreeNode } from "../run/tree.js" */
/** @import { Panel } from "./parts.js" */

/**
 * @typedef {object} Spot
 * @property {TreeNode} node
 * @property {number} at Its place in the list, after its parent's.
 * @property {number} depth
 * @property {number} span In leaves, the width of a subtree known only by its number of dead ends.
 * @property {Spot | null} parent
 * @property {boolean} onPath Whether it lies between the root and the current node.
 */
/** @typedef {(spot: Spot) => { x: number, y: number }} Locate */

/** @type {WeakMap<Panel, TreeLayout>} */
const layouts = new WeakMap();

/**
 * @param {Panel} panel
 * @param {Moment} moment
 */
export function drawTree(panel, { words, scene: { tree, outcome } }) {
  if (!tree) return;
  const note = words.say(
    "A guess goes left, its second try right. +2: two forced moves followed.",
    "A decision goes left, its opposite right. +2: two more literals followed.",
  );
  panel.label("Search tree", note);
  const spots = spotsOf(joined(tree));
  const layout = layouts.get(panel) ?? new TreeLayout();
  layouts.set(panel, layout);
  layout.place(
    spots.map(({ parent, span }) => [parent?.at ?? null, Math.max(1, span)]),
    (centres) => panel.element.isConnected && paint(panel, spots, centres, words, outcome),
  );
}

/** @param {TreeNode} root */
function spotsOf(root) {
  /** @type {Spot[]} */
  const spots = [];
  /** @type {(node: TreeNode, parent: Spot | null, onPath: boolean) => void} */
  const add = (node, parent, onPath) => {
    const { children, deadEnds } = node;
    const span = children.length === 0 && deadEnds > 1 ? 20 * Math.log2(deadEnds) : 0;
    const spot = { node, at: spots.length, depth: (parent?.depth ?? -1) + 1, span, parent, onPath };
    spots.push(spot);
    for (const child of children) add(child, spot, onPath && child === children.at(-1));
  };
  add(root, null, true);
  return spots;
}

/**
 * @param {Panel} panel
 * @param {Spot[]} spots
 * @param {number[]} centres In leaf widths.
 * @param {Moment["words"]} words
 * @param {Moment["scene"]["outcome"]} outcome
 */
function paint(panel, spots, centres, words, outcome) {
  /** @type {(measure: (spot: Spot) => number) => number} */
  const most = (measure) => spots.reduce((most, spot) => Math.max(most, measure(spot)), 0);
  const leaves = most(({ at, span }) => centres[at] + Math.max(1, span) / 2);
  const depth = most((spot) => spot.depth);
  const breadth = most(({ node }) => (node.token === 0 ? 1.5 : words.breadth(node.token)));
  const { width, height, rem } = panel.measure();
  const leafWidth = Math.min(6 * rem, (width - 4 * rem) / leaves);
  const rowHeight = Math.min(3.6 * rem, (height - 3.2 * rem) / Math.max(1, depth));
  const isTall = rowHeight < 1.6 * rem;
  const isDense = isTall || leafWidth < (breadth + 0.4) * rem;
  const left = (width - leaves * leafWidth) / 2 - 0.6 * rem;
  /** @type {Locate} */
  const locate = (spot) => ({
    x: left + centres[spot.at] * leafWidth,
    y: rem + spot.depth * rowHeight,
  });
  const size = { width, height };

  const isLive = (/** @type {Spot} */ spot) => spot.onPath && outcome !== "infeasible";
  const edges = (/** @type {boolean} */ live) =>
    spots.map((spot) => (isLive(spot) === live ? edge(spot, locate) : "")).join("");
  const lines = svg(
    "svg",
    { ...size, class: isDense ? "watch-dense" : null },
    svg("path", { class: "watch-refuted", d: edges(false) }),
    svg("path", { class: "watch-live", d: edges(true) }),
    spots.map((spot) => spot.span > 0 && summary(spot, locate(spot), leafWidth, size.height, rem)),
  );
  const tip = spots.at(-1);
  const nodes = spots
    .filter((spot) => (isTall ? spot === tip || !spot.parent : spot.onPath || !isDense))
    .filter((spot) => spot.span === 0)
    .map((spot) => {
      const { token, forced, end } = spot.node;
      const element = h(
        "span",
        { class: `watch-node ${spot === tip && !outcome ? "watch-latest" : ""}` },
        token === 0 ? h("span", { class: "watch-root" }, "start") : words.glyph(token),
        forced > 0 &&
          (spot.onPath || leafWidth > (breadth + 1.5) * rem) &&
          h("small", {}, `+${forced}`),
        end && h("b", { class: `watch-end ${end}` }, end === "won" ? "✓" : "✕"),
      );
      return placed(element, locate(spot));
    });
  const description = `${counted(spots[0].node.deadEnds, "dead end")} so far. The current node is at depth ${tip?.depth}.`;
  panel.show(picture(size, description, lines, nodes));
}

/**
 * @param {Spot} spot
 * @param {Locate} locate
 */
function edge(spot, locate) {
  if (!spot.parent) return "";
  const [from, to] = [locate(spot.parent), locate(spot)];
  const middle = (from.y + to.y) / 2;
  return `M${from.x} ${from.y}C${from.x} ${middle} ${to.x} ${middle} ${to.x} ${to.y}`;
}

/**
 * A triangle for a subtree that is known only by its number of dead ends.
 * @param {Spot} spot
 * @param {{ x: number, y: number }} top
 * @param {number} leafWidth
 * @param {number} height
 * @param {number} rem
 */
function summary(spot, { x, y }, leafWidth, height, rem) {
  const [half, base] = [(spot.span * leafWidth) / 2.2, Math.min(height - rem, y + 5 * rem)];
  const count = spot.node.deadEnds.toLocaleString("en", { notation: "compact" });
  return svg(
    "g",
    { class: "watch-summary" },
    svg("path", { d: `M${x} ${y}L${x + half} ${base}H${x - half}z` }),
    half > 1.1 * rem && svg("text", { x, y: base - 0.3 * rem }, `${count} ✕`),
  );
}
