// The texts of the workbench, a save for each.

import { Kind } from "../shell/store.js";

/**
 * With `language`, its text is in that earlier version of the language, and is upgraded when opened.
 * @typedef {import("../api.js").LogicDraft & { language?: number }} Draft
 */

/** A longer text is a file that the user still has, and would crowd out saved games. */
const LONGEST_DRAFT = 200_000;

/** @param {{ text: string, puzzle?: string }} draft */
export const isKeepable = ({ text, puzzle = "" }) => text.length + puzzle.length <= LONGEST_DRAFT;

/** @param {string} id */
export const draftRoute = (id) => `#/logic/${id}`;

/** The start of a text, to know it by. Comments count only where there is nothing else. @param {string} text */
export function gistOf(text) {
  const start = text.slice(0, 2000);
  const words = (start.replace(/^\s*[#%].*/gm, "").trim() || start).replace(/\s+/g, " ").trim();
  return words.length > 80 ? `${words.slice(0, 80)}…` : words;
}

/** @type {Kind<Draft>} */
export const drafts = new Kind("tokens/draft", {
  migrations: [(text) => ({ text, rules: "classic" }), (draft) => ({ ...draft, language: 1 })],
  migratedId: (_, id) => id || "first",
  isWellFormed: ({ text, rules, puzzle = "", method = "tseitin" }) =>
    typeof text === "string" &&
    typeof puzzle === "string" &&
    ["classic", "one-token"].includes(rules) &&
    ["distribute", "tseitin", "polarity"].includes(method),
  describe: ({ text }, id) => ({
    title: "Formula",
    detail: gistOf(text) || "empty",
    route: draftRoute(id),
  }),
});
