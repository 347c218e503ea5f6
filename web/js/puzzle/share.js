// A puzzle on its way out: as a link to this page, in another notation, or as a picture.

import { button, field, select, toggle } from "../shell/controls.js";
import { openDialog } from "../shell/dialog.js";
import { fill, h } from "../shell/dom.js";
import { ask, newestOnly } from "../shell/engine.js";
import { copy, download } from "../shell/files.js";
import { linkTo } from "../shell/router.js";
import { pencillingIn, valueIn } from "./marks.js";
import { showOwnRules } from "./own-rules.js";
import { paramPhrases } from "./parameters.js";
import { refusal } from "./parts.js";
import { isFixed } from "./puzzle.js";
import { areaOf } from "./routes.js";

/** @import { PuzzleBoard, PuzzleGame, Notation } from "../api.js" */

/** @type {(board: PuzzleBoard) => PuzzleGame} */
export const unmarked = (board) => ({ board, values: board.clues.map(() => null) });

/**
 * @param {import("./puzzle.js").Puzzle} puzzle
 * @param {import("./marks.js").Mark[]} marks
 * @param {AbortSignal} lifetime
 */
export async function openShare(puzzle, marks, lifetime) {
  const { board } = puzzle;
  /** @type {PuzzleGame} */
  const marked = { board, values: marks.map(valueIn) };
  for (const name of /** @type {const} */ (["notes", "ruledOut"])) {
    const all = marks.map((mark) => pencillingIn(mark)[name]);
    if (all.some((values) => values.length > 0)) marked[name] = all;
  }
  const newest = newestOnly(lifetime);
  const { notations: offered } = puzzle.presentation;
  const isMarked = marks.some((mark, place) => mark !== null && !isFixed(puzzle, place));
  const file = `${board.kind.name ?? "puzzle"}-${board.width}x${board.height}`;
  let game = unmarked(board);
  /** @type {Notation} */
  let notation = offered[0][0];
  const link = h("input", { readonly: true });
  link.addEventListener("focus", () => link.select());
  const exported = h("div", { class: "pz-slot" });

  const show = async () => {
    const signal = newest();
    link.value = linkTo(`${areaOf(board.kind)}/play/${await ask("puzzle.link", game, { signal })}`);
    try {
      const text = await ask("puzzle.write", { game, to: notation }, { signal });
      const away = { class: "button", href: text.trim(), target: "_blank", rel: "noreferrer" };
      const rows = notation === "puzzlink" || notation === "singles" ? 3 : 6;
      fill(
        exported,
        h(
          "textarea",
          { class: "pz-export", readonly: true, rows, "aria-label": "The puzzle as text" },
          text,
        ),
        h(
          "div",
          { class: "row pz-even" },
          button("Copy text", () => copy(text, "Puzzle"), { icon: "copy" }),
          notation === "puzzlink"
            ? h("a", away, "Open in puzz.link")
            : button("Download", () => download(`${file}.txt`, text), { icon: "download" }),
        ),
      );
    } catch (error) {
      fill(exported, refusal(error));
    }
  };
  const withMarks = toggle("With my marks", false, (on) => {
    game = on ? marked : unmarked(board);
    return show();
  });
  const notations = select(offered, notation, (chosen) => {
    notation = chosen;
    return show();
  });
  const picture = async () => {
    download(
      `${file}.svg`,
      await ask("puzzle.draw", { board }, { signal: lifetime }),
      "image/svg+xml",
    );
  };

  await show();
  const dialog = openDialog(
    "Share this puzzle",
    field("Link", link),
    h(
      "div",
      { class: "row" },
      button("Copy link", () => copy(link.value, "Link"), { icon: "link", kind: "primary" }),
      isMarked && withMarks,
    ),
    offered.length > 1 && field("Export as", notations),
    exported,
    h(
      "div",
      { class: "row pz-even" },
      button("Print", () => print(puzzle, lifetime), { once: true }),
      button("Picture to print (SVG)", picture, { icon: "download" }),
    ),
  );
  dialog.addEventListener("close", () => document.querySelector(".pz-paper")?.remove());
}

/** Prints the unmarked puzzle under its rules, and nothing else. @type {(puzzle: import("./puzzle.js").Puzzle, signal: AbortSignal) => Promise<void>} */
async function print({ board, title, instructions, params, switches }, signal) {
  const drawn = await ask("puzzle.draw", { board }, { signal });
  const picture = new DOMParser().parseFromString(drawn, "image/svg+xml").documentElement;
  // Cells of 12 mm, as far as the page has room.
  for (const side of ["width", "height"]) {
    picture.setAttribute(side, `${0.3 * Number(picture.getAttribute(side))}mm`);
  }
  const rules = h("div", {}, h("p", {}, instructions));
  await showOwnRules(rules, board, signal);
  document.querySelector(".pz-paper")?.remove();
  document.body.append(
    h(
      "div",
      { class: "pz-paper" },
      h("h1", {}, [title, ...paramPhrases(params, switches)].join(", ")),
      rules,
      picture,
    ),
  );
  window.print();
}
