// Who is playing on this device: a change of pseudonym, and a change of player.

import { field } from "../shell/controls.js";
import { h } from "../shell/dom.js";
import { logs, otherPlayers, ownLogs, players, pseudonym } from "../tokens/logs.js";
import { changeRun, ownRuns } from "./progress.js";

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
export function handOver(name) {
  const player = pseudonym();
  for (const run of ownRuns()) changeRun(run, () => ({ player }));
  const others = new Set([...otherPlayers(), player, ...ownLogs().map((game) => game.player)]);
  others.delete(name);
  players.update(() => ({ name, others: [...others] }));
}

/**
 * A field for the pseudonym. `commit` takes what is typed, for a button that leaves the focus in the
 * field, and says whether it could.
 */
export function pseudonymField() {
  let shown = pseudonym();
  const input = h("input", {
    type: "text",
    value: shown,
    maxlength: 40,
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
  });
  const advice = "All your games here carry it. Do not use your real name.";
  const note = h("p", { class: "lab-small muted", "aria-live": "polite" }, advice);
  // Half a surrogate pair, as a cut paste can leave, would make every log line unreadable.
  const typed = () => input.value.replace(/\p{Cs}/gu, "").trim();
  const check = () => {
    const isTaken = typed() !== shown && otherPlayers().includes(typed());
    input.ariaInvalid = String(isTaken);
    note.className = isTaken ? "notice bad" : "lab-small muted";
    note.textContent = isTaken
      ? "An earlier player on this device has this pseudonym. If that is you, take your turn again under Players in the Lab."
      : advice;
    return !isTaken;
  };
  const commit = () => {
    if (!check()) return false;
    if (typed() && typed() !== shown) rename(typed());
    shown = pseudonym();
    input.value = shown;
    return true;
  };
  // A note that changed only on leaving the field would move the button that is being pressed.
  input.addEventListener("input", check);
  input.addEventListener("change", commit);
  return { element: h("div", { class: "lab-field" }, field("Pseudonym", input), note), commit };
}
