// The routes of practice: `#/practice`, `#/practice/make`, and `#/practice/sheet/PAYLOAD`.

import { mountEditor } from "./editor.js";
import { mountHome } from "./home.js";
import { upgradeDraft } from "./saves.js";
import { mountSheet } from "./sheet.js";

/** @type {import("../shell/router.js").Screen["mount"]} */
export async function mount(root, route) {
  const [page, link = ""] = route.path;
  if (page === "sheet") return mountSheet(root, link, route);
  if (page === "make") {
    await upgradeDraft(route.signal);
    return mountEditor(root, route.signal);
  }
  if (page !== undefined) throw new Error("There is no page at this address.");
  return mountHome(root, route);
}
