// Playing through a study: a welcome, its boards in order, and the export.

import { button } from "../shell/controls.js";
import { confirmAction } from "../shell/dialog.js";
import { counted, h } from "../shell/dom.js";
import { ask } from "../shell/engine.js";
import { navigate, setTitle } from "../shell/router.js";
import { showAfresh } from "../tokens/keeping.js";
import { addLog, isOwn, logs, otherPlayers, pseudonym } from "../tokens/logs.js";
import { gameId, games as savedGames } from "../tokens/saves.js";
import { mountStudyBoard } from "../tokens/study.js";
import { passButton, passTurn, pseudonymField, Turn } from "./players.js";
import {
  adoptOldGames,
  begin,
  changeRun,
  gamesOf,
  logId,
  runOf,
  runRoute,
  runs,
} from "./progress.js";
import { exportGames, small } from "./records.js";

/** @import { OpenedStudy, TokenBoard } from "../api.js" */
/** @import { Run, RunEntry } from "./progress.js" */

const HOW_TO_PLAY = {
  classic:
    "Tap a token to keep its shape: the other shape of that colour leaves every box. You win when each box keeps a token.",
  "one-token":
    "Tap tokens to remove them until each box holds one. You win if no colour is left in both shapes.",
};

/**
 * @param {HTMLElement} root
 * @param {string} link The payload of the study's link.
 * @param {import("../shell/router.js").Route} route
 */
export async function mountStudy(root, link, { query, signal }) {
  const turn = new Turn(signal);
  const entry = runOf(link);
  const run = entry && (await adoptOldGames(entry, signal));
  // Another tab may finish a board.
  if (entry) runs.open(entry.id, { signal, onChange: showAfresh });
  const study = await ask("lab.open-study", { link, index: run?.done ?? 0 }, { signal });
  setTitle(study.name);
  if (!run) return root.append(welcome(link, study, turn));
  const visit = { entry: { ...entry, data: run }, turn, signal };
  if (!study.board && run.practice) navigate("#/lab", { replace: true });
  else if (!study.board) root.append(farewell(run, turn));
  else if (run.practice || query.get("run") === entry.id)
    await playBoard(root, study, study.board, visit);
  else root.append(welcomeBack(visit.entry, turn));
}

/**
 * @param {string} link
 * @param {OpenedStudy} study
 * @param {Turn} turn
 */
function welcome(link, { name, games, rules }, turn) {
  const player = pseudonymField(turn);
  const start = async () => {
    if (!(await player.commit())) return;
    navigate(runRoute(link, begin({ link, name, games, practice: false })), { replace: true });
  };
  return h(
    "section",
    { class: "card stack lab-hero lab-sheet" },
    h("p", { class: "lab-eyebrow" }, `A study of ${counted(games, "board")}`),
    h("h1", {}, name),
    h("p", { class: "lab-lead" }, HOW_TO_PLAY[rules]),
    h(
      "p",
      {},
      "Your moves and their times are logged. ",
      h("strong", {}, "The log stays on this device"),
      " until you save it at the end and hand it in. You can stop at any time, and this link will ",
      "bring you back to where you were.",
    ),
    player.element,
    h(
      "div",
      { class: "row" },
      button("Start", start, { icon: "play", kind: "primary", once: true }),
      otherPlayers().length > 0 && passButton(turn),
    ),
  );
}

/**
 * The next student on a shared device opens the same link, and must not land on the last one's board.
 * @param {RunEntry} entry
 * @param {Turn} turn
 */
function welcomeBack({ id, data: { link, name, done, games } }, turn) {
  const goOn = () => turn.holds() && navigate(runRoute(link, id), { replace: true });
  return h(
    "section",
    { class: "card stack lab-hero lab-sheet" },
    h("p", { class: "lab-eyebrow" }, name),
    h("h1", {}, `Are you ${turn.name}?`),
    h(
      "p",
      { class: "lab-lead" },
      `On this device, ${turn.name} has reached board ${done + 1} of ${games}.`,
    ),
    h(
      "div",
      { class: "row" },
      button("Yes, go on", goOn, { icon: "play", kind: "primary", once: true }),
      passButton(turn),
    ),
  );
}

/**
 * @param {HTMLElement} root
 * @param {OpenedStudy} study
 * @param {TokenBoard} painted
 * @param {{ entry: RunEntry, turn: Turn, signal: AbortSignal }} visit
 */
function playBoard(root, { name, games, rules, aids }, { colors, boxes }, { entry, turn, signal }) {
  const { practice } = entry.data;
  const done = entry.data.done + 1;
  const board = { colors, boxes };
  const log = logId(entry.data, done - 1);
  const hasMovedOn = () => {
    const run = runs.get(entry.id);
    return !run || run.done >= done || !isOwn(run);
  };
  const advance = () => {
    if (hasMovedOn()) return showAfresh();
    // Leaving the screen logs the board as it stands, which has to come first.
    const leave = () => {
      changeRun(entry, () => ({ done }));
      savedGames.erase((id) => id === gameId.study(log));
      // The play screen logs no board that was only looked at, but in a study giving up is a result.
      if (practice || logs.get(log)) return;
      const game = { id: log, player: pseudonym(), simulated: false, study: name, board, rules };
      addLog({ version: 1, ...game, aids: [], events: [], outcome: "unfinished" });
    };
    signal.addEventListener("abort", leave);
    showAfresh();
  };
  const skip = async () => {
    const consequence = "It is logged as it stands, and you cannot come back to it.";
    if (practice || (await confirmAction("Skip this board?", consequence, "Skip it"))) advance();
  };
  const last = practice ? "See how you play" : "Finish the study";
  return mountStudyBoard(root, {
    board,
    rules,
    aids,
    study: name,
    log,
    hasMovedOn,
    isScored: practice,
    goal: practice ? "win" : undefined,
    eyebrow: practice ? "Lab" : `${turn.name} · ${name}`,
    title: `Board ${done} of ${games}`,
    next: { label: done < games ? "Next board" : last, run: advance },
    skip: { label: "Skip", run: skip },
    handOver: practice ? undefined : () => passTurn(turn),
    signal,
  });
}

/**
 * @param {Run} progress
 * @param {Turn} turn
 */
function farewell(progress, turn) {
  const { name } = progress;
  const games = gamesOf(progress);
  const solved = games.filter(({ outcome }) => outcome !== "unfinished").length;
  const missing = progress.games - games.length;
  const warning = `${counted(missing, "game is", "games are")} missing: this browser’s storage was full or cleared.`;
  const saveLog = () => turn.holds() && exportGames(gamesOf(progress), name);
  return h(
    "section",
    { class: "card stack lab-hero lab-sheet" },
    h("p", { class: "lab-eyebrow" }, name),
    h("h1", {}, "That was the last board"),
    h(
      "p",
      { class: "lab-lead" },
      `You solved ${solved} of ${progress.games}. One step is left: save your log, and hand the `,
      "file to whoever gave you the link.",
    ),
    missing > 0 && h("p", { class: "notice warn" }, warning),
    h(
      "div",
      { class: "row" },
      button("Save your log", saveLog, { icon: "download", kind: "primary" }),
      h("a", { class: "button", href: "#/lab" }, "See how you play"),
    ),
    small(`The file holds the games of ${turn.name} in this study. It is sent nowhere.`),
    h("div", {}, passButton(turn)),
  );
}
