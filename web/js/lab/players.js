// Who is playing on this device: a change of pseudonym, and a change of player.

import { button, field } from "../shell/controls.js";
import { openDialog } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { toast } from "../shell/notify.js";
import { showAfresh } from "../tokens/keeping.js";
import { logs, newPseudonym, otherPlayers, ownLogs, players, pseudonym } from "../tokens/logs.js";
import { changeRun, ownRuns } from "./progress.js";

/**
 * The player whom a screen shows. Another tab may hand the device over at any time, so whatever acts
 * on the present player's data asks `holds` first.
 */
export class Turn {
  name = pseudonym();

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const follow = () => this.name === pseudonym() || showAfresh();
    for (const type of ["storage", "pageshow", "focus"]) addEventListener(type, follow, { signal });
  }

  /** If not, the screen is shown afresh. */
  holds() {
    if (this.name === pseudonym()) return true;
    showAfresh();
    toast(`It is now the turn of ${pseudonym()}, so nothing was done.`, { tone: "warn" });
    return false;
  }
}

const hasPlayed = () => ownLogs().length + ownRuns().length > 0;

/** The same player under another name: the games so far take it too. @param {string} name */
function rename(name) {
  const old = pseudonym();
  for (const { id, data } of logs.list()) {
    if (data.player === old) logs.update((game = data) => ({ ...game, player: name }), id);
  }
  for (const run of ownRuns()) changeRun(run, () => ({ player: name }));
  players.update(() => ({ name, others: otherPlayers() }));
}

/** Puts the present player's games and studies aside, and brings out another's. @param {string} name */
function handOver(name) {
  const player = pseudonym();
  for (const run of ownRuns()) changeRun(run, () => ({ player }));
  const leaving = hasPlayed() ? [player, ...ownLogs().map((game) => game.player)] : [];
  const others = new Set([...otherPlayers(), ...leaving]);
  others.delete(name);
  players.update(() => ({ name, others: [...others] }));
}

/**
 * A dialog of answers, the first of which loses nothing. Gives the place of the one that is chosen.
 * @type {(question: string, text: string, answers: string[]) => Promise<number | undefined>}
 */
function choose(question, text, answers) {
  const buttons = answers.map((label, at) =>
    button(label, () => dialog.close(String(at)), { kind: at === 0 ? "primary" : undefined }),
  );
  const list = h("div", { class: "lab-answers" }, buttons);
  const dialog = openDialog(question, h("p", {}, text), list);
  return new Promise((resolve) => {
    const answer = () => resolve(dialog.returnValue ? Number(dialog.returnValue) : undefined);
    dialog.addEventListener("close", answer);
  });
}

/** Hands the device to a new player or an earlier one. @param {Turn} turn */
export async function passTurn(turn) {
  if (!turn.holds()) return;
  const others = otherPlayers();
  const text = `The games and studies of ${turn.name} are kept for their next turn.`;
  const chosen = await choose("Whose turn is it?", text, ["A new player", ...others]);
  if (chosen === undefined || !turn.holds()) return;
  handOver(others[chosen - 1] ?? newPseudonym());
  showAfresh();
}

/** @param {Turn} turn */
export const passButton = (turn) =>
  button("Another player’s turn", () => passTurn(turn), { icon: "restart", once: true });

/**
 * A field for the pseudonym. `commit` takes what is typed, and says whether it could. Only the player
 * knows whether a new name is a new person, so no game is renamed unasked.
 * @param {Turn} turn
 */
export function pseudonymField(turn) {
  const input = h("input", {
    type: "text",
    value: turn.name,
    maxlength: 40,
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
  });
  // Half a surrogate pair, as a cut paste can leave, would make every log line unreadable.
  const typed = () => input.value.replace(/\p{Cs}/gu, "").trim() || turn.name;

  /** @returns {Promise<((name: string) => void) | undefined>} */
  const meaningOf = async (/** @type {string} */ name) => {
    const isKnown = otherPlayers().includes(name);
    if (!isKnown && !hasPlayed()) return rename;
    const chosen = await (isKnown
      ? choose(`Are you ${name}?`, "An earlier player on this device has this pseudonym.", [
          "No, I will pick another",
          `Yes, go on as ${name}`,
        ])
      : choose(`Who is ${name}?`, `This device has games under the name ${turn.name}.`, [
          "A new player",
          "The same player, under a new name",
        ]));
    if (chosen === undefined) return undefined;
    return (isKnown ? [undefined, handOver] : [handOver, rename])[chosen];
  };
  const take = async () => {
    const name = typed();
    if (!turn.holds()) return false;
    const change = name === turn.name ? () => {} : await meaningOf(name);
    if (!turn.holds()) return false;
    // Another tab may have given the name away while the question was open.
    (change && otherPlayers().includes(name) ? handOver : change)?.(name);
    turn.name = input.value = pseudonym();
    return change !== undefined;
  };
  /** A tap on a button also leaves the field, and the question is asked once. @type {Promise<boolean> | undefined} */
  let taking;
  const commit = () => {
    taking ??= take().finally(() => {
      taking = undefined;
    });
    return taking;
  };
  const note = h("p", { class: "lab-small muted" }, "Do not use your real name.");
  const element = h("div", { class: "lab-field" }, field("Pseudonym", input), note);
  return { element, input, commit };
}
