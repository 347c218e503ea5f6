// Your own board: a typed formula or a DIMACS file, with the board drawn as you type.

import { button, segmented, setAvailable } from "../shell/controls.js";
import { counted, fill, h, withCode } from "../shell/dom.js";
import { ask, EngineError, newestOnly } from "../shell/engine.js";
import { acceptDrops, download, pickFile, readText } from "../shell/files.js";
import { sentenceOf } from "../shell/notify.js";
import { navigate, setAddress, setTitle } from "../shell/router.js";
import { newId } from "../shell/store.js";
import { BoardView } from "./board/view.js";
import { draftRoute, drafts, LONGEST_DRAFT } from "./drafts.js";
import { openBoard } from "./open.js";

/** @import { TokenBoard, TokenGame, TokenRules } from "../api.js" */

const EXAMPLE = "(red | blue | !purple) &\n(!red | blue) &\n(purple | yellow) &\n(!blue | !yellow)";
const PAUSE_MS = 150;

/** @type {import("../shell/router.js").Screen["mount"]} */
export function mountEditor(root, { path, signal }) {
  const showAddress = (/** @type {string} */ id) => setAddress(draftRoute(id));
  const draft = drafts.open(path[1] ?? drafts.currentId() ?? newId(), {
    signal,
    onMove: showAddress,
  });
  showAddress(draft.id);
  const nextSignal = newestOnly(signal);
  /** @type {TokenBoard | undefined} */
  let board;
  /** @type {BoardView | undefined} */
  let view;
  /** @type {TokenRules} */
  let rules = draft.data?.rules ?? "classic";
  let timer = 0;

  const input = h("textarea", {
    id: "tk-source",
    rows: 9,
    spellcheck: "false",
    autocapitalize: "off",
    "aria-describedby": "tk-verdict",
  });
  input.value = draft.data?.text ?? EXAMPLE;
  const verdict = h("div", { id: "tk-verdict", class: "tk-verdict", role: "status" });
  const preview = h("div", { class: "tk-preview card" });

  const read = async () => {
    clearTimeout(timer);
    const text = input.value;
    try {
      const reading = await ask("tokens.read", { text }, { signal: nextSignal() });
      board = reading.board;
      view?.destroy();
      view = new BoardView(board, { label: "Preview", largest: 64 });
      fill(preview, view.element);
      const size = `${counted(board.boxes.length, "box", "boxes")}, ${counted(board.colors.length, "colour")}`;
      if (text.length > LONGEST_DRAFT)
        reading.warnings.push("This text is too long to be saved here: keep its file.");
      const warnings = reading.warnings.map((words) => h("p", { class: "notice warn" }, words));
      fill(verdict, h("p", { class: "muted" }, size), warnings);
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      board = undefined;
      fill(verdict, complaint(text, error));
    }
    input.ariaInvalid = String(!board);
    preview.classList.toggle("tk-stale", !board);
    for (const action of actions) setAvailable(action, board !== undefined);
  };
  const edited = () => {
    if (input.value.length <= LONGEST_DRAFT) draft.write({ text: input.value, rules });
    clearTimeout(timer);
    timer = setTimeout(read, PAUSE_MS);
  };
  const open = async (/** @type {File | undefined} */ file) => {
    if (!file) return;
    const text = await readText(file);
    // A file is another draft, and Back leads to this one.
    if (text.length <= LONGEST_DRAFT) {
      const id = newId();
      drafts.put(id, { text, rules });
      return navigate(draftRoute(id));
    }
    input.value = text;
    edited();
  };
  /** @type {(use: (game: TokenGame) => unknown) => () => Promise<unknown>} */
  const withGame = (use) => async () => {
    await read();
    return board ? use({ board, rules, moves: [] }) : input.focus();
  };
  /** @type {(to: "dimacs" | "svg", name: string) => () => unknown} */
  const exporter = (to, name) =>
    withGame(async (game) => download(name, await ask("tokens.export", { game, to })));
  const actions = [
    button("Play", withGame(openBoard), { icon: "play", kind: "primary" }),
    button("DIMACS", exporter("dimacs", "board.cnf"), { icon: "download" }),
    button("SVG", exporter("svg", "board.svg"), { icon: "download" }),
  ];
  /** @type {[TokenRules, string][]} */
  const ruleNames = [
    ["classic", "Classic"],
    ["one-token", "One-token"],
  ];
  const ruleSwitch = segmented("Rules", ruleNames, rules, (chosen) => {
    rules = chosen;
    edited();
  });

  const form = h(
    "div",
    { class: "stack" },
    h(
      "div",
      { class: "row tk-editor-label" },
      h("label", { for: input.id }, "Type a formula, or drop a DIMACS file"),
      button("Open a file", async () => open(await pickFile()), { icon: "upload" }),
    ),
    input,
    verdict,
    h("div", { class: "row" }, ruleSwitch, actions),
    syntaxHelp(),
  );
  const editor = h("div", { class: "tk-editor" }, h("h1", {}, "Your own board"), form, preview);
  input.addEventListener("input", edited);
  signal.addEventListener("abort", () => view?.destroy());
  acceptDrops(editor, open);
  setTitle("Your own board");
  root.append(editor);
  return read();
}

function syntaxHelp() {
  const code = (/** @type {string} */ text) => h("code", {}, text);
  return h(
    "p",
    { class: "muted" },
    [
      code("|"),
      " goes between the tokens of a box, and ",
      code("&"),
      " or a new line between boxes. ",
    ],
    ["A name is a square, and with ", code("!"), " before it a round. "],
    ["The signs ", code("∨ ∧ ¬"), " and the words ", code("or and not"), " work too."],
  );
}

/**
 * An error, with the piece of the text that it is about.
 * @param {string} text
 * @param {EngineError} error
 */
function complaint(text, error) {
  const notice = h("div", { class: "notice bad" }, withCode(sentenceOf(error)));
  if (!error.line || !error.column) return notice;
  const line = [...(text.split("\n")[error.line - 1] ?? "")];
  const at = error.column - 1;
  const before = line.slice(Math.max(0, at - 20), at).join("");
  const after = line.slice(at + 1, at + 14).join("");
  notice.prepend(h("strong", {}, `Line ${error.line}, column ${error.column}. `));
  notice.append(h("pre", { "aria-hidden": true }, before, h("mark", {}, line[at] ?? " "), after));
  return notice;
}
