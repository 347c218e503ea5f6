// The setter's editor: every change is judged at once.

import { button, field, setAvailable } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { ask, newestOnly } from "../../shell/engine.js";
import { announce } from "../../shell/notify.js";
import { navigate } from "../../shell/router.js";
import { listenForShortcuts } from "../../shell/shortcuts.js";
import { OPEN } from "../game.js";
import { clearStep } from "../grid/steps.js";
import { GridView } from "../grid/view.js";
import { isOutOfTime, LONGEST_SEARCH, layout, refusal, sideInput, waiting } from "../parts.js";
import { openPaste } from "../paste.js";
import { adopt, currentGame, MAX_SIDE } from "../saves.js";
import { openShare, unmarked } from "../share.js";
import { verdictCard } from "../verdict.js";
import { sizeName } from "../words.js";
import { Draft, resized } from "./draft.js";
import { Typist } from "./typing.js";

/** @import { HitoriBoard } from "../../api.js" */

/** Quick typing is judged once, at its first pause. */
const PAUSE_MS = 120;
const FIRST_SECONDS = 2;

/**
 * @param {HTMLElement} root
 * @param {HitoriBoard | undefined} linked A board that replaces the draft, undoably.
 * @param {AbortSignal} signal
 */
export function mountEditor(root, linked, signal) {
  const draft = new Draft();
  if (linked) draft.replace(linked);
  const typist = new Typist(draft);
  const newestGrid = newestOnly(signal);
  const newestVerdict = newestOnly(signal);
  const makeGrid = () => {
    const made = new GridView(draft.board, "The puzzle being set", newestGrid());
    typist.attach(made);
    return made;
  };
  let grid = makeGrid();

  const verdict = h("div", { class: "hi-slot hi-verdict" });
  const facts = h("p", { class: "hi-facts" });
  const [width, height] = [sideInput(1, 1, MAX_SIDE), sideInput(1, 1, MAX_SIDE)];
  const undo = button("Undo", draft.undo, { icon: "undo", iconOnly: true });
  const redo = button("Redo", draft.redo, { icon: "redo", iconOnly: true });

  /** @param {number} seconds */
  const judge = async (seconds) => {
    const current = newestVerdict();
    /** @param {...HTMLElement} content */
    const withoutVerdict = (...content) => {
      clearStep(grid);
      grid.setMarks(draft.board.numbers.map(() => OPEN));
      fill(verdict, content);
    };
    if (draft.board.numbers.every((number) => number === null)) {
      verdict.ariaBusy = "false";
      return withoutVerdict(invitation());
    }
    verdict.ariaBusy = "true";
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    // The last verdict stays for a moment, so that typing does not make the page flicker.
    const slow = setTimeout(
      () => current.aborted || withoutVerdict(waiting("Counting the solutions…")),
      400,
    );
    try {
      const reply = await ask(
        "hitori.assess",
        { board: draft.board },
        { signal: current, seconds },
      );
      fill(verdict, verdictCard(grid, reply));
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

  draft.onChange = () => {
    const { board } = draft;
    if (sizeName(board) === sizeName(grid.board)) {
      grid.setNumbers(board.numbers);
    } else {
      const old = grid.element;
      grid = makeGrid();
      old.replaceWith(grid.element);
    }
    const filled = board.numbers.filter((number) => number !== null).length;
    facts.textContent = `${sizeName(board)} · ${filled} of ${board.numbers.length} cells filled`;
    [width.value, height.value] = [String(board.width), String(board.height)];
    setAvailable(undo, draft.past.length > 0);
    setAvailable(redo, draft.future.length > 0);
    judge(FIRST_SECONDS);
  };
  for (const input of [width, height]) {
    input.addEventListener("change", () => {
      if (!width.reportValidity() || !height.reportValidity()) return;
      draft.replace(resized(draft.board, width.valueAsNumber, height.valueAsNumber));
    });
  }

  root.append(
    layout(
      [h("div", { class: "hi-title" }, h("h1", {}, "Editor"), facts), undo, redo],
      grid.element,
      [
        typist.keypad,
        verdict,
        ...actions(draft, [field("Width", width), field("Height", height)]),
        typist.longNumbers,
      ],
    ),
  );
  listenForShortcuts({ undo: draft.undo, redo: draft.redo }, signal);
  draft.onChange();
}

function invitation() {
  return h(
    "section",
    { class: "notice hi-card" },
    h("h2", {}, "Set a puzzle"),
    h("p", {}, "Pick a cell and type. After each number you see how many solutions there are."),
  );
}

/** @type {(draft: Draft, sizeFields: HTMLElement[]) => HTMLElement[]} */
function actions(draft, sizeFields) {
  /** @param {string} route */
  const openIn = (route) => {
    adopt({ board: draft.board });
    navigate(route);
  };
  const played = currentGame()?.board;
  const clear = () =>
    draft.replace({ ...draft.board, numbers: draft.board.numbers.map(() => null) });
  const paste = () => openPaste("Edit it", ({ board }) => draft.replace(board));
  return [
    h(
      "div",
      { class: "row hi-even" },
      button("Export", () => openShare(unmarked(draft.board)), { icon: "link", kind: "primary" }),
      button("Play it", () => openIn("#/hitori")),
      button("Explain it", () => openIn("#/hitori/explain")),
    ),
    h("div", { class: "hi-fields" }, sizeFields, button("Clear", clear, { icon: "trash" })),
    h(
      "div",
      { class: "row hi-even" },
      button("Paste…", paste, { icon: "upload" }),
      played && button("Take the one in play", () => draft.replace(played), { icon: "copy" }),
    ),
  ];
}
