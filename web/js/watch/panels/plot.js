// The cost of a local search, step by step. Where steps are too many to draw, a band gives their
// range.

import { svg } from "../../shell/dom.js";
import { costName } from "../words.js";
import { picture } from "./parts.js";

/**
 * @param {import("./parts.js").Panel} panel
 * @param {import("../lane.js").Moment} moment
 */
export function drawPlot(panel, { scene: { history }, player, words }) {
  const { lows, highs, stride, count, latest } = history;
  panel.label(
    "Cost",
    `${words.say("Boxes", "Clauses")} ${costName(player, words)} after each step. At 0 ${words.say("the board is won", "all are satisfied")}.`,
  );
  const { width, height, rem } = panel.measure();
  const [left, right, top, bottom] = [2.4 * rem, width - 1.2 * rem, 0.8 * rem, height - 1.5 * rem];
  const steps = ticks(Math.max(20, count - 1));
  const costs = ticks(Math.max(4, ...worthScaling(highs)));
  const [lastStep, topCost] = [Math.max(...steps), Math.max(...costs)];
  const x = (/** @type {number} */ step) => left + ((right - left) * step) / lastStep;
  const y = (/** @type {number} */ cost) => bottom - ((bottom - top) * cost) / topCost;
  const points = (/** @type {number[]} */ values) =>
    values.map((cost, at) => `${x(at * stride).toFixed(1)},${y(cost).toFixed(1)}`);
  const floor = [`${x(0)},${bottom}`, `${x((lows.length - 1) * stride)},${bottom}`];
  const band = [...points(highs), ...(stride > 1 ? points(lows) : floor).reverse()];
  const short = (/** @type {number} */ value) =>
    value.toLocaleString("en", { notation: "compact" });

  const plot = svg(
    "svg",
    { width, height, class: "watch-plot" },
    svg("path", {
      class: "watch-grid",
      d: costs.map((cost) => `M${left} ${y(cost)}H${right}`).join(""),
    }),
    costs.map((cost) =>
      svg(
        "text",
        { x: left - 0.4 * rem, y: y(cost), dy: "0.35em", "text-anchor": "end" },
        short(cost),
      ),
    ),
    steps.map((step) =>
      svg("text", { x: x(step), y: height - 0.3 * rem, "text-anchor": "middle" }, short(step)),
    ),
    svg("polygon", { points: band.join(" ") }),
    svg("polyline", { points: points(lows).join(" ") }),
    svg("circle", {
      class: latest === 0 ? "won" : null,
      cx: x(count - 1),
      cy: y(latest),
      r: 0.3 * rem,
    }),
  );
  const description = `The cost is ${latest} after ${count - 1} steps. Its lowest was ${Math.min(...lows)}.`;
  panel.show(picture({ width, height }, description, plot));
}

/**
 * The costs that set the scale. Once the first descent is a small part of the run it may leave the
 * plot, or it would flatten all that follows.
 * @param {number[]} costs
 */
function worthScaling(costs) {
  const sorted = costs.toSorted((a, b) => a - b);
  const ceiling = costs.length < 100 ? Infinity : 4 * sorted[Math.floor(sorted.length / 2)];
  return [...costs.map((cost) => Math.min(cost, ceiling)), costs.at(-1) ?? 0];
}

/**
 * Round whole numbers from 0 to `most` or just past it.
 * @param {number} most
 */
function ticks(most) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(1, most / 5)));
  const gap = unit * ([1, 2, 5].find((factor) => 5 * factor * unit >= most) ?? 10);
  return Array.from({ length: Math.ceil(most / gap) + 1 }, (_, at) => at * gap);
}
