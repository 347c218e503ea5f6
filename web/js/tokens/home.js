// The front page of the token game: the course, and the other ways to play.

import { h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { savesList } from "../shell/store/list.js";
import { tokenElement } from "./board/glyph.js";
import { games, solvedLevels } from "./saves.js";

/** @import { TokenChapter, TokenLevel } from "../api.js" */
/** @import { IconName } from "../shell/icons.js" */

/**
 * @param {HTMLElement} root
 * @param {TokenChapter[]} chapters
 */
export function mountHome(root, chapters) {
  const levels = chapters.flatMap((chapter) => chapter.levels);
  const solved = new Set(solvedLevels());
  const done = levels.filter(({ id }) => solved.has(id)).length;
  const latest = levels.findLastIndex(({ id }) => solved.has(id));
  const next = [...levels.slice(latest + 1), ...levels].find(({ id }) => !solved.has(id));

  const tile = (/** @type {TokenLevel} */ level) => {
    const state = solved.has(level.id) ? "solved" : level === next ? "next" : "open";
    const mark = state === "solved" ? icon("check") : levels.indexOf(level) + 1;
    return h(
      "a",
      { class: "tk-level", href: `#/tokens/level/${level.id}`, "data-state": state },
      h("span", { class: "tk-level-number" }, mark),
      sample(level),
      h("span", { class: "tk-level-title" }, level.title),
      state === "solved" && h("span", { class: "visually-hidden" }, ", solved"),
    );
  };
  const hero = h(
    "header",
    { class: "tk-hero" },
    h("h1", {}, "The colored tokens game"),
    h(
      "p",
      { class: "muted" },
      "Squares or rounds? Keep one shape of each colour, and leave no box empty.",
    ),
    h(
      "div",
      { class: "row" },
      next &&
        way(
          `#/tokens/level/${next.id}`,
          "play",
          `${done ? "Continue" : "Start"}: ${next.title}`,
          true,
        ),
      way("#/tokens/endless", "dice", "Endless boards", !next),
      way("#/tokens/own", "edit", "Your own board"),
    ),
    h(
      "div",
      { class: "row" },
      h(
        "label",
        { class: "tk-progress muted" },
        h("progress", { max: levels.length, value: done }),
        `${done} of ${levels.length} levels solved`,
      ),
      h("a", { class: "tk-progress", href: "#/about/data" }, "Export or import"),
    ),
  );
  const sections = chapters.map(({ title, levels }) =>
    h("section", {}, h("h2", {}, title), h("div", { class: "tk-levels" }, levels.map(tile))),
  );
  const credit = h(
    "p",
    { class: "muted tk-credit" },
    "A game by Olivier Bailleux, with the matrix of Olivier Roussel’s “The SAT game”. ",
    "Your progress and the log of your games stay in this browser.",
  );
  root.append(h("div", { class: "tk-home" }, hero, underWay(), sections, credit));
}

/** The latest unfinished games that no level's tile leads to. */
function underWay() {
  const entries = games.list().filter(({ id, data }) => !data.isOver && !/^level\/[^~]*$/.test(id));
  const list = savesList(
    entries.map((entry) => [games, entry]),
    { most: 3 },
  );
  const all = h("a", { href: "#/about/data" }, "All saved games");
  return list && h("section", {}, h("h2", {}, "Under way"), list, all);
}

/** @type {(href: string, picture: IconName, label: string, primary?: boolean) => HTMLElement} */
function way(href, picture, label, primary = false) {
  return h("a", { class: primary ? "button primary" : "button", href }, icon(picture), label);
}

/** A level's fullest box, as its picture. @param {TokenLevel} level */
function sample({ board }) {
  const fullest = board.boxes.reduce((best, box) => (box.length >= best.length ? box : best));
  const tokens = fullest.map((token) => tokenElement(board, token, "tokens", "span"));
  return h("span", { class: "tk-sample", "aria-hidden": true }, tokens);
}
