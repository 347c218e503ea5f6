// The routes of the lab: `#/lab`, which takes `?game=`, and `#/lab/study/PAYLOAD?run=ID`.

import { mountHome } from "./home.js";
import { mountStudy } from "./study.js";

/** @type {import("../shell/router.js").Screen["mount"]} */
export async function mount(root, route) {
  const [page, link = ""] = route.path;
  if (page === "study") return mountStudy(root, link, route);
  if (page !== undefined) throw new Error("There is no page at this address.");
  return mountHome(root, route.query.get("game"), route.signal);
}
