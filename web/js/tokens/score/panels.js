// The front page's panels for the daily board and for endless boards.

import { button } from "../../shell/controls.js";
import { counted, fill, h } from "../../shell/dom.js";
import { icon } from "../../shell/icons.js";
import { originalOf } from "../../shell/store.js";
import { GRADES } from "../generated.js";
import { games, routeOf } from "../saves.js";
import { cardsOf, runsIn } from "./cards.js";
import {
  copyResult,
  dailyId,
  dailyResults,
  dayOf,
  isLate,
  onNewDay,
  spelled,
  streaksIn,
} from "./days.js";
import { stars } from "./words.js";

/** It follows the date, for as long as it is on the page. @param {boolean} showsScores */
export function dailyPanel(showsScores) {
  const panel = h("section", { class: "card tk-panel" }, dailyParts(showsScores));
  const watch = new AbortController();
  const show = () => (panel.isConnected ? fill(panel, dailyParts(showsScores)) : watch.abort());
  onNewDay(show, watch.signal);
  // Another tab may finish the board.
  addEventListener("storage", show, { signal: watch.signal });
  addEventListener("hashchange", () => watch.abort(), { signal: watch.signal });
  return panel;
}

/** @param {boolean} showsScores */
function dailyParts(showsScores) {
  const [today, results] = [dayOf(), dailyResults()];
  const { current, longest } = streaksIn(results);
  const saved = games.list().filter(({ data }) => data.moves.length > 0);
  /** Its finished game, or else its latest, by whichever rules. @param {number} day */
  const gameOn = (day) => {
    const own = saved.filter(({ id }) => originalOf(id) === dailyId(day));
    return (own.find(({ data }) => data.isOver) ?? own[0])?.id;
  };
  /** @param {number} day */
  const cell = (day) => {
    const result = results.get(day);
    const wasLate = result !== undefined && isLate(day, result);
    const mark = showsScores && result?.stars ? stars(result.stars) : icon("check");
    return h(
      "a",
      {
        href: routeOf(gameOn(day) ?? dailyId(day), {}),
        "data-done": Boolean(result) && !wasLate,
        "data-late": wasLate,
        "data-today": day === today,
      },
      h("span", {}, spelled(day, { weekday: "short" })),
      wasLate
        ? h("em", {}, "late")
        : result
          ? mark
          : h("strong", {}, spelled(day, { day: "numeric" })),
      result && h("span", { class: "visually-hidden" }, wasLate ? ", in no streak" : ", finished"),
    );
  };
  const [isDone, game] = [results.has(today), gameOn(today)];
  const verb = isDone ? "See" : game ? "Continue" : "Play";
  const href = game ? routeOf(game, {}) : "#/tokens/daily";
  const streak =
    current === 0
      ? `Best streak: ${counted(longest, "day")}`
      : `${current}-day streak${longest > current ? `, best ${longest}` : ""}`;
  return [
    h(
      "header",
      {},
      h("h2", {}, "Daily board"),
      showsScores && longest > 0 && h("span", { class: "badge warn" }, streak),
    ),
    h(
      "p",
      { class: "muted" },
      isDone
        ? "Done. The next one comes at midnight."
        : "The same for everyone: a small board with one idea to find.",
    ),
    h(
      "nav",
      { class: "tk-week", "aria-label": "The last seven days" },
      [6, 5, 4, 3, 2, 1, 0].map((ago) => cell(today - ago)),
    ),
    h(
      "div",
      { class: "row" },
      h("a", { class: "button", href }, icon("sun"), `${verb} today’s board`),
      isDone && showsScores && button("Copy result", () => copyResult(today), { icon: "copy" }),
    ),
  ];
}

/** @param {boolean} showsScores */
export function endlessPanel(showsScores) {
  const played = showsScores ? cardsOf("endless") : [];
  const rows = Object.keys(GRADES).flatMap((grade) => {
    const own = played.filter(({ series }) => series === `endless/${grade}`);
    const firsts = own.flatMap(({ first }) => first ?? []);
    if (firsts.length === 0) return [];
    const perfect = firsts.filter((result) => result.stars === 3).length;
    const cells = [`${perfect} of ${firsts.length}`, runsIn(own).longest];
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, grade),
      cells.map((text) => h("td", {}, text)),
    );
  });
  const heads = ["Grade", "Three stars", "Most in a row"].map((text) =>
    h("th", { scope: "col" }, text),
  );
  return h(
    "section",
    { class: "card tk-panel" },
    h("h2", {}, "Free play"),
    rows.length > 0
      ? h(
          "table",
          { class: "table tk-bests" },
          h("thead", {}, h("tr", {}, heads)),
          h("tbody", {}, rows),
        )
      : h(
          "p",
          { class: "muted" },
          "New boards from easy to expert, or any formula of yours. Each can be raced against a solver.",
        ),
    h(
      "div",
      { class: "row" },
      h("a", { class: "button", href: "#/tokens/endless" }, icon("dice"), "Endless boards"),
      h("a", { class: "button", href: "#/tokens/own" }, icon("edit"), "Your own board"),
    ),
  );
}
