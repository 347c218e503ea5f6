// What there is to open: the shipped examples, the user's drafts, and files.

import { button } from "../shell/controls.js";
import { openDialog } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { ask } from "../shell/engine.js";
import { pickFile } from "../shell/files.js";
import { draftRoute, drafts, gistOf } from "./drafts.js";

const DRAFTS_SHOWN = 6;

/**
 * @param {(file: File) => Promise<void>} openFile
 * @param {AbortSignal} signal
 */
export async function openLibrary(openFile, signal) {
  const examples = await ask("logic.examples", {}, { signal });
  /** @type {(href: string, title: string, detail: string) => HTMLElement} */
  const entry = (href, title, detail) => {
    const words = [h("strong", {}, title), h("span", { class: "muted" }, detail)];
    return h("li", {}, h("a", { href, onclick: () => dialog.close() }, words));
  };
  const own = drafts
    .list()
    .filter(({ data }) => data.text.trim())
    .slice(0, DRAFTS_SHOWN)
    .map(({ id, data, revision }) => {
      const when = new Date(revision).toLocaleString([], {
        dateStyle: "medium",
        timeStyle: "short",
      });
      return entry(draftRoute(id), gistOf(data.text), revision ? when : "");
    });
  const shipped = examples.map(({ name, title, about }) =>
    entry(`#/logic/example/${name}`, title, about),
  );
  const pick = async () => {
    const file = await pickFile();
    if (!file) return;
    dialog.close();
    await openFile(file);
  };
  const dialog = openDialog(
    "Examples and files",
    h("ul", { class: "wb-library" }, shipped),
    own.length > 0 && [h("h3", {}, "Your latest drafts"), h("ul", { class: "wb-library" }, own)],
    h(
      "div",
      { class: "row" },
      button("Open a file", pick, { icon: "upload" }),
      h("a", { href: "#/about/data" }, "All that you have saved"),
    ),
  );
  dialog.classList.add("wb-wide");
}
