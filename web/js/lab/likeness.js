// What the games on this device say about their player.

import { button } from "../shell/controls.js";
import { counted, h } from "../shell/dom.js";
import { ask } from "../shell/engine.js";
import { download } from "../shell/files.js";
import { navigate } from "../shell/router.js";
import { SECONDS_TO_GENERATE } from "../tokens/generated.js";
import { watchRoute } from "../watch/route.js";
import { glossary } from "./glossary.js";
import { bar, figures, leaning, plot, rounded } from "./plot.js";
import { small } from "./records.js";

/** @import { GameRecord, LabProfile, PlayerProfile, RuleFit, TokenRules } from "../api.js" */

/** A request may have 2 MiB. A style also drifts, so the latest games are the ones to judge by. */
const MAX_BYTES = 1_500_000;
const MAX_GAMES = 500;
/** On a smaller board a solver has hardly a choice to make. */
const BOXES_WORTH_WATCHING = 15;

/**
 * Analyses as many of the latest games as one request holds.
 * @param {GameRecord[]} games The oldest first.
 * @param {TokenRules} rules
 * @param {AbortSignal} signal
 */
export function askProfile(games, rules, signal) {
  const lines = [];
  let room = MAX_BYTES;
  for (const game of games.slice(-MAX_GAMES).reverse()) {
    const line = JSON.stringify(game);
    const bytes = new TextEncoder().encode(JSON.stringify(line)).length;
    if (bytes > room) continue;
    room -= bytes;
    lines.push(line);
  }
  return ask("lab.profile", { lines, rules }, { signal, seconds: 10 });
}

/**
 * @param {LabProfile} found With enough data.
 * @param {(rules: string[]) => unknown} watch
 * @param {GameRecord[]} games
 * @param {HTMLElement} playMore
 */
export function verdictCard(found, watch, games, playMore) {
  const { profile, habits, names, rule, skipped } = found;
  const index = profile.agreement.findIndex((other) => other.rule === profile.closest);
  const closest = index < 0 ? undefined : profile.agreement[index];
  const rivals = profile.agreement.filter((other) => profile.rivals.includes(other.rule));
  const doubt = `It could also be ${rivals.map(({ title }) => title).join(" or ")}: more games will tell.`;
  const summary = closest
    ? `${closest.title} (${names[index]}) ${habits[index]}. ${rivals.length > 0 ? doubt : ""}`
    : "None of these rules predicts your choices clearly better than chance. More games may show a pattern.";
  const heading = closest
    ? [`You play ${rivals.length > 0 ? "most " : ""}like `, h("em", {}, closest.title)]
    : "You play in a way of your own";
  const rows = profile.agreement.map((agreement) => {
    const { title, agreed, choices, expected, beats_chance } = agreement;
    const hits = `You chose as it would ${agreed} of ${counted(choices, "time")}`;
    const luck = `Luck alone would match ${rounded(expected, 0)}`;
    const standing = rivals.includes(agreement)
      ? "Nearly as good"
      : beats_chance
        ? "More than luck"
        : "Could be luck";
    return {
      label: title,
      finding: agreement === closest ? "Best match" : standing,
      strong: agreement === closest,
      bars: [bar(agreed / (choices || 1), hits), bar(expected / (choices || 1), luck, "luck")],
    };
  });
  const latest = profile.games + skipped < games.length ? "latest " : "";
  const solver = rule ?? closest?.rule;
  const label = "Watch a solver that plays like you";
  return h(
    "section",
    { class: "card stack lab-hero" },
    h("h1", {}, heading),
    h("p", { class: "lab-lead" }, summary),
    plot("Agreement with each rule", rows),
    small(
      `Out of ${profile.free_choices} free choices `,
      `from your ${latest}${counted(profile.games, "game")}. `,
      "Left out are forced, hinted and automatic moves, and those where a rule likes all alike. ",
      profile.note,
    ),
    figures(
      "Agreement above chance: 0% is what luck gives, 100% is every choice, and below 0% is less than luck.",
      profile.agreement.map(({ title, above_chance }) => [title, above_chance]),
      (share) => `${rounded(100 * share, 0)}%`,
    ),
    h(
      "div",
      { class: "row" },
      solver && button(label, () => watch([solver]), { icon: "eye", kind: "primary", once: true }),
      playMore,
    ),
    glossary(found),
  );
}

/**
 * The fitted rule, feature by feature.
 * @param {RuleFit} fit
 * @param {string} rule The text of its file.
 * @param {(rules: string[]) => unknown} watch
 */
export function leaningsCard(fit, rule, watch) {
  const sizes = fit.weights.map(({ weight, clear }) => (clear ? Math.abs(weight.value) : 0));
  const reach = 1.1 * Math.max(1, ...sizes);
  const rows = fit.weights.map(({ phrase, weight, clear }) => ({
    label: `…${phrase}?`,
    finding: !clear ? "Can’t tell yet" : weight.value > 0 ? "Yes" : "No, you avoid them",
    strong: clear,
    bars: clear ? [leaning(weight.value / reach)] : [],
  }));
  const chance = fit.baselines.find((baseline) => baseline.rule === "random")?.accuracy.value ?? 0;
  const [right, byLot] = [fit.held_out_accuracy.value, chance].map((it) => rounded(100 * it, 0));
  const [rival, rivalTitle] =
    fit.rules === "classic" ? ["jw", "Jeroslow-Wang"] : ["usual", "token search"];
  const saveRule = () => download("rule.json", rule, "application/json");
  return h(
    "section",
    { class: "card stack lab-leanings" },
    h("h2", {}, "A rule fitted to you"),
    h(
      "p",
      {},
      `In games that it had not seen, it guessed ${right}% of your free choices. A blind guess gets ${byLot}%.`,
    ),
    h("h3", {}, "Do you go for moves that…"),
    plot("Your leanings", rows),
    fit.weights.some(({ clear }) => clear) && small("The longer a bar, the stronger the habit."),
    figures(
      "A weight is what one more of a feature adds to the logarithm of a move’s odds.",
      fit.weights.map(({ phrase, weight }) => [phrase, weight]),
      (weight) => rounded(weight, 1),
    ),
    h(
      "div",
      { class: "row" },
      button(`Race it against ${rivalTitle}`, () => watch([rule, rival]), {
        icon: "flag",
        once: true,
      }),
      button("Save rule.json", saveRule, { icon: "download" }),
    ),
  );
}

/** @param {PlayerProfile} profile */
export function totals(profile) {
  const { games, wins, refutations, backtracks, median_seconds, forced_share } = profile;
  const tiles = [
    ["Solved", `${wins + refutations} of ${games}`],
    ["Backtracks a game", rounded(backtracks / games, 1)],
    ["Median time", median_seconds === null ? "–" : `${rounded(median_seconds, 0)} s`],
    ["Forced moves seen", forced_share ? `${rounded(100 * forced_share.value, 0)}%` : "–"],
  ];
  return h(
    "dl",
    { class: "lab-totals" },
    tiles.map(([name, value]) =>
      h("div", { class: "card" }, h("dt", {}, name), h("dd", {}, value)),
    ),
  );
}

/**
 * For DPLL, the latest fair-sized board that the player knows. Token search wins those with hardly a
 * draw, so it gets one with a single solution.
 * @param {TokenRules} played
 * @param {GameRecord[]} games
 * @param {AbortSignal} signal
 */
async function boardToWatch(played, games, signal) {
  if (played === "classic")
    return games.findLast((game) => game.board?.boxes?.length >= BOXES_WORTH_WATCHING)?.board;
  const { colors, boxes } = await ask(
    "tokens.generate",
    {
      colors: 12,
      boxes: null,
      grade: "medium",
      unique: true,
      infeasible: false,
      seed: games.length,
    },
    { signal, seconds: SECONDS_TO_GENERATE },
  );
  return { colors, boxes };
}

/**
 * Opens Watch with the game's solver under each rule.
 * @param {string[]} rules
 * @param {TokenRules} played
 * @param {GameRecord[]} games
 * @param {AbortSignal} signal
 */
export async function watchRules(rules, played, games, signal) {
  const board = await boardToWatch(played, games, signal);
  const link =
    board && (await ask("tokens.link", { board, rules: "classic", moves: [] }, { signal }));
  const solver = played === "classic" ? "dpll" : "tokens";
  navigate(watchRoute(link, { players: rules.map((rule) => ({ solver, rule })) }));
}
