// The way from any screen into the workbench.

import { navigate } from "../shell/router.js";
import { newId } from "../shell/store.js";
import { draftRoute, drafts } from "./drafts.js";

/** @typedef {Pick<import("./drafts.js").Draft, "text"> & Partial<import("./drafts.js").Draft>} Content */

/** The id of a draft that holds a text, which is made if there is none. @param {Content} content */
export function draftWith(content) {
  const { text, puzzle, language } = content;
  const known = drafts
    .list()
    .find(({ data }) => data.text === text && data.puzzle === puzzle && data.language === language);
  const id = known?.id ?? newId();
  drafts.update((saved) => ({ rules: "classic", ...saved, ...content }), id);
  return id;
}

/**
 * Opens a text as a draft of its own. The draft in hand stays as it is, and Back leads to it.
 * @param {Content} content
 */
export function openWorkbench(content) {
  navigate(draftRoute(draftWith(content)));
}
