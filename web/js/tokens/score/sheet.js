// The dialog that explains a score.

import { toggle } from "../../shell/controls.js";
import { openDialog } from "../../shell/dialog.js";
import { counted, h } from "../../shell/dom.js";
import { prefer, preferences } from "../saves.js";
import { CHARGES, pluralOf, stars } from "./words.js";

/** @import { TokenControl, TokenPar } from "../../api.js" */
/** @import { Setting } from "../play/screen.js" */
/** @import { Standing } from "./keeper.js" */

/** @param {() => unknown} onchange */
export function scoresSwitch(onchange) {
  return toggle("Show scores", preferences().scores, (scores) => {
    prefer({ scores });
    return onchange();
  });
}

/** Why the par is what it is. @param {TokenPar | undefined} par */
function reasonFor(par) {
  if (!par) return "This board is too hard for the game to rate, so it has no stars.";
  const { deadEnds, choices, lookAheads } = par;
  if (choices === 0) return "Forced moves alone finish this board. The puzzle is to find them.";
  if (deadEnds > 0) {
    return `Reasoning as the hints do, and with no luck, this board takes ${counted(deadEnds, "dead end")}. Can you do with fewer?`;
  }
  if (lookAheads === 0)
    return "This board needs no guess: last tokens and one-shape colours win it.";
  return `This board needs no guess. Think ahead before ${counted(lookAheads, "move")}, and you meet no dead end.`;
}

/**
 * @param {Standing} standing
 * @param {Pick<Setting, "controls" | "introduces"> & { isSecret: boolean, onSwitch: () => unknown }} context
 */
export function openSheet({ par, card, tally, score }, context) {
  const { controls, introduces, isSecret, onSwitch } = context;
  const { par: three, mostForTwoStars: two } = score;
  const limits = [three === 0 ? "no slip" : `up to ${three}`, `up to ${two}`, "any more"];
  const ladder = limits.map((limit, at) => h("li", {}, stars(3 - at), limit));
  // The course speaks only of the controls that it has taught.
  const isOnOffer = (/** @type {TokenControl | undefined} */ control) =>
    !control || (controls?.includes(control) ?? true);
  const rows = CHARGES.map(
    ([name, when, control], at) =>
      (score.charges[at] > 0 || isOnOffer(control)) &&
      h(
        "tr",
        { class: score.charges[at] > 0 ? "charged" : null },
        h(
          "th",
          { scope: "row" },
          h("span", {}, pluralOf(name)),
          h("small", {}, control && control === introduces ? "Free on this level" : when),
        ),
        h("td", {}, score.charges[at]),
      ),
  );
  const best = card?.best;
  const dialog = openDialog(
    "Stars",
    h(
      "p",
      {},
      isSecret
        ? "The stars would tell whether this board can be won, so they show at the end."
        : reasonFor(par),
    ),
    !isSecret && three !== null && h("ul", { class: "tk-ladder" }, ladder),
    !tally &&
      h(
        "p",
        { class: "notice" },
        "This game earns no stars, and help in it counts against this board. Restart to play for them.",
      ),
    h(
      "table",
      { class: "table tk-charges" },
      h("caption", {}, "Each of these counts as a slip"),
      h("tbody", {}, rows),
    ),
    best && h("p", {}, `Your best here: ${counted(best.cost, "slip")}, on try ${best.try}.`),
    scoresSwitch(onSwitch),
  );
  dialog.classList.add("tk-sheet");
}
