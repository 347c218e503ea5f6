// "Your data": export and import, every saved game and draft, and the bin.

import { button } from "../controls.js";
import { confirmAction } from "../dialog.js";
import { counted, fill, h } from "../dom.js";
import { acceptDrops, download, pickFile } from "../files.js";
import { setTitle } from "../router.js";
import { allKinds, binned, restore } from "../store.js";
import { backup, loadKinds, takeIn } from "./backup.js";
import { BIN, erase, hasUnsaved, namesUnder } from "./disk.js";
import { savesList } from "./list.js";

/** @import { Listed } from "./list.js" */

/** Several times what a browser's storage holds. */
const MAX_BYTES = 32 << 20;

/** @type {(root: HTMLElement, signal: AbortSignal) => Promise<void>} */
export async function mountData(root, signal) {
  await loadKinds();
  const outcome = h("div", { class: "stack saves-outcome", role: "status" });
  const saved = h("section", { class: "card stack", tabindex: -1 });
  const bin = h("section", { class: "card stack", tabindex: -1 });
  const show = () => {
    fill(saved, h("h2", {}, "Games and drafts"), savedList(after(saved)));
    fill(bin, h("h2", {}, "Removed and replaced"), binList(after(bin)));
  };
  /** The button that was pressed is gone, so its section takes the focus. @param {HTMLElement} section */
  const after = (section) => () => {
    show();
    section.focus({ preventScroll: true });
  };
  const take = async (/** @type {File | undefined} */ file) => {
    if (!file) return;
    const result = await importFile(file);
    await loadKinds();
    fill(outcome, result);
    show();
  };
  const save = () => {
    const today = new Date().toLocaleDateString("sv");
    download(`tokensat-${today}.json`, backup(), "application/json");
  };
  const transfer = h(
    "section",
    { class: "card stack" },
    h(
      "p",
      {},
      "Your games, drafts, solved levels, studies and play logs are kept in this browser only. ",
      "Export them to keep a copy, or to go on elsewhere. An import adds to what is here, and replaces nothing.",
    ),
    h(
      "div",
      { class: "row" },
      button("Export everything", save, { icon: "download", kind: "primary" }),
      button("Import a file", async () => take(await pickFile()), { icon: "upload" }),
    ),
    outcome,
    h(
      "p",
      { class: "muted" },
      "Safari, and any browser on an iPhone or iPad, may clear it all after a week without a visit.",
    ),
  );
  const page = h("div", { class: "prose stack" }, h("h1", {}, "Your data"), transfer, saved, bin);
  acceptDrops(page, take);
  window.addEventListener("storage", show, { signal });
  setTitle("Your data");
  show();
  root.append(page);
}

/** @param {File} file */
async function importFile(file) {
  /** @type {(tone: string, text: string) => HTMLElement} */
  const notice = (tone, text) => h("p", { class: `notice ${tone}` }, text);
  try {
    if (file.size > MAX_BYTES) throw new Error("it is far larger than any export of this page");
    const { added, merged, copied, known, aside } = takeIn(await file.text());
    const parts = [
      added > 0 && `${counted(added, "save")} added`,
      merged > 0 && `${merged} merged with yours`,
      copied > 0 && `${copied} kept beside a different one of yours`,
      known > 0 && `${known} already here`,
    ];
    const unread = `${counted(aside, "save is", "saves are")} damaged or from a newer version, and set aside.`;
    const full = "This browser’s storage has no room for all of it: keep the file.";
    return [
      notice(
        "good",
        `Imported ${file.name}: ${parts.filter(Boolean).join(", ") || "nothing to add"}.`,
      ),
      aside > 0 && notice("warn", unread),
      hasUnsaved() && notice("warn", full),
    ];
  } catch (error) {
    const cause = error instanceof Error ? error.message.replace(/\.$/, "") : error;
    return [notice("bad", `${file.name} cannot be imported: ${cause}. Nothing was changed.`)];
  }
}

/** @param {() => void} changed */
function savedList(changed) {
  const kinds = allKinds().filter(({ format }) => format.describe);
  const saves = kinds.flatMap((kind) =>
    kind.list().map((entry) => /** @type {Listed} */ ([kind, entry])),
  );
  saves.sort(([, one], [, other]) => other.revision - one.revision);
  /** @type {(save: Listed, title: string) => HTMLElement} */
  const control = ([kind, { id }], title) => {
    const remove = () => {
      kind.remove(id);
      changed();
    };
    return button(`Remove ${title}`, remove, { icon: "trash", iconOnly: true, kind: "quiet" });
  };
  return savesList(saves, { control }) ?? h("p", { class: "muted" }, "None yet.");
}

/** @param {() => void} changed */
function binList(changed) {
  const list = savesList(binned(), {
    linked: false,
    control: ([, , place]) =>
      button("Restore", () => {
        restore(place);
        changed();
      }),
  });
  if (!list) return h("p", { class: "muted" }, "What you remove or replace can be restored here.");
  const empty = async () => {
    if (!(await confirmAction("Delete these for good?", "This cannot be undone.", "Delete")))
      return;
    for (const place of namesUnder(BIN)) erase(place);
    changed();
  };
  return [list, h("div", {}, button("Delete these for good", empty, { icon: "trash" }))];
}
