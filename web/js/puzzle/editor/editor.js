// The setter's editor: every change is judged at once.

import { button, setAvailable } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { ask, newestOnly } from "../../shell/engine.js";
import { announce } from "../../shell/notify.js";
import { listenForShortcuts } from "../../shell/shortcuts.js";
import { clearStep } from "../grid/steps.js";
import { GridView } from "../grid/view.js";
import { isOutOfTime, LONGEST_SEARCH, layout, refusal, waiting } from "../parts.js";
import { isHitori } from "../puzzle.js";
import { fillingOf } from "../saves.js";
import { flawCard, verdictCard } from "../verdict.js";
import { asSentence, sizeName } from "../words.js";
import { draftActions } from "./actions.js";
import { isEmpty, isLined, isMap, layersOf, withPiecesApart } from "./board.js";
import { isOutside } from "./cursor.js";
import { constantsOf, isList } from "./entry.js";
import { missingIn, nounOf } from "./missing.js";
import { Typist } from "./typing.js";

/** Quick typing is judged once, at its first pause. */
const PAUSE_MS = 120;
const FIRST_SECONDS = 2;

/**
 * @param {HTMLElement} root
 * @param {import("./draft.js").Draft} draft
 * @param {import("../../api.js").PuzzleBoard | undefined} played The board in play, of the same kind.
 * @param {AbortSignal} signal
 */
export function mountEditor(root, draft, played, signal) {
  const actions = draftActions(draft, played, signal);
  const shown = () => ({ ...draft.puzzle, numbersRegions: true });
  const typist = new Typist(draft);
  const newestGrid = newestOnly(signal);
  const newestVerdict = newestOnly(signal);
  const makeGrid = () => {
    const made = new GridView(shown(), "The puzzle being set", newestGrid());
    typist.attach(made);
    return made;
  };
  let grid = makeGrid();

  const verdict = h("div", { class: "pz-slot pz-verdict" });
  const missing = h("div", { class: "pz-slot" });
  const facts = h("p", { class: "pz-facts pz-one-line" });
  const undo = button("Undo", draft.undo, { icon: "undo", iconOnly: true });
  const redo = button("Redo", draft.redo, { icon: "redo", iconOnly: true });

  /** @param {number} seconds */
  const judge = async (seconds) => {
    const current = newestVerdict();
    /** @param {...HTMLElement} content */
    const withoutVerdict = (...content) => {
      clearStep(grid);
      grid.setMarks();
      fill(verdict, content);
    };
    verdict.ariaBusy = "true";
    // The clues are laid out at once, since those outside the cells do not show until then.
    const described = draft.redescribe(current).then(showGrid);
    const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    // The last verdict stays for a moment, so that typing does not make the page flicker.
    const slow = setTimeout(
      () => current.aborted || withoutVerdict(waiting("Counting the solutions…")),
      PAUSE_MS + 400,
    );
    try {
      await Promise.all([described, pause]);
      if (isEmpty(draft.board)) withoutVerdict(invitation(draft.puzzle));
      else fill(verdict, await judged({ signal: current, seconds }));
      announce([...verdict.querySelectorAll("h2, p")].map((part) => part.textContent).join(". "));
    } catch (error) {
      const said = refusal(
        error,
        `Not known: the solutions were not counted in ${seconds} seconds.`,
      );
      const longer = button(`Try for ${LONGEST_SEARCH} seconds`, () => judge(LONGEST_SEARCH));
      withoutVerdict(said, ...(isOutOfTime(error) && seconds < LONGEST_SEARCH ? [longer] : []));
    } finally {
      clearTimeout(slow);
    }
    verdict.ariaBusy = "false";
  };

  /** @param {{ signal: AbortSignal, seconds: number }} options */
  const judged = async (options) => {
    const { board } = draft;
    const maps = layersOf(draft.puzzle).filter(isMap);
    const flaws = maps.length > 0 ? await ask("puzzle.inspect", { board }, options) : undefined;
    if (flaws?.split || flaws?.miscounted) {
      const part = () => draft.change(maps.filter(isLined).reduce(withPiecesApart, draft.board));
      const mend = flaws.split && button(`Make each piece a ${nounOf(maps[0])}`, part);
      const found = [flaws.miscounted, flaws.split].filter((it) => it !== null);
      return flawCard(grid, "Not finished yet", found, mend);
    }
    const assessed = await ask("puzzle.assess", { board }, options);
    if (assessed.kind === "unique") fill(missing);
    return verdictCard(grid, assessed);
  };

  const showMissing = () => {
    const lines = isEmpty(draft.board) ? [] : missingIn(draft.board, layersOf(draft.puzzle));
    const items = lines.map((line) => h("li", {}, asSentence(line)));
    const list = h("ul", { class: "pz-missing" }, items);
    fill(
      missing,
      items.length > 0 && h("section", { class: "notice", "aria-label": "Still missing" }, list),
    );
  };

  const showGrid = () => {
    if (
      sizeName(draft.board) === sizeName(grid.board) &&
      draft.puzzle.sign.name === grid.puzzle.sign.name
    ) {
      grid.setPuzzle(shown());
    } else {
      const old = grid.element;
      grid = makeGrid();
      old.replaceWith(grid.element);
    }
    typist.refresh();
  };
  draft.onChange = () => {
    const { board, title } = draft.puzzle;
    showGrid();
    const name = isHitori(board.kind) ? sizeName(board) : `${title} ${sizeName(board)}`;
    facts.textContent = `${name} · ${fillingOf(board)}`;
    setAvailable(undo, draft.past.length > 0);
    setAvailable(redo, draft.future.length > 0);
    actions.refresh();
    showMissing();
    judge(FIRST_SECONDS);
  };

  root.append(
    layout(
      [h("div", { class: "pz-title" }, h("h1", {}, "Editor"), facts), undo, redo],
      grid.element,
      [typist.element, missing, verdict, ...actions.elements, typist.longNumbers, actions.earlier],
    ),
  );
  listenForShortcuts({ undo: draft.undo, redo: draft.redo }, signal);
  draft.onChange();
}

/** @param {import("../puzzle.js").Puzzle} puzzle */
function invitation(puzzle) {
  const layers = layersOf(puzzle);
  const [map, clues] = [layers.find(isMap), layers.filter((it) => !isMap(it))];
  const place = clues.every(({ places }) => places === "cells") ? "a cell" : "a place";
  const tips = [
    map && `Drag over cells to draw a ${nounOf(map)}.`,
    clues.length > 0 && `Pick ${place} and type.`,
    clues.some(isOutside) && "The dashed places around the grid take clues.",
    clues.some(isList) && "Gap or Space parts two numbers, and Enter goes on.",
    clues.some((it) => it.styles.includes("split")) && "Make a cell white, and drag from it.",
    clues.some((it) => it.places === "cells" && constantsOf(it).some(Boolean)) &&
      "A drag from a sign repeats it.",
    "After each change you see how many solutions there are.",
  ];
  return h(
    "section",
    { class: "notice pz-card" },
    h("h2", {}, "Set a puzzle"),
    h("p", {}, tips.filter(Boolean).join(" ")),
  );
}
