// Places an implication graph. Each node has a column of its own, in the order of the trail.
// Conflict analysis walks that order backward, so its cut is always one upright line.

/** @import { Analysis, Entry } from "../run/scene.js" */

/**
 * @typedef {object} GraphNode
 * @property {Entry | null} entry `null` for the conflict.
 * @property {number} column
 * @property {number} row
 * @property {GraphNode[]} causes
 */

export const ROWS = 5;

/** A trail this short is drawn whole. */
const WHOLE_TRAIL = 12;
const MAX_NODES = 60;

/**
 * @param {Entry[]} trail
 * @param {Analysis | null} analysis
 * @param {(box: number) => number[]} tokensOf
 * @param {boolean} [guessesFirst] For an analysis that resolves every forced move away.
 * @returns {{ nodes: GraphNode[], leftOut: number }}
 */
export function layOutGraph(trail, analysis, tokensOf, guessesFirst) {
  const shown = worthShowing(trail, analysis, tokensOf).slice(-MAX_NODES);
  if (guessesFirst)
    shown.sort((one, other) => Number(one.box !== null) - Number(other.box !== null));
  /** @type {Map<number, GraphNode>} By the token that the node's move removed. */
  const removers = new Map();
  /** @type {GraphNode[]} */
  const nodes = [];
  for (const entry of analysis ? [...shown, null] : shown) {
    const box = entry ? entry.box : (analysis?.box ?? null);
    const tokens = box === null ? [] : [...new Set(tokensOf(box))];
    const causes = tokens.flatMap((token) => removers.get(token) ?? []);
    const node = { entry, column: nodes.length, row: 0, causes };
    node.row = clearestRow(node, nodes);
    nodes.push(node);
    if (entry) removers.set(-entry.token, node);
  }
  return { nodes, leftOut: trail.length - shown.length };
}

/**
 * Of a long trail: the moves of the latest level, in a conflict only those that lead to it, and
 * their direct causes.
 * @param {Entry[]} trail
 * @param {Analysis | null} analysis
 * @param {(box: number) => number[]} tokensOf
 */
function worthShowing(trail, analysis, tokensOf) {
  if (trail.length <= WHOLE_TRAIL) return trail;
  const level = trail.at(-1)?.level;
  const pivots = new Set(analysis?.resolutions.map(({ token }) => token));
  const removed = new Set(analysis ? tokensOf(analysis.box) : []);
  for (const entry of trail.toReversed()) {
    if (entry.level !== level && !pivots.has(entry.token)) continue;
    if (analysis && !removed.has(-entry.token)) continue;
    removed.add(-entry.token);
    for (const token of entry.box === null ? [] : tokensOf(entry.box)) removed.add(token);
  }
  return trail.filter((entry) => removed.has(-entry.token));
}

/**
 * The row in which a node's arrows pass through the fewest nodes and cross the fewest arrows. It
 * depends only on earlier nodes, so the picture stays still as it grows.
 * @param {GraphNode} node
 * @param {GraphNode[]} earlier
 */
function clearestRow(node, earlier) {
  const middle = (ROWS - 1) / 2;
  const recent = earlier.slice(-3);
  const costs = Array.from({ length: ROWS }, (_, row) => {
    const placed = { ...node, row };
    let cost = 0.3 * Math.abs(row - middle);
    // Neighbours in one row would leave no room for an arrow, or for their captions.
    for (const other of recent.filter((other) => other.row === row)) {
      cost += [9, 2, 1][node.column - other.column - 1] ?? 0;
    }
    for (const cause of node.causes.slice(-6)) {
      cost += 0.3 * Math.abs(row - cause.row);
      for (const other of earlier.slice(cause.column + 1)) {
        cost += obstruction(cause, placed, other);
      }
    }
    return cost;
  });
  return costs.indexOf(Math.min(...costs));
}

/**
 * How much a node between the ends of an arrow, and that node's own arrows, are in the way.
 * @param {GraphNode} from
 * @param {GraphNode} to
 * @param {GraphNode} other
 */
function obstruction(from, to, other) {
  const slope = (to.row - from.row) / (to.column - from.column);
  const below = (/** @type {GraphNode} */ node) =>
    from.row + slope * (node.column - from.column) - node.row;
  const clearance = below(other) / Math.hypot(1, slope);
  const [hitsNode, hitsCaption] = [Math.abs(clearance) < 0.55, clearance > 0 && clearance < 1];
  const crossings = other.causes.filter(
    (cause) => cause.column >= from.column && below(cause) * below(other) < 0,
  );
  return (hitsNode ? 12 : hitsCaption ? 3 : 0) + 1.5 * crossings.length;
}
