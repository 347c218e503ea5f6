// The workbench's routes: `#/logic[/DRAFT]`, `#/logic/example/NAME` and `#/logic/link/PAYLOAD`.
// A link becomes a draft at once, and an example when it is first edited or used. `?view=` names the
// view that is shown.

import { ask } from "../shell/engine.js";
import { toast } from "../shell/notify.js";
import { setAddress, setTitle } from "../shell/router.js";
import { newId } from "../shell/store.js";
import { Bench } from "./bench.js";
import { draftRoute, drafts, isKeepable } from "./drafts.js";
import { draftWith } from "./open.js";

/** @import { Draft } from "./drafts.js" */

const WELCOME = `# Type any formula. Each line must hold.
red -> blue
purple <-> (red | yellow)
!(blue & yellow)
purple
`;

/** @type {import("../shell/router.js").Screen["mount"]} */
export async function mount(root, { path, query, signal }) {
  const [first, second] = path;
  const given = second === undefined ? undefined : await fetchGiven(first, second, signal);
  let id = given ? undefined : (first ?? drafts.currentId());
  if (given && first === "link" && isKeepable(given)) id = draftWith(given);
  if (id !== undefined && !drafts.get(id)) {
    toast("That draft is not in this browser. To pass a text on, use Share.", { tone: "warn" });
    id = undefined;
  }
  /** @type {import("./results.js").Place} */
  const place = {
    id: () => save.id,
    view: query.get("view"),
    onView: (view) => {
      place.view = view === "tokens" ? null : view;
      showRoute(location.hash.split("?")[0] || "#/logic");
    },
  };
  const showRoute = (/** @type {string} */ route) =>
    setAddress(place.view ? `${route}?view=${encodeURIComponent(place.view)}` : route);
  const showAddress = (/** @type {string} */ held) => showRoute(draftRoute(held));
  const save = drafts.open(id ?? newId(), { signal, onMove: showAddress });
  if (id !== undefined) showAddress(id);

  /** @param {Draft} draft */
  const keep = (draft) => {
    if (!isKeepable(draft)) return;
    const isNew = save.data === undefined;
    save.write(draft);
    if (isNew) showAddress(save.id);
  };
  const start = save.data ?? { rules: "classic", text: WELCOME, ...given };
  const { text, language } = start;
  const current = language === 1 ? await ask("logic.upgrade", { text }, { signal }) : text;
  const bench = new Bench({ ...start, text: current }, keep, place, signal);
  setTitle("Logic workbench");
  root.append(bench.element);
  if (!text) bench.focus();
  await bench.refresh();
}

/**
 * @param {string} kind
 * @param {string} key
 * @param {AbortSignal} signal
 * @returns {Promise<import("./open.js").Content>}
 */
async function fetchGiven(kind, key, signal) {
  if (kind === "link") return ask("logic.open", { link: key }, { signal });
  if (kind !== "example") throw new Error("There is no page at this address.");
  const examples = await ask("logic.examples", {}, { signal });
  const example = examples.find(({ name }) => name === key);
  if (!example) throw new Error("There is no such example.");
  return { text: example.text, puzzle: example.puzzle ?? undefined };
}
