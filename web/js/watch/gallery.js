// The first screen of Watch: examples that each show one idea, and a way to bring your own board.

import { button, field } from "../shell/controls.js";
import { counted, fill, h, withCode } from "../shell/dom.js";
import { ask, placed } from "../shell/engine.js";
import { acceptDrops, pickFile, readText } from "../shell/files.js";
import { isCancellation, sentenceOf, toast } from "../shell/notify.js";
import { watchSolver } from "../tokens/open.js";
import { formulaArea } from "../workbench/send.js";
import { boxChip } from "./panels/parts.js";
import { playerTitle } from "./picker.js";
import { SOLVER_TITLES, watchRoute } from "./route.js";

/** @import { TokenBoard, WatchExample } from "../api.js" */
/** @import { Rules } from "./picker.js" */
/** @import { Setup } from "./route.js" */

/** How many of an example's boxes its card shows. */
const GLIMPSE = 8;

/**
 * @param {HTMLElement} root
 * @param {WatchExample[]} examples
 * @param {Setup | undefined} chosen Players that the address names, in place of each example's own.
 * @param {Rules} rules
 * @param {AbortSignal} signal
 */
export async function showGallery(root, examples, chosen, rules, signal) {
  const boards = await Promise.all(
    examples.map(({ board }) => ask("tokens.paint", { board }, { signal })),
  );
  const names = chosen?.players.map((player) => playerTitle(player, rules)).join(" and ");
  const lead = chosen
    ? `Pick a board for ${names}.`
    : "Solvers play on the same tokens as you do, and say why they take each step. Pick a board.";
  const cards = examples.map((example, at) => card(example, boards[at], chosen, rules));
  const [gallery, own] = [h("ul", { class: "watch-gallery" }, cards), ownBoard(chosen, signal)];
  root.append(
    h(
      "div",
      { class: "stack" },
      h("header", {}, h("h1", {}, "Watch a solver think"), h("p", { class: "muted" }, lead)),
      // Whoever comes back to a formula finds it first.
      own.hasText ? [own.element, gallery] : [gallery, own.element],
    ),
  );
}

/**
 * @param {WatchExample} example
 * @param {TokenBoard} board
 * @param {Setup | undefined} chosen
 * @param {Rules} rules
 */
function card({ title, caption, link, players }, board, chosen, rules) {
  const [first, second] = players.map(({ solver }) => SOLVER_TITLES[solver]);
  const [one, other] = players.map(({ rule }) => rules.get(rule)?.title);
  const race = first === second ? `${one} against ${other}` : `${first} against ${second}`;
  const glimpse = board.boxes.slice(0, GLIMPSE).map((tokens) => boxChip(board, tokens));
  return h(
    "li",
    { class: "card linked" },
    h("div", { class: "watch-glimpse", "aria-hidden": true }, glimpse),
    h("h2", {}, h("a", { href: watchRoute(link, chosen ?? { players }) }, title)),
    h("p", { class: "muted" }, chosen ? sizeOf(board) : caption),
    !chosen && h("span", { class: `badge ${second ? "warn" : ""}` }, second ? race : first),
  );
}

/** @type {(board: TokenBoard, words?: import("../api.js").Words) => string} */
export const sizeOf = ({ colors, boxes }, words) =>
  words === "logic"
    ? `${counted(boxes.length, "clause")}, ${counted(colors.length, "variable")}.`
    : `${counted(boxes.length, "box", "boxes")}, ${counted(colors.length, "colour")}.`;

/**
 * @param {Setup | undefined} chosen
 * @param {AbortSignal} signal
 */
function ownBoard(chosen, signal) {
  const placeholder = "(red | blue) & (!red | blue) & (!blue | green)";
  const area = formulaArea({ rows: 3, placeholder });
  const problem = h("div", { role: "alert" });

  /** @param {() => string | Promise<string>} source */
  const open = async (source) => {
    try {
      const { board, warnings } = await ask("tokens.read", { text: await source() }, { signal });
      await watchSolver({ board }, signal, chosen);
      for (const warning of warnings.slice(0, 3)) toast(sentenceOf(warning), { tone: "warn" });
    } catch (error) {
      if (!isCancellation(error))
        fill(problem, h("p", { class: "notice bad" }, withCode(placed(error))));
    }
  };
  const openFile = async () => {
    const file = await pickFile();
    if (file) await open(() => readText(file));
  };

  const section = h(
    "section",
    { class: "card stack watch-own" },
    h("h2", {}, "Your own board"),
    field("A formula, DIMACS, or the link of a game", area),
    problem,
    h(
      "div",
      { class: "row" },
      button("Watch it", () => open(() => area.value), { icon: "eye", kind: "primary" }),
      button("Open a file", openFile, { icon: "upload" }),
    ),
  );
  acceptDrops(section, (file) => open(() => readText(file)));
  return { element: section, hasText: area.value.trim() !== "" };
}
