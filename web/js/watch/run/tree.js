// DPLL's search tree. It is kept as the path from the root to the current node; a second try on
// that path carries the refuted subtree beside it. Nodes are never changed, so scenes share them.

/** A refuted subtree with more dead ends than this is remembered only by their number. */
const MAX_DETAIL = 300;

/**
 * @typedef {object} TreeNode
 * @property {number} token The guess or second try that leads here; 0 at the root.
 * @property {number} step The step that made it.
 * @property {number} forced How many forced moves followed.
 * @property {"conflict" | "won" | null} end
 * @property {TreeNode[]} children
 * @property {number} deadEnds
 *
 * @typedef {{ node: TreeNode, refuted: TreeNode | null }} Branch
 */

/**
 * @param {number} token
 * @param {number} step
 * @returns {TreeNode}
 */
const leaf = (token, step) => ({ token, step, forced: 0, end: null, children: [], deadEnds: 0 });

/** @returns {Branch[]} */
export const newTree = () => [{ node: leaf(0, 0), refuted: null }];

/**
 * @param {Branch[]} path
 * @param {import("../../api.js").WatchStep} step
 * @param {number} number
 */
export function growTree(path, step, number) {
  if (step.kind === "decide") {
    path.push({ node: leaf(step.token, number), refuted: null });
  } else if (step.kind === "backtrack") {
    const refuted = closeLatestGuess(path);
    path.push({ node: leaf(step.token, number), refuted });
  } else if (step.kind === "reset") {
    path.splice(0, path.length, ...newTree());
  } else if (step.kind === "propagate" || step.kind === "pure") {
    changeTip(path, (node) => ({ ...node, forced: node.forced + 1 }));
  } else if (step.kind === "conflict") {
    changeTip(path, (node) => ({ ...node, end: "conflict", deadEnds: 1 }));
  } else if (step.kind === "won") {
    changeTip(path, (node) => ({ ...node, end: "won" }));
  }
}

/**
 * @param {Branch[]} path
 * @param {(node: TreeNode) => TreeNode} change
 */
function changeTip(path, change) {
  const tip = path.pop();
  if (tip) path.push({ ...tip, node: change(tip.node) });
}

/**
 * Takes the latest guess off the path with all below it, and returns that subtree.
 * @param {Branch[]} path
 */
function closeLatestGuess(path) {
  const guess = path.findLastIndex((branch) => !branch.refuted);
  return joined(path.splice(guess), MAX_DETAIL);
}

/**
 * The subtree at the head of a path.
 * @param {Branch[]} path
 * @param {number} [detail] The most dead ends that a node may have and keep its children.
 * @returns {TreeNode}
 */
export function joined(path, detail = Number.POSITIVE_INFINITY) {
  return path.reduceRight((below, { node, refuted }) => {
    const children = below.refuted ? [below.refuted, below.node] : [below.node];
    const deadEnds = below.node.deadEnds + (below.refuted?.deadEnds ?? 0);
    return { node: { ...node, deadEnds, children: deadEnds > detail ? [] : children }, refuted };
  }).node;
}
