// The More dialog: what the screen shows, links, exports, the other rules, and how to play.

import { button } from "../../shell/controls.js";
import { openDialog } from "../../shell/dialog.js";
import { h } from "../../shell/dom.js";
import { ask } from "../../shell/engine.js";
import { copy, download } from "../../shell/files.js";
import { linkTo } from "../../shell/router.js";
import { keyCap } from "../../shell/shortcuts.js";
import { send } from "../../workbench/send.js";
import { gameRoute, openBoard } from "../open.js";
import { scoresSwitch } from "../score/sheet.js";
import { chip } from "./options.js";

/** @import { IconName } from "../../shell/icons.js" */
/** @import { TokenGame, TokenRules } from "../../api.js" */
/** @import { ScoreBar } from "../score/bar.js" */

/** Something that the play screen can show. @typedef {[label: string, isOn: boolean, flip: () => unknown]} Switch */

/** @type {Record<TokenRules, string>} */
const RULES = {
  classic:
    "Tap a token to keep its shape: its colour loses every token of the other shape. Win by settling each colour with no box empty. If a board cannot be won, backtrack from each dead end until no case is left.",
  "one-token":
    "Remove tokens until each box holds exactly one. Win by leaving no colour in both shapes. A box’s last token cannot be removed. A bolt marks a token whose other shape is still on the board, and a box is safe once it has a token without one.",
};

/** @type {(rules: TokenRules) => TokenRules} */
export const otherRules = (rules) => (rules === "classic" ? "one-token" : "classic");

/**
 * @param {TokenRules} rules
 * @param {boolean} hasHints
 */
function howToPlay(rules, hasHints) {
  /** @type {import("../../shell/shortcuts.js").Action[]} */
  const all = ["undo", "redo", "hint", "backtrack", "finish"];
  const actions = all.filter(
    (it) => (it !== "hint" || hasHints) && (it !== "backtrack" || rules === "classic"),
  );
  return [
    h("p", {}, RULES[rules]),
    h(
      "p",
      { class: "muted" },
      ["Arrow keys move and ", h("kbd", {}, "Enter"), " picks. "],
      actions.flatMap((action) => [
        keyCap(action),
        ` ${action}${action === "finish" ? "." : ", "}`,
      ]),
    ),
    h(
      "p",
      { class: "muted" },
      "The game is Olivier Bailleux’s, and the matrix comes from Olivier Roussel’s “The SAT game”. Your games are logged on this device only; the Lab exports and deletes them.",
    ),
  ];
}

/**
 * @param {TokenGame} game
 * @param {{ isStudy?: boolean, hasHints: boolean, handOver?: () => unknown, switches: Switch[], minimalSet?: { label: string, run: () => unknown }, scoring?: ScoreBar, signal: AbortSignal }} context
 */
export function openMenu(
  game,
  { isStudy, hasHints, handOver, switches, minimalSet, scoring, signal },
) {
  /** @type {(label: string, icon: IconName, run: () => unknown) => HTMLElement} */
  const item = (label, icon, run) =>
    button(
      label,
      () => {
        dialog.close();
        return run();
      },
      { icon },
    );
  const copyLink = async (/** @type {string[]} */ moves) =>
    copy(linkTo(await gameRoute({ ...game, moves }, signal)), "Link");
  /** @type {(to: "dimacs" | "svg", name: string, type?: string) => Promise<void>} */
  const save = async (to, name, type) =>
    download(name, await ask("tokens.export", { game, to }, { signal }), type);
  /** Each of them can show a solution. @param {import("../../workbench/send.js").Area} area */
  const leaveFor = (area) => {
    scoring?.keeper.charge("hints");
    return send(area, { board: game.board }, signal);
  };
  const other = otherRules(game.rules);
  const ways = [
    item("Copy link to the board", "link", () => copyLink([])),
    item("Copy link with my moves", "link", () => copyLink(game.moves)),
    item("Export DIMACS", "download", () => save("dimacs", "board.cnf")),
    item("Export SVG", "download", () => save("svg", "board.svg", "image/svg+xml")),
    item(`Play by ${other} rules`, "play", () => openBoard({ ...game, rules: other }, signal)),
    item("Watch a solver on this board", "eye", () => leaveFor("watch")),
    item("Practise on this board", "check", () => leaveFor("practice")),
    item("Open its formula in Logic", "edit", () => leaveFor("logic")),
    scoring?.canRace && item("Race a solver", "flag", () => scoring.chooseRival()),
  ];
  const items = [
    ...(isStudy ? [] : ways),
    handOver && item("Another player’s turn", "restart", handOver),
    minimalSet && item(minimalSet.label, "flag", minimalSet.run),
  ];
  const chips = switches.map(([label, isOn, flip]) =>
    chip(label, isOn, () => {
      dialog.close();
      return flip();
    }),
  );
  const dialog = openDialog(
    "This board",
    chips.length > 0 && h("div", { class: "tk-chips", role: "group", "aria-label": "Show" }, chips),
    h("div", { class: "tk-menu" }, items),
    scoring && scoresSwitch(() => scoring.refresh()),
    h("h3", {}, `How to play: ${game.rules} rules`),
    howToPlay(game.rules, hasHints),
  );
}
