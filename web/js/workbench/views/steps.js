// The way to a CNF, as on a blackboard: each line beside the law that leads to it.

import { button } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { copy } from "../../shell/files.js";
import { pointable } from "../pointing.js";

/**
 * @param {import("../../api.js").LogicSteps} steps
 * @param {import("../results.js").Context["light"]} light
 */
export function stepList({ parts, isCut, latex }, light) {
  const blocks = parts.map(({ source, lines }) =>
    h(
      "li",
      {},
      source.rule && h("h3", {}, source.rule),
      lines.map(({ formula, why, isRewritten }) =>
        h(
          "p",
          {},
          h("span", { class: isRewritten ? "wb-rewritten" : null }, formula),
          h("small", {}, why),
        ),
      ),
    ),
  );
  const list = h("ol", { class: "wb-steps", "aria-label": "Steps" }, blocks);
  pointable(list, "li", (at) => light(at === null ? null : parts[at].source));
  const copier = button("LaTeX", () => copy(latex, "LaTeX"), { icon: "copy", kind: "quiet" });
  return [
    h(
      "div",
      { class: "wb-scroll" },
      list,
      isCut && h("p", { class: "muted" }, "The rest is too long to show here."),
    ),
    h("div", { class: "wb-copiers", role: "group", "aria-label": "Copy the steps" }, copier),
  ];
}
