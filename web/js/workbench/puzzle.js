// The puzzle that the rules of a kind are about.

import { button, field, setAvailable } from "../shell/controls.js";
import { fill, h, withCode } from "../shell/dom.js";
import { ask, EngineError, loadPart } from "../shell/engine.js";
import { sentenceOf } from "../shell/notify.js";

/** The puzzle screens are no part of the workbench's first load. @param {AbortSignal} signal */
const loadWays = (signal) => loadPart(() => import("../puzzle/open.js"), signal);

export class PuzzleCard {
  #area = h("textarea", {
    rows: 5,
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
    placeholder: "1 . . .\n. . 2 .\n. 3 . .\n. . . 4",
  });
  #problem = h("div", { "aria-live": "polite" });
  #play;

  /**
   * @param {string} text
   * @param {() => string} rules
   * @param {() => void} onEdit
   * @param {AbortSignal} signal
   */
  constructor(text, rules, onEdit, signal) {
    this.#area.value = text;
    this.#area.addEventListener("input", onEdit);
    const play = () => this.#open(rules(), signal);
    this.#play = button("Play the puzzle", play, { icon: "play", kind: "primary", once: true });
    const set = () => this.#edit(rules(), signal);
    const progress = h("div", { class: "pz-slot" });
    const make = async () => {
      const kind = { rules: rules() };
      const { makeFirst } = await loadPart(() => import("../puzzle/new-puzzle.js"), signal);
      await makeFirst(kind, progress, signal);
    };
    this.element = h(
      "section",
      { class: "card wb-puzzle", hidden: !text },
      field("A puzzle for these rules, with a dot for each blank", this.#area),
      this.#problem,
      h(
        "div",
        { class: "row" },
        this.#play,
        button("Make one", make, { icon: "dice", once: true }),
        button("Set one", set, { icon: "edit", once: true }),
      ),
      progress,
    );
  }

  get text() {
    return this.#area.value;
  }

  /** @param {import("../api.js").LogicReading["puzzle"]} puzzle Null for a text with no grid. */
  show(puzzle) {
    this.element.hidden = !puzzle;
    /** @type {(tone: string, text: string) => HTMLElement} */
    const notice = (tone, text) => h("p", { class: `notice ${tone}` }, withCode(sentenceOf(text)));
    fill(
      this.#problem,
      puzzle?.problem && notice(this.text.trim() ? "bad" : "", puzzle.problem),
      puzzle?.notes.map((note) => notice("warn", note)),
    );
    setAvailable(this.#play, !puzzle?.problem);
  }

  /**
   * @param {string} rules
   * @param {AbortSignal} signal
   */
  async #open(rules, signal) {
    if (this.#play.ariaDisabled === "true") return this.#area.focus();
    const args = { kind: { rules }, text: this.text, index: 0 };
    const { game, error } = await ask("puzzle.read", args, { signal });
    if (error) throw new EngineError(error);
    if (game) await (await loadWays(signal)).openPuzzle(game, "play", signal);
  }

  /** Opens the editor on this puzzle, or on a blank grid if there is none to be read. @type {(rules: string, signal: AbortSignal) => Promise<void>} */
  async #edit(rules, signal) {
    const args = { kind: { rules }, text: this.text, index: 0 };
    const { game } = await ask("puzzle.read", args, { signal });
    await (await loadWays(signal)).openEditor(args.kind, game?.board, signal);
  }
}
