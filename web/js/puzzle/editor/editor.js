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
import { verdictCard } from "../verdict.js";
import { sizeName } from "../words.js";
import { draftActions } from "./actions.js";
import { isEmpty } from "./draft.js";
import { listenForRegionDrags } from "./painting.js";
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
    listenForRegionDrags(made, draft, () => typist.typesRegions);
    return made;
  };
  let grid = makeGrid();

  const verdict = h("div", { class: "pz-slot pz-verdict" });
  const facts = h("p", { class: "pz-facts" });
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
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    // The last verdict stays for a moment, so that typing does not make the page flicker.
    const slow = setTimeout(
      () => current.aborted || withoutVerdict(waiting("Counting the solutions…")),
      400,
    );
    try {
      await draft.redescribe(current);
      showGrid();
      if (isEmpty(draft.board)) {
        withoutVerdict(invitation(draft.puzzle));
      } else {
        const { board } = draft;
        fill(
          verdict,
          verdictCard(grid, await ask("puzzle.assess", { board }, { signal: current, seconds })),
        );
      }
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

  const showGrid = () => {
    if (sizeName(draft.board) === sizeName(grid.board) && draft.puzzle.sign === grid.puzzle.sign) {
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
    judge(FIRST_SECONDS);
  };

  root.append(
    layout(
      [h("div", { class: "pz-title" }, h("h1", {}, "Editor"), facts), undo, redo],
      grid.element,
      [
        typist.layers,
        typist.keypad,
        verdict,
        ...actions.elements,
        typist.longNumbers,
        actions.earlier,
      ],
    ),
  );
  listenForShortcuts({ undo: draft.undo, redo: draft.redo }, signal);
  draft.onChange();
}

/** @param {import("../puzzle.js").Puzzle} puzzle */
function invitation({ usesRegions }) {
  return h(
    "section",
    { class: "notice pz-card" },
    h("h2", {}, "Set a puzzle"),
    h("p", {}, "Pick a cell and type. After each number you see how many solutions there are."),
    usesRegions &&
      h("p", {}, "Give a cell a region’s number, and drag from it to spread that region."),
  );
}
