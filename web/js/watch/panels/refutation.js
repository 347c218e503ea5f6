// How a run that cannot be won ends: the derivation of the empty clause.

import { h } from "../../shell/dom.js";
import { sentenceOf } from "../../shell/notify.js";
import { clauseChip } from "./parts.js";

/**
 * @param {import("./parts.js").Panel} panel
 * @param {import("../lane.js").Moment} moment
 * @param {import("../../api.js").WatchProof | Error | undefined} proof Nothing while it is fetched.
 */
export function drawRefutation(panel, moment, proof) {
  const { words, board } = moment;
  const title = words.say("The empty box", "The empty clause");
  if (!proof || proof instanceof Error) {
    panel.label(title, "");
    panel.show(h("p", { class: "watch-hint" }, proof ? sentenceOf(proof) : "Deriving it…"));
    return;
  }
  const { lines, skipped } = proof;
  const cut = skipped > 0 ? ` The first ${skipped.toLocaleString("en")} lines are not shown.` : "";
  const note = words.say("Boxes merge until no token is left.", "Derived by resolution.");
  panel.label(title, note + cut);
  const rows = lines.map((line, at) => {
    const reason =
      line.kind === "given"
        ? words.box(line.box)
        : `from ${line.from[0] + 1}, ${line.from[1] + 1} on ${board.colors[line.token - 1]}`;
    const chip = h("span", { class: "watch-term" }, clauseChip(moment, line.tokens));
    return h("li", {}, h("b", {}, `${skipped + at + 1}.`), chip, h("small", {}, reason));
  });
  panel.show(h("ol", { class: "watch-refutation" }, rows));
  panel.scrollToEnd();
}
