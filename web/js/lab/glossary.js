// The rules and the solvers that the Lab speaks of, with their names spelled out.

import { h } from "../shell/dom.js";
import { small } from "./records.js";

/** @import { LabProfile } from "../api.js" */

const SOLVERS = {
  classic:
    "A rule only guesses. The solver around it is DPLL (Davis–Putnam–Logemann–Loveland), which plays the forced moves and backtracks as you do, or CDCL (conflict-driven clause learning), which also learns a new box from each dead end.",
  "one-token":
    "A rule only picks the token that a box keeps when all of them clash. The solver around it is token search, which never goes back: it makes the other boxes give way.",
};

/** @param {LabProfile} found */
export function glossary({ profile, names, habits }) {
  const rules = profile.agreement.map(({ title }, index) =>
    h("li", {}, h("strong", {}, title), h("i", {}, names[index]), `It ${habits[index]}.`),
  );
  return [
    h("ul", { class: "lab-suspects", "aria-label": "The rules" }, rules),
    small(SOLVERS[profile.rules]),
  ];
}
