// CDCL's implication graph, with the cut that conflict analysis moves back to the first UIP.

import { h, svg } from "../../shell/dom.js";
import { layOutGraph, ROWS } from "../layout/graph.js";
import { causeOf } from "../words.js";
import { picture, placed } from "./parts.js";

/** @import { Moment } from "../lane.js" */
/** @import { GraphNode } from "../layout/graph.js" */
/** @typedef {{ x: number, y: number }} Point */

/**
 * @typedef {object} Cut
 * @property {number} column The first column on the conflict's side.
 * @property {(node: GraphNode) => boolean} isResolved Whether a node is the conflict or a pivot.
 * @property {(node: GraphNode) => boolean} isBlamed Whether the clause so far holds its opposite.
 * @property {GraphNode | undefined} uip
 */

/**
 * @param {import("./parts.js").Panel} panel
 * @param {Moment} moment
 */
export function drawGraph(panel, moment) {
  const { analysis, last } = moment.scene;
  const trail = analysis?.trail ?? moment.scene.trail;
  const { words, course } = moment;
  const guessesFirst = course.learn === "decisions" && Boolean(trail.at(-1)?.level && analysis);
  const { nodes, leftOut } = layOutGraph(trail, analysis, moment.tokensOf, guessesFirst);
  const cut = cutOf(nodes, moment);
  const move = words.say("move", "literal");
  const note = cut
    ? `The ringed ${move}s, whose arrows cross the cut, cannot all stand.`
    : `Arrows lead to a forced ${move} from the ${move}s that forced it.`;
  panel.label("Implication graph", leftOut > 0 ? `${note} ${leftOut} more not drawn.` : note);
  if (nodes.length === 0) {
    panel.show(h("p", { class: "watch-hint" }, `Each ${move} will appear here, in order.`));
    return;
  }

  const { width, height, rem, zoom } = panel.measure();
  const breadth = (/** @type {GraphNode} */ { entry }) =>
    entry ? words.breadth(entry.token) : 1.5;
  const tightest = words.say(2.1, Math.max(2.9, ...nodes.map((node) => breadth(node) + 0.6)));
  const pitch = Math.max(tightest * rem, Math.min(4.6 * rem, width / nodes.length));
  const size = { width: Math.max(width, pitch * nodes.length), height };
  const [top, bottom] = [2.6 * rem, height - 2.2 * rem];
  /** @param {GraphNode} node */
  const locate = ({ column, row }) => ({
    x: (column + 0.5) * pitch,
    y: top + (row * (bottom - top)) / (ROWS - 1),
  });
  const arrows = nodes.flatMap((node) =>
    node.causes.slice(-12).map((cause) => {
      const crosses = cut?.isResolved(node) && cause.column < cut.column;
      return arrow(
        locate(cause),
        locate(node),
        rem,
        crosses ? "watch-crossing" : "",
        breadth(node),
      );
    }),
  );
  const cutX = (cut?.column ?? 0) * pitch;
  const lines = svg(
    "svg",
    size,
    !guessesFirst && levelBands(nodes, pitch, height, rem),
    cut &&
      svg("rect", { class: "watch-side", x: cutX, width: nodes.length * pitch - cutX, height }),
    arrows,
    last?.kind === "backjump" &&
      !guessesFirst &&
      jump(nodes, last.level, pitch, height - 0.6 * rem, cutX, rem),
    cut && svg("path", { class: "watch-cut", d: `M${cutX} 0V${height}` }),
    cut &&
      svg("text", { class: "watch-cut-name", x: cutX + 0.3 * rem, y: height - 0.3 * rem }, "cut"),
  );
  const tokens = nodes.map((node) => placed(nodeElement(node, cut, moment), locate(node)));
  panel.show(picture(size, describe(nodes, cut, moment), lines, tokens));
  panel.body.scrollLeft = zoom * (cut ? cutX - width / 2 : size.width);
}

/**
 * @param {GraphNode[]} nodes
 * @param {Moment} moment
 * @returns {Cut | undefined}
 */
function cutOf(nodes, { scene: { analysis }, tokensOf, course }) {
  // At level 0 nothing is analysed: the run is over.
  if (!analysis?.trail.at(-1)?.level) return undefined;
  const pivots = new Set(analysis.resolutions.map(({ token }) => token));
  const clause = new Set(analysis.resolutions.at(-1)?.resolvent ?? tokensOf(analysis.box));
  const isResolved = (/** @type {GraphNode} */ { entry }) => !entry || pivots.has(entry.token);
  const isBlamed = (/** @type {GraphNode} */ { entry }) => !!entry && clause.has(-entry.token);
  const uip =
    analysis.learned === null || course.learn === "decisions"
      ? undefined
      : nodes.findLast(isBlamed);
  return { column: nodes.findIndex(isResolved), isResolved, isBlamed, uip };
}

/**
 * @param {GraphNode} node
 * @param {Cut | undefined} cut
 * @param {Moment} moment
 */
function nodeElement(node, cut, { words, scene }) {
  const { entry } = node;
  const why = entry ? causeOf(entry, words) : words.box(scene.analysis?.box ?? 0);
  const element = h(
    "span",
    { class: "watch-node" },
    entry ? words.glyph(entry.token) : h("b", { class: "watch-clash" }, "✕"),
    node === cut?.uip
      ? h("small", { class: "watch-uip" }, "first UIP")
      : h("small", { class: "watch-below" }, why),
  );
  element.classList.toggle("watch-blamed", cut?.isBlamed(node) ?? false);
  element.classList.toggle("watch-latest", !scene.analysis && entry === scene.trail.at(-1));
  return element;
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} rem
 * @param {string} kind
 * @param {number} [breadth] That of the node at its head, in rem.
 */
function arrow(from, to, rem, kind, breadth = 1.5) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const reach = Math.min(breadth / 2 / Math.abs(to.x - from.x), 0.75 / Math.abs(to.y - from.y));
  const [tip, barb] = [length - Math.max(1.1, reach * length + 0.25) * rem, 0.4 * rem];
  return svg("path", {
    class: `watch-arrow ${kind}`,
    transform: `translate(${from.x} ${from.y}) rotate(${degrees})`,
    d: `M0 0H${tip - barb}m0 ${-barb / 2}L${tip} 0L${tip - barb} ${barb / 2}z`,
  });
}

/**
 * An arrow from the cut back to the end of the level that a backjump returns to.
 * @param {GraphNode[]} nodes
 * @param {number} level
 * @param {number} pitch
 * @param {number} y
 * @param {number} from
 * @param {number} rem
 */
function jump(nodes, level, pitch, y, from, rem) {
  const x = pitch * nodes.findIndex(({ entry }) => !entry || entry.level > level);
  return svg(
    "g",
    { class: "watch-jump" },
    arrow({ x: from, y }, { x: x - 1.1 * rem, y }, rem, ""),
    svg("text", { x: x + 0.5 * rem, y: y - 0.35 * rem }, "backjump"),
  );
}

/**
 * A stripe behind the nodes of each level.
 * @param {GraphNode[]} nodes
 * @param {number} pitch
 * @param {number} height
 * @param {number} rem
 */
function levelBands(nodes, pitch, height, rem) {
  const starts = nodes.filter(
    ({ entry }, at) => entry && entry.level !== nodes[at - 1]?.entry?.level,
  );
  return starts.map(({ column, entry }, at) => {
    const [x, width] = [
      column * pitch,
      ((starts[at + 1]?.column ?? nodes.length) - column) * pitch,
    ];
    const name = `${width > 3.2 * rem ? "level " : "L"}${entry?.level}`;
    return svg(
      "g",
      { class: "watch-band" },
      svg("rect", { x: x + 1, width: width - 2, height, rx: 0.4 * rem }),
      svg("text", { x: x + 0.4 * rem, y: 0.95 * rem }, name),
    );
  });
}

/**
 * @param {GraphNode[]} nodes
 * @param {Cut | undefined} cut
 * @param {Moment} moment
 */
function describe(nodes, cut, { words }) {
  const name = (/** @type {GraphNode} */ { entry }) =>
    entry ? words.name(entry.token) : "the conflict";
  const names = (/** @type {GraphNode[]} */ some) => some.slice(-8).map(name).join(" and ");
  const facts = nodes
    .filter(({ causes }) => causes.length > 0)
    .slice(-8)
    .map((node) => `From ${names(node.causes)} follows ${name(node)}.`);
  if (cut) facts.push(`Arrows cross the cut from ${names(nodes.filter(cut.isBlamed))}.`);
  if (cut?.uip) facts.push(`The first UIP is ${name(cut.uip)}.`);
  return facts.join(" ") || "No arrows yet.";
}
