// The Lab's front page.

import { button } from "../shell/controls.js";
import { counted, fill, h } from "../shell/dom.js";
import { ask } from "../shell/engine.js";
import { isCancellation, reportDefect, sentenceOf } from "../shell/notify.js";
import { navigate } from "../shell/router.js";
import { ownLogs } from "../tokens/logs.js";
import { freshSeed, openStudyMaker } from "./designer.js";
import { invitationCard } from "./invitation.js";
import { askProfile, leaningsCard, totals, verdictCard, watchRules } from "./likeness.js";
import { Turn } from "./players.js";
import { begin, ownRuns, runRoute, studyRoute } from "./progress.js";
import { recordsCard } from "./records.js";

/** @import { GameRecord, LabProfile } from "../api.js" */

/** Enough boards to give most players the free choices that naming a rule takes. */
const ROUND = 6;

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function mountHome(root, signal) {
  const games = ownLogs();
  const waiting = h(
    "p",
    { class: "card muted lab-waiting", role: "status" },
    "Replaying your games…",
  );
  const main = h("div", { class: "stack" }, waiting);
  // Export and delete do not wait for the engine, and work without it.
  const side = h(
    "div",
    { class: "stack" },
    recordsCard(games.length, new Turn(signal)),
    studiesCard(signal),
  );
  root.append(h("div", { class: "lab-home" }, main, side));
  try {
    fill(main, findings(await askProfile(games, signal), games, signal));
  } catch (error) {
    if (isCancellation(error)) throw error;
    reportDefect(error);
    const retry = button("Try again", () => navigate("#/lab"));
    const problem = h("p", { class: "notice bad", role: "alert" }, sentenceOf(error));
    const heading = h("h1", {}, "Your games could not be analysed");
    fill(main, h("section", { class: "card stack" }, heading, problem, h("div", {}, retry)));
  }
}

/**
 * @param {LabProfile} found
 * @param {GameRecord[]} games
 * @param {AbortSignal} signal
 */
function findings(found, games, signal) {
  const { profile, fit, rule, skipped } = found;
  const round = ownRuns()
    .map(({ data }) => data)
    .find(({ practice, done, games }) => practice && done < games);
  const label = round
    ? `Go on with board ${round.done + 1} of ${round.games}`
    : `Play ${ROUND} ${profile.free_choices > 0 ? "more" : "quick"} boards`;
  const start = async () => navigate(studyRoute(round?.link ?? (await newRound(signal))));
  const play = button(label, start, {
    icon: "play",
    once: true,
    kind: profile.enough_data ? undefined : "primary",
  });
  const watch = (/** @type {string[]} */ rules) => watchRules(rules, games, signal);
  const damaged = `${counted(skipped, "game is", "games are")} damaged in the log, and left out.`;
  return [
    profile.enough_data ? verdictCard(found, watch, games, play) : invitationCard(found, play),
    skipped > 0 && h("p", { class: "notice warn" }, damaged),
    profile.games > 0 && totals(profile),
    fit && rule && leaningsCard(fit, rule, watch),
  ];
}

/** A round is a study that the player gives themselves. @param {AbortSignal} signal */
async function newRound(signal) {
  const study = { name: "practice", games: ROUND };
  const link = await ask(
    "lab.make-study",
    {
      ...study,
      rules: "classic",
      aids: ["hints", "forced-moves"],
      colors: null,
      seed: freshSeed(),
    },
    { signal },
  );
  begin({ ...study, link, practice: true });
  return link;
}

/** @param {AbortSignal} signal */
function studiesCard(signal) {
  const studies = ownRuns().filter(({ data }) => !data.practice);
  const items = studies.map(({ id, data: { link, name, done, games } }) =>
    h(
      "li",
      {},
      h("a", { href: runRoute(link, id) }, name),
      h("span", { class: done < games ? "badge" : "badge good" }, `${done} of ${games}`),
    ),
  );
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, "Studies"),
    h(
      "p",
      {},
      "A study link gives a whole class the same boards in the same order. Collect their logs, and ",
      h("code", {}, "tokensat lab analyze"),
      " compares them.",
    ),
    items.length > 0 && h("ul", { class: "lab-studies", "aria-label": "Your studies" }, items),
    h(
      "div",
      {},
      button("Make a study link", () => openStudyMaker(signal), { icon: "link" }),
    ),
  );
}
