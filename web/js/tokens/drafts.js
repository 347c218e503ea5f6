// The texts of the editor, a save for each.

import { Kind } from "../shell/store.js";

/** @typedef {{ text: string, rules: import("../api.js").TokenRules }} Draft */

/** A longer text is a file that the user still has, and would crowd out saved games. */
export const LONGEST_DRAFT = 200_000;

/** @param {string} id */
export const draftRoute = (id) => `#/tokens/own/${id}`;

/** @type {Kind<Draft>} */
export const drafts = new Kind("tokens/draft", {
  migrations: [(text) => ({ text, rules: "classic" })],
  migratedId: () => "first",
  isWellFormed: ({ text, rules }) =>
    typeof text === "string" && ["classic", "one-token"].includes(rules),
  describe: ({ text }, id) => ({
    title: "Formula",
    detail: text.slice(0, 80).replace(/\s+/g, " ").trim() || "empty",
    route: draftRoute(id),
  }),
});
