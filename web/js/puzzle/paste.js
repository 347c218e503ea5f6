// Reads a puzzle that the user pastes, types or drops, in any notation.

import { button, field, select, setAvailable } from "../shell/controls.js";
import { openDialog } from "../shell/dialog.js";
import { counted, fill, h, withCode } from "../shell/dom.js";
import { ask, newestOnly } from "../shell/engine.js";
import { acceptDrops, pickFile, readText } from "../shell/files.js";
import { sentenceOf } from "../shell/notify.js";
import { isEmpty } from "./editor/board.js";
import { parameterFields } from "./parameters.js";
import { refusal, withoutFormula } from "./parts.js";
import { isSameKind } from "./puzzle.js";
import { sizeName } from "./words.js";

/** @import { Notation, Operations, PuzzleGame, Zero } from "../api.js" */

/**
 * @param {import("./puzzle.js").Puzzle} like One of the kind to read.
 * @param {string} action The label of the button that takes the puzzle.
 * @param {(puzzle: PuzzleGame) => unknown} take
 * @param {string} [text] What the box starts with.
 */
export function openPaste(like, action, take, text = "") {
  const { presentation } = like;
  let { kind } = like.board;
  const newest = newestOnly();
  /** @type {{ format?: Notation, zero?: Zero }} */
  const told = {};
  /** @type {Promise<PuzzleGame | null>} */
  let reading = Promise.resolve(null);
  const area = h(
    "textarea",
    {
      rows: 7,
      placeholder: presentation.pasteExample,
      spellcheck: "false",
      autofocus: true,
    },
    text,
  );
  const which = h("input", { type: "number", class: "pz-side", min: 1, value: 1 });
  const whichField = field("Which one", which);
  const result = h("div", { class: "pz-slot", role: "status" });

  const read = async () => {
    const signal = newest();
    const text = area.value;
    const index = Math.min(1e9, Math.max(0, Math.floor(which.valueAsNumber || 1) - 1));
    let game = null;
    // A press waits for the reading, which is slow while the static site fetches its engine.
    setAvailable(accept, text.trim() !== "");
    try {
      const reply = text.trim()
        ? await ask("puzzle.read", { kind, text, index, ...told }, { signal })
        : null;
      whichField.hidden = !reply || reply.count === 1;
      which.max = String(reply?.count ?? 1);
      fill(result, reply ? findings(reply) : []);
      game = reply?.game ?? null;
      // The fields follow the values that the text states.
      if (game && isSameKind(game.board.kind, kind)) {
        kind = game.board.kind;
        parameters.show(kind);
      }
    } catch (error) {
      fill(result, refusal(error));
    }
    if (!signal.aborted) setAvailable(accept, game !== null);
    return game;
  };
  const reread = () => {
    reading = read();
  };
  /** @param {File | undefined} file */
  const load = async (file) => {
    try {
      if (file) area.value = await readText(file);
      reread();
    } catch (error) {
      fill(result, refusal(error));
    }
  };
  const finish = async () => {
    const game = await reading;
    if (!game) return;
    dialog.close();
    await take(game);
  };

  const accept = button(action, finish, { kind: "primary", once: true });
  /** @type {[Notation | "", string][]} */
  const notations = [["", "Recognise it"], ...presentation.notations];
  /** @type {[Zero | "", string][]} */
  const zeros = [
    ["", "Ask me"],
    ["blank", "A blank"],
    ["number", "A number"],
  ];
  const notation = select(notations, "", (format) => {
    told.format = format || undefined;
    reread();
  });
  const zero = select(zeros, "", (meaning) => {
    told.zero = meaning || undefined;
    reread();
  });
  const parameters = parameterFields(like, (changed) => {
    kind = changed;
    reread();
  });
  area.addEventListener("input", reread);
  which.addEventListener("input", reread);
  const dialog = openDialog(
    "Paste a puzzle",
    field("The puzzle, in any notation", area),
    h(
      "div",
      { class: "row" },
      presentation.notations.length > 1
        ? [field("Notation", notation), field("0 means", zero)]
        : [],
      parameters.fields,
      whichField,
    ),
    parameters.switches,
    result,
    h(
      "div",
      { class: "row" },
      accept,
      button("Open a file…", async () => load(await pickFile()), { icon: "upload" }),
    ),
  );
  dialog.classList.add("pz-paste");
  acceptDrops(dialog, load);
  dialog.addEventListener("close", () => newest());
  reread();
  // Declared inputs have an order and forms of their own, which the puzzle in hand shows best.
  if (like.inputs.length > 0 && !isEmpty(like.board)) {
    const game = { board: like.board, values: like.board.clues.map(() => null) };
    ask("puzzle.write", { game }).then(
      (example) => area.setAttribute("placeholder", `A URL, a game ID, or such as:\n${example}`),
      () => {},
    );
  }
}

/** @param {Operations["puzzle.read"]["reply"]} reading */
function findings({ count, game, error, notes }) {
  const among = count > 1 ? ` The text holds ${counted(count, "puzzle")}.` : "";
  const place = error?.line ? `Line ${error.line}, column ${error.column}: ` : "";
  return [
    game && h("p", { class: "notice good" }, `A puzzle of ${sizeName(game.board)}.${among}`),
    error &&
      h(
        "p",
        { class: "notice bad" },
        withCode(sentenceOf(place + withoutFormula(error.message))),
        among,
      ),
    ...notes.map((note) => h("p", { class: "notice warn" }, withCode(sentenceOf(note)))),
  ];
}
