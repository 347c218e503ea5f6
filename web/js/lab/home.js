// The Lab's front page.

import { button, segmented } from "../shell/controls.js";
import { counted, h } from "../shell/dom.js";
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

/** @import { GameRecord, LabProfile, TokenRules } from "../api.js" */

/** Enough boards to give most players the free choices that naming a rule takes. */
const ROUND = 6;

/** @type {Record<TokenRules, [title: string, round: string]>} A round is logged as this study. */
const GAMES = {
  classic: ["Classic", "practice"],
  "one-token": ["One-token", "one-token practice"],
};

/** A damaged record goes with the classic ones. @type {(game?: GameRecord) => TokenRules} */
const rulesOf = (game) => (game?.rules === "one-token" ? "one-token" : "classic");

/**
 * @param {HTMLElement} root
 * @param {string | null} asked The game to show. By default it is the one last played.
 * @param {AbortSignal} signal
 */
export async function mountHome(root, asked, signal) {
  const all = ownLogs();
  const rules = /** @type {TokenRules} */ (asked ?? rulesOf(all.at(-1)));
  if (!Object.hasOwn(GAMES, rules))
    throw new Error("this link's game must be classic or one-token");
  const games = all.filter((game) => rulesOf(game) === rules);
  const menu = gameMenu(all, rules);
  const waiting = h(
    "p",
    { class: "card muted lab-waiting", role: "status" },
    "Replaying your games…",
  );
  const main = h("div", { class: "stack" }, menu, waiting);
  // Export and delete do not wait for the engine, and work without it.
  const side = h(
    "div",
    { class: "stack" },
    recordsCard(all.length, new Turn(signal)),
    studiesCard(signal),
  );
  root.append(h("div", { class: "lab-home" }, main, side));
  try {
    waiting.replaceWith(
      h("div", { class: "stack" }, findings(await askProfile(games, rules, signal), games, signal)),
    );
  } catch (error) {
    if (isCancellation(error)) throw error;
    reportDefect(error);
    const retry = button("Try again", () => navigate(`#/lab?game=${rules}`));
    const problem = h("p", { class: "notice bad", role: "alert" }, sentenceOf(error));
    const heading = h("h1", {}, "Your games could not be analysed");
    waiting.replaceWith(
      h("section", { class: "card stack" }, heading, problem, h("div", {}, retry)),
    );
  }
}

/**
 * The two games have different choices, so each has its own findings.
 * @param {GameRecord[]} all
 * @param {TokenRules} shown
 */
function gameMenu(all, shown) {
  const options = Object.entries(GAMES).map(([rules, [title]]) => {
    const count = all.filter((game) => rulesOf(game) === rules).length;
    return /** @type {[string, string]} */ ([rules, count > 0 ? `${title} (${count})` : title]);
  });
  return segmented("Game", options, shown, (rules) =>
    navigate(`#/lab?game=${rules}`, { replace: true }),
  );
}

/**
 * @param {LabProfile} found
 * @param {GameRecord[]} games
 * @param {AbortSignal} signal
 */
function findings(found, games, signal) {
  const { profile, fit, rule, skipped } = found;
  const [, roundName] = GAMES[profile.rules];
  const round = ownRuns()
    .map(({ data }) => data)
    .find(({ practice, name, done, games }) => practice && name === roundName && done < games);
  const label = round
    ? `Go on with board ${round.done + 1} of ${round.games}`
    : `Play ${ROUND} ${profile.free_choices > 0 ? "more" : "quick"} boards`;
  const start = async () =>
    navigate(studyRoute(round?.link ?? (await newRound(profile.rules, signal))));
  const play = button(label, start, {
    icon: "play",
    once: true,
    kind: profile.enough_data ? undefined : "primary",
  });
  const watch = (/** @type {string[]} */ rules) => watchRules(rules, profile.rules, games, signal);
  const damaged = `${counted(skipped, "game is", "games are")} damaged in the log, and left out.`;
  return [
    profile.enough_data ? verdictCard(found, watch, games, play) : invitationCard(found, play),
    skipped > 0 && h("p", { class: "notice warn" }, damaged),
    profile.games > 0 && totals(profile),
    fit && rule && leaningsCard(fit, rule, watch),
  ];
}

/**
 * A round is a study that the player gives themselves.
 * @param {TokenRules} rules
 * @param {AbortSignal} signal
 */
async function newRound(rules, signal) {
  const study = { name: GAMES[rules][1], games: ROUND };
  const link = await ask(
    "lab.make-study",
    {
      ...study,
      rules,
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
