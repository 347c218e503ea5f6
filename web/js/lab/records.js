// The games on this device: whose they are, and how they leave it.

import { button, setAvailable } from "../shell/controls.js";
import { confirmAction } from "../shell/dialog.js";
import { counted, h } from "../shell/dom.js";
import { download } from "../shell/files.js";
import { toast } from "../shell/notify.js";
import { showAfresh } from "../tokens/keeping.js";
import { eraseLogs, logs, otherPlayers, ownLogs, pseudonym } from "../tokens/logs.js";
import { games as savedGames } from "../tokens/saves.js";
import { passButton, pseudonymField } from "./players.js";
import { ownRuns, runs } from "./progress.js";

/** @import { GameRecord } from "../api.js" */
/** @import { Turn } from "./players.js" */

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

/**
 * @param {number} count How many games are stored.
 * @param {Turn} turn
 */
export function recordsCard(count, turn) {
  const name = pseudonymField(turn);
  const others = otherPlayers().join();
  /** Says whether the card is still the present player's. */
  const commit = async () => {
    const isTaken = await name.commit();
    if (otherPlayers().join() === others) return isTaken;
    showAfresh();
    return false;
  };
  name.input.addEventListener("change", commit);
  const exportAll = async () => count > 0 && (await commit()) && exportGames(ownLogs(), "tokensat");
  const controls = [
    button("Export", exportAll, { icon: "download" }),
    button("Delete", () => count > 0 && deleteAll(turn), { icon: "trash" }),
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
    h("div", { class: "row" }, controls, passButton(turn)),
    small(
      "To keep all your progress or move it to another browser, see ",
      h("a", { href: "#/about/data" }, "Your data"),
      ".",
    ),
  );
}

/** Deletes what the question names, and nothing that another tab adds while it is open. @param {Turn} turn */
async function deleteAll(turn) {
  if (!turn.holds()) return;
  const [games, studies] = [ownLogs(), ownRuns()].map((all) => all.map(({ id }) => id));
  const agreed = await confirmAction(
    `Delete ${counted(games.length, "game")} of ${turn.name}?`,
    "This cannot be undone. Your progress in studies goes with the log, and your solved levels stay.",
    "Delete the log",
  );
  if (!agreed || !turn.holds()) return;
  runs.erase((id) => studies.includes(id));
  eraseLogs(games);
  savedGames.erase((id) => id.startsWith("study/") && !logs.get(id.slice("study/".length)));
  showAfresh();
  toast("The log is deleted.", { tone: "good" });
}
