// What this is, whose ideas it rests on, and what it does with the user's data.

import { h } from "./dom.js";
import { mountData } from "./store/page.js";

/** @type {[route: string, name: string, description: string][]} */
const AREAS = [
  [
    "#/tokens",
    "Tokens",
    "Remove tokens without emptying a box. Every board is a formula in disguise.",
  ],
  [
    "#/puzzles",
    "Puzzles",
    "Sudoku, Hitori, Nonogram, Slitherlink and many more. Get hints, set your own, and see one as SAT.",
  ],
  ["#/logic", "Logic", "Type a formula or rules, and see their CNF, truth table and models."],
  ["#/watch", "Watch", "See solvers play the same boards, one explained step at a time."],
  ["#/practice", "Practice", "Do logic by hand, from truth tables to CDCL, checked at each step."],
  ["#/lab", "Lab", "Find out which branching rule you play like."],
];

/** @type {import("./router.js").Screen["mount"]} */
export function mount(root, { path, signal }) {
  if (path[0] === "data") return mountData(root, signal);
  /** @type {(title: string, ...content: Node[]) => HTMLElement} */
  const section = (title, ...content) =>
    h("section", { class: "card stack" }, h("h2", {}, title), content);
  /** @type {(text: string) => HTMLElement} */
  const p = (text) => h("p", {}, text);
  root.append(
    h(
      "div",
      { class: "prose stack" },
      h("h1", {}, "Satisfiability that you can play"),
      p(
        "Can every one of these conditions be met at once? That question, SAT, lies under timetables, chip design and many puzzles. Here it is a game.",
      ),
      section(
        "Ways in",
        ...AREAS.map(([href, name, text]) => h("p", {}, h("a", { href }, name), `: ${text}`)),
      ),
      section(
        "Credit",
        p(
          "Olivier Bailleux invented the colored tokens game, and suggested its local search and the study of its players, in “SAT as a game”.",
        ),
        p(
          "The view of a formula as a matrix of signed integers comes from Olivier Roussel’s “The SAT game”.",
        ),
      ),
      section(
        "Your data",
        p(
          "Saves and the records of your games are kept in this browser only. There are no accounts, and the page contacts no other site.",
        ),
        h(
          "p",
          {},
          h("a", { class: "button", href: "#/about/data" }, "Export, import and saved games"),
        ),
      ),
      h("p", { class: "muted" }, "tokensat is free software under the MIT licence."),
    ),
  );
}
