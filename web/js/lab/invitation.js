// What the Lab shows until there are enough games to judge by.

import { counted, h, svg } from "../shell/dom.js";
import { glossary } from "./glossary.js";
import { small } from "./records.js";

/** @import { LabProfile } from "../api.js" */

/**
 * @param {LabProfile} found
 * @param {HTMLElement} play The button that starts or resumes a round of boards.
 */
export function invitationCard(found, play) {
  const { profile, choices_needed } = found;
  const { free_choices, games } = profile;
  const progress = h(
    "div",
    { class: "lab-field" },
    h(
      "label",
      { class: "field" },
      h("span", {}, `${free_choices} of ${choices_needed} free choices`),
      h("progress", { max: choices_needed, value: free_choices }),
    ),
    small(
      `Too little data so far, from ${counted(games, "game")}. A choice is free when no move is `,
      "forced, you took no hint, and ",
      profile.rules === "classic" ? "it makes a box safe." : "its box is not yet safe.",
    ),
  );
  return h(
    "section",
    { class: "card stack lab-hero" },
    h(
      "div",
      { class: "lab-pitch" },
      h(
        "div",
        { class: "stack" },
        h("h1", {}, "Which solver do ", h("em", {}, "you"), " play like?"),
        h(
          "p",
          { class: "lab-lead" },
          "When no move is forced, you have to guess. So does a SAT solver, and it guesses by a ",
          "rule. Play a few boards to find the rule nearest to yours, then watch a solver use it.",
        ),
        games > 0 && progress,
        h("div", { class: "row" }, play, h("a", { href: "#/tokens" }, "Learn the game first")),
      ),
      crossroads(),
    ),
    glossary(found),
  );
}

/** A tree of guesses, with one way through it marked. */
function crossroads() {
  /** @type {[x: number, y: number, parent: number, fill: string, isTaken: boolean][]} */
  const nodes = [
    [110, 22, 0, "", true],
    [58, 84, 0, "#d9303a", false],
    [162, 84, 0, "#d9303a", true],
    [28, 148, 1, "#facc2e", false],
    [84, 148, 1, "#facc2e", false],
    [136, 148, 2, "#246be0", true],
    [192, 148, 2, "#246be0", false],
  ];
  const branches = nodes.slice(1).map(([x, y, parent, , isTaken]) => {
    const [fromX, fromY] = nodes[parent];
    const d = `M${fromX} ${fromY}C${fromX} ${y - 22} ${x} ${fromY + 22} ${x} ${y}`;
    return svg("path", { d, class: isTaken ? "taken" : null });
  });
  const tokens = nodes
    .slice(1)
    .map(([x, y, , fill], index) =>
      svg("rect", { x: x - 16, y: y - 16, width: 32, height: 32, rx: index % 2 ? 16 : 5, fill }),
    );
  return svg(
    "svg",
    { class: "lab-crossroads", viewBox: "0 0 220 170", "aria-hidden": true },
    branches,
    tokens,
    svg("circle", { cx: 110, cy: 22, r: 19 }),
    svg("text", { x: 110, y: 30 }, "?"),
  );
}
