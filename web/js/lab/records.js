// The games on this device: whose they are, and how they leave it.

import { button, field, select, setAvailable } from "../shell/controls.js";
import { confirmAction } from "../shell/dialog.js";
import { counted, h } from "../shell/dom.js";
import { download } from "../shell/files.js";
import { toast } from "../shell/notify.js";
import { navigate } from "../shell/router.js";
import {
  eraseOwnLogs,
  logs,
  newPseudonym,
  otherPlayers,
  ownLogs,
  pseudonym,
} from "../tokens/logs.js";
import { games as savedGames } from "../tokens/saves.js";
import { handOver, pseudonymField } from "./players.js";
import { ownRuns, runs } from "./progress.js";

/** @import { GameRecord } from "../api.js" */

/**
 * Saves games as a play log.
 * @param {GameRecord[]} games
 * @param {string} topic The start of the file's name.
 */
export function exportGames(games, topic) {
  const player = games.at(-1)?.player ?? pseudonym();
  const name = `${topic}-${player}`.replace(/[^\p{L}\p{N}_-]+/gu, "_");
  const lines = games.map((game) => `${JSON.stringify(game)}\n`);
  download(`${name}.jsonl`, lines.join(""), "application/jsonl");
}

/** @param {...import("../shell/dom.js").Child} content */
export function small(...content) {
  return h("p", { class: "lab-small muted" }, ...content);
}

/** @param {number} count How many games are stored. */
export function recordsCard(count) {
  const name = pseudonymField();
  const exportAll = () => count > 0 && name.commit() && exportGames(ownLogs(), "tokensat");
  const controls = [
    button("Export", exportAll, { icon: "download" }),
    button("Delete", () => count > 0 && deleteAll(count), { icon: "trash" }),
  ];
  for (const control of controls) setAvailable(control, count > 0);
  const stored = count > 0 ? `${counted(count, "game")} so far.` : "No games yet.";
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, "Your play log"),
    h(
      "p",
      {},
      "The moves of your token games are logged, with their times. ",
      h("strong", {}, "The log stays on this device"),
      ` unless you export it. ${stored}`,
    ),
    name.element,
    h("div", { class: "row" }, controls),
    small(
      "To keep all your progress or move it to another browser, see ",
      h("a", { href: "#/about/data" }, "Your data"),
      ".",
    ),
  );
}

/** For a device that has been handed over: the way back to an earlier player's games. */
export function playersCard() {
  if (otherPlayers().length === 0) return undefined;
  /** @type {[string, string][]} */
  const names = [pseudonym(), ...otherPlayers()].map((name) => [name, name]);
  const menu = select([...names, ["", "A new player"]], pseudonym(), (name) => {
    handOver(name || newPseudonym());
    navigate("#/lab");
  });
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, "Players"),
    h("p", {}, "Each player on this device has a log and studies of their own."),
    field("Whose turn it is", menu),
  );
}

/** @param {number} count */
async function deleteAll(count) {
  const agreed = await confirmAction(
    `Delete the log of ${counted(count, "game")}?`,
    "This cannot be undone. Your progress in studies goes with it, and your solved levels stay.",
    "Delete the log",
  );
  if (!agreed) return;
  const ownIds = new Set(ownRuns().map(({ id }) => id));
  runs.erase((id) => ownIds.has(id));
  eraseOwnLogs();
  savedGames.erase((id) => id.startsWith("study/") && !logs.get(id.slice("study/".length)));
  navigate("#/lab");
  toast("The log is deleted.", { tone: "good" });
}
