// What a solver had to choose from: a branching rule's scores, or the tokens of one box.

import { h } from "../../shell/dom.js";

/** @import { Moment } from "../lane.js" */
/** @import { Panel } from "./parts.js" */

const SCORE = new Intl.NumberFormat("en", { maximumSignificantDigits: 5 });

/** How long a bar each of these numbers gets, from 0 to 1. @param {number[]} values */
function scale(values) {
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  return (/** @type {number} */ value) => (high > low ? (value - low) / (high - low) : 0);
}

/**
 * The scores for the next guess, as buttons that make it; failing that, those of the last.
 * @param {Panel} panel
 * @param {Moment} moment
 */
export function drawScores(panel, { words, scene, upcoming, rule, onWish }) {
  const [guess, verb] = words.say(["guess", "guess"], ["decision", "decide"]);
  const isOpen = upcoming?.kind === "decide";
  const step = isOpen ? upcoming : scene.last;
  if (step?.kind !== "decide") {
    panel.label("Branching rule", "");
    const invitation = `Before each ${guess}, its scores appear here and you can ${verb} in its place.`;
    const habit = words.say(rule?.habit, rule?.habitInLogic);
    panel.show(h("p", { class: "watch-hint" }, `${rule?.title} ${habit}. ${invitation}`));
    return;
  }
  const isScored = rule?.rule !== "first";
  const kind = isScored ? "Scores" : "The order";
  if (isOpen)
    panel.label(
      `${kind} for the next ${guess}`,
      `What if? Pick any ${words.say("token", "literal")}, here or on the board.`,
    );
  else panel.label(`${kind} for that ${guess}`, `By ${rule?.title}.`);

  const shareOf = scale(step.scores.map(({ score }) => score));
  const items = step.scores.map(({ token, score }) => {
    const style = { "--share": shareOf(score) };
    const content = [words.glyph(token), isScored && h("span", {}, SCORE.format(score))];
    const attributes = { class: `watch-option ${token === step.token ? "chosen" : ""}`, style };
    if (!isOpen) return h("div", attributes, content);
    const label = `${words.say("Guess", "Decide")} ${words.name(token)}${isScored ? `, score ${SCORE.format(score)}` : ""}`;
    const onclick = () => onWish?.(token);
    return h("button", { ...attributes, type: "button", "aria-label": label, onclick }, content);
  });
  panel.show(h("div", { class: "watch-options" }, items));
}

/**
 * @param {Panel} panel
 * @param {Moment} moment
 */
export function drawOptions(panel, { words, scene: { last: step }, rule }) {
  if (step?.kind !== "flip" && step?.kind !== "select") {
    panel.label("The choice", "");
    panel.show(
      h(
        "p",
        { class: "watch-hint" },
        `Each step weighs the ${words.say("tokens of one box", "literals of one clause")} here.`,
      ),
    );
    return;
  }
  const isFlip = step.kind === "flip";
  const note = isFlip
    ? words.say(
        "How many other boxes each flip would empty.",
        "How many clauses each flip would falsify.",
      )
    : `How many ${words.say("boxes each token", "clauses each literal")} would make wait.`;
  const isScored = step.options.some(({ score }) => score !== null);
  const scoring = `Scores by ${rule?.title}. The highest is the likeliest.`;
  panel.label(`The choice in ${words.box(step.box)}`, isScored ? scoring : note);
  const shareOf = scale(step.options.map(({ score, breaks }) => score ?? breaks));
  const items = step.options.map(({ token, breaks, chance, score }) => {
    const isChosen = token === step.token;
    return h(
      "div",
      {
        class: `watch-option ${isScored ? "" : "harm"} ${isChosen ? "chosen" : ""}`,
        style: { "--share": shareOf(score ?? breaks) },
      },
      words.glyph(token),
      h("span", {}, score === null ? breaks : SCORE.format(Number(score.toFixed(2)) + 0)),
      step.drawn && chance !== null && h("small", {}, `${Math.round(100 * chance)}% chance`),
      isChosen && h("span", { class: "visually-hidden" }, "chosen"),
    );
  });
  panel.show(h("div", { class: "watch-options" }, items));
}
