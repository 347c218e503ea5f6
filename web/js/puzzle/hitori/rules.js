// Hitori's three rules at a glance, each with a picture. A broken one stands out.

import { h } from "../../shell/dom.js";

export const RULES = {
  1: {
    name: "No repeats",
    text: "No number is white twice in a row or column.",
    error: "repeated",
  },
  2: { name: "No touching", text: "Shaded cells never share a side.", error: "touching" },
  3: { name: "One piece", text: "The white cells stay connected.", error: "cut-off" },
};

/** Three rows of three: a digit is a number, `#` shades, `o` circles and `~` tints. */
const PICTURES = {
  1: "2o 1 2# . . . 2# . .",
  2: ". o . o # o . o .",
  3: "~ # ~ ~ ~ ~ # ~ #",
};

/** @param {string} code */
function picture(code) {
  const cells = code.split(" ").map((cell) => {
    const mark = { "#": "shaded", o: "white" }[cell.slice(-1)];
    const tint = cell === "~" ? " pz-joined" : "";
    return h("span", {
      class: `pz-cell${tint}`,
      "data-mark": mark,
      "data-text": /\d/.exec(cell)?.[0],
    });
  });
  return h("span", { class: "pz-picture", "data-sign": "shade", "aria-hidden": true }, cells);
}

export function rulesCard() {
  const items = /** @type {const} */ ([1, 2, 3]).map((rule) =>
    h(
      "li",
      {},
      picture(PICTURES[rule]),
      h("p", {}, h("strong", {}, `${rule}. ${RULES[rule].name}`), " ", RULES[rule].text),
    ),
  );
  const element = h(
    "section",
    { class: "pz-rules", "aria-label": "The rules" },
    h("h2", {}, "Shade cells until all three rules hold"),
    h("ol", {}, items),
  );
  /** @param {number[]} broken */
  const show = (broken) => {
    for (const [index, item] of items.entries()) {
      item.classList.toggle("pz-broken", broken.includes(index + 1));
    }
  };
  return { element, show };
}
