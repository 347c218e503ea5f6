// The front page of the token game: the course, and the other ways to play.

import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { savesList } from "../shell/store/list.js";
import { tokenElement } from "./board/glyph.js";
import { games, preferences, solvedLevels } from "./saves.js";
import { cardId, cards, taskCardId } from "./score/cards.js";
import { dailyPanel, endlessPanel } from "./score/panels.js";
import { scoresSwitch } from "./score/sheet.js";
import { stars } from "./score/words.js";

/** @import { TokenChapter, TokenLevel } from "../api.js" */

/**
 * @param {HTMLElement} root
 * @param {TokenChapter[]} chapters
 * @param {number} place The number of the level that the player has come from, or 0.
 */
export function mountHome(root, chapters, place) {
  const body = h("div", { class: "tk-home" });
  const show = () => fill(body, contents(chapters));
  const footer = h(
    "footer",
    { class: "tk-credit" },
    h(
      "div",
      { class: "row" },
      scoresSwitch(show),
      h("a", { href: "#/about/data" }, "Export or import"),
    ),
    h(
      "p",
      { class: "muted" },
      "A game by Olivier Bailleux, with the matrix of Olivier Roussel’s “The SAT game”. ",
      "Your progress and the log of your games stay in this browser.",
    ),
  );
  root.append(show(), footer);
  const tile = body.querySelectorAll(".tk-levels > a")[place - 1];
  if (!(tile instanceof HTMLElement)) return;
  tile.focus({ preventScroll: true });
  if (tile.getBoundingClientRect().bottom > innerHeight) tile.scrollIntoView({ block: "center" });
}

/** @param {TokenChapter[]} chapters */
function contents(chapters) {
  const { scores } = preferences();
  const levels = chapters.flatMap((chapter) => chapter.levels);
  const solved = new Set(solvedLevels());
  const done = levels.filter(({ id }) => solved.has(id)).length;
  const latest = levels.findLastIndex(({ id }) => solved.has(id));
  const next = [...levels.slice(latest + 1), ...levels].find(({ id }) => !solved.has(id));
  const bestOn = (/** @type {TokenLevel} */ { id, board, rules, task }) =>
    scores && solved.has(id)
      ? cards.get(task ? taskCardId(id) : cardId(board, rules))?.best
      : undefined;
  const earned = levels.reduce((sum, level) => sum + (bestOn(level)?.stars ?? 0), 0);

  const tile = (/** @type {TokenLevel} */ level) => {
    const state = solved.has(level.id) ? "solved" : level === next ? "next" : "open";
    const best = bestOn(level);
    const mark = state === "solved" && !best ? icon("check") : levels.indexOf(level) + 1;
    return h(
      "a",
      { class: "tk-level", href: `#/tokens/level/${level.id}`, "data-state": state },
      h("span", { class: "tk-level-number" }, mark),
      best?.stars ? stars(best.stars) : sample(level),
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
      "a",
      { class: "button primary", href: next ? `#/tokens/level/${next.id}` : "#/practice" },
      icon("play"),
      next ? `${done ? "Continue" : "Start"}: ${next.title}` : "Continue: Practice",
    ),
    h(
      "label",
      { class: "tk-progress muted" },
      h("progress", { max: levels.length, value: done }),
      `${done} of ${levels.length} levels solved${earned > 0 ? `, ${earned} ★` : ""}`,
    ),
  );
  const sections = chapters.map(({ title, levels, part, part_title }, at) =>
    h(
      "section",
      {},
      part !== chapters[at - 1]?.part &&
        h("h2", { class: "tk-part" }, h("small", {}, `Part ${part} `), part_title),
      h("h3", {}, title),
      h("div", { class: "tk-levels" }, levels.map(tile)),
    ),
  );
  const panels = h("div", { class: "tk-panels" }, dailyPanel(scores), endlessPanel(scores));
  const onward = h(
    "section",
    {},
    h("h2", { class: "tk-part" }, "After the course"),
    h(
      "p",
      {},
      h("a", { href: "#/practice" }, "Practice"),
      " has the same steps as an exam asks for them.",
    ),
  );
  return [hero, panels, underWay(), ...sections, onward];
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

/** A level's fullest box, as its picture. @param {TokenLevel} level */
function sample({ board }) {
  const fullest = board.boxes.reduce((best, box) => (box.length >= best.length ? box : best));
  const tokens = fullest.slice(0, 4).map((token) => tokenElement(board, token, "tokens", "span"));
  return h("span", { class: "tk-sample", "aria-hidden": true }, tokens);
}
