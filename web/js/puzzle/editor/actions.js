// What can be done with a whole draft: play it, resize it, paste over it, or go to another.

import { button, field, setAvailable } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { ask } from "../../shell/engine.js";
import { toast } from "../../shell/notify.js";
import { earlierDrafts } from "../earlier.js";
import { openPuzzle } from "../open.js";
import { kindFor, parameterFields } from "../parameters.js";
import { sideInput } from "../parts.js";
import { openPaste } from "../paste.js";
import { MAX_SIDE } from "../puzzle.js";
import { openShare } from "../share.js";
import { cleared, isEmpty, layersOf, resized } from "./board.js";

/** @import { PuzzleBoard } from "../../api.js" */
/** @import { Draft } from "./draft.js" */

/**
 * @param {Draft} draft
 * @param {PuzzleBoard | undefined} played
 * @param {AbortSignal} signal
 */
export function draftActions(draft, played, signal) {
  /** @type {(label: string, run: () => unknown, look?: Parameters<typeof button>[2]) => HTMLElement} */
  const use = (label, run, look) =>
    button(label, () => (isEmpty(draft.board) ? toast("The draft is still empty.") : run()), {
      ...look,
      once: true,
    });
  const share = () => openShare(draft.puzzle, [], signal);
  const uses = [
    use("Export", share, { icon: "link", kind: "primary" }),
    use("Play it", () => openPuzzle({ board: draft.board }, "play", signal)),
    use("Explain it", () => openPuzzle({ board: draft.board }, "explain", signal)),
  ];
  const size = sizeFields(draft);
  const parameters = parameterFields(draft.puzzle, (kind) =>
    draft.change({ ...draft.board, kind }),
  );
  const wipe = () => draft.replace(cleared(draft.board, layersOf(draft.puzzle)));
  const clear = button("Clear", wipe, { icon: "trash" });
  /** @param {string} [text] */
  const paste = (text) =>
    openPaste(draft.puzzle, "Edit it", ({ board }) => draft.replace(board), text);
  listenForPaste(draft, paste, signal);
  const earlier = h("div", { class: "pz-slot" });

  const elements = [
    h("div", { class: "row pz-even" }, uses),
    h("div", { class: "pz-fields" }, size.fields, parameters.fields, clear),
    ...parameters.switches,
    h(
      "div",
      { class: "row pz-even" },
      button("Paste…", () => paste(), { icon: "upload" }),
      played && button("Take the one in play", () => draft.replace(played), { icon: "copy" }),
    ),
  ];
  const refresh = () => {
    for (const control of uses) setAvailable(control, !isEmpty(draft.board));
    size.refresh();
    parameters.show(draft.board.kind);
    fill(earlier, earlierDrafts(draft.board));
  };
  return { elements, earlier, refresh };
}

/**
 * The grid follows each keystroke. If it waited for the field to lose the focus, it would be
 * replaced under the very click that takes the focus.
 * @param {Draft} draft
 */
function sizeFields(draft) {
  const [width, height] = [sideInput(1, 1, MAX_SIDE), sideInput(1, 1, MAX_SIDE)];
  /** The way from 5 to 12 leads through 1, so each size is cut from the board before the edit.
   * @type {{ from: PuzzleBoard, to: PuzzleBoard } | undefined} */
  let edit;
  const resize = () => {
    if (!width.checkValidity() || !height.checkValidity()) return;
    const from = edit?.to === draft.board ? edit.from : draft.board;
    const size = { width: width.valueAsNumber, height: height.valueAsNumber };
    const kind = kindFor({ ...draft.puzzle, board: from }, size.height);
    const to = resized({ ...from, kind }, layersOf(draft.puzzle), size);
    if (to.width < from.width || to.height < from.height) draft.keepCopy(from);
    draft.change(to, from !== draft.board);
    edit = { from, to: draft.board };
  };
  for (const input of [width, height]) {
    input.addEventListener("input", resize);
    input.addEventListener("change", () => input.reportValidity());
    input.addEventListener("blur", () => {
      edit = undefined;
    });
  }
  const refresh = () => {
    if (width.valueAsNumber !== draft.board.width) width.value = String(draft.board.width);
    if (height.valueAsNumber !== draft.board.height) height.value = String(draft.board.height);
  };
  return { fields: [field("Width", width), field("Height", height)], refresh };
}

/**
 * Ctrl+V takes a puzzle that can be read in one way only. Any other text opens the paste box.
 * @type {(draft: Draft, openBox: (text: string) => void, signal: AbortSignal) => void}
 */
function listenForPaste(draft, openBox, signal) {
  /** @param {ClipboardEvent} event */
  const paste = async (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const isInField = event.target instanceof HTMLInputElement && /^\s*\d{0,3}\s*$/.test(text);
    if (!text.trim() || isInField || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    const args = { kind: draft.board.kind, text, index: 0 };
    const read = await ask("puzzle.read", args, { signal }).catch(() => signal.throwIfAborted());
    const isPlain = read && read.count === 1 && read.notes.length === 0;
    if (isPlain && read.game && read.game.board.clues.length > 1) draft.replace(read.game.board);
    else openBox(text);
  };
  document.addEventListener("paste", paste, { signal });
}
