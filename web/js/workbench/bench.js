// The workbench: a text on one side, and all that follows from it on the other.

import { button } from "../shell/controls.js";
import { counted, fill, h, withCode } from "../shell/dom.js";
import { ask, EngineError, newestOnly } from "../shell/engine.js";
import { acceptDrops, copy, readText } from "../shell/files.js";
import { sentenceOf } from "../shell/notify.js";
import { linkTo } from "../shell/router.js";
import { isKeepable } from "./drafts.js";
import { complaint, Peek } from "./editor/excerpt.js";
import { SourceField } from "./editor/field.js";
import { symbolKeys } from "./editor/symbols.js";
import { openHelp } from "./help.js";
import { openLibrary } from "./library.js";
import { openWorkbench } from "./open.js";
import { pointable } from "./pointing.js";
import { PuzzleCard } from "./puzzle.js";
import { Results } from "./results.js";

/** @import { LogicReading, LogicSource } from "../api.js" */
/** @import { Draft } from "./drafts.js" */

const PAUSE_MS = 150;

export class Bench {
  #settings;
  #keep;
  #place;
  #signal;
  #nextSignal;
  #timer = 0;
  #field;
  #puzzle;
  #results;
  #peek = new Peek();
  #status = h("div", { id: "wb-status", class: "wb-status", role: "status" });
  #reading = h("section", { class: "wb-reading", "aria-label": "How it was read" });

  /**
   * @param {Draft} draft
   * @param {(draft: Draft) => void} keep Is told of every change.
   * @param {import("./results.js").Place} place
   * @param {AbortSignal} signal
   */
  constructor({ text, puzzle, rules, method }, keep, place, signal) {
    this.#place = place;
    this.#settings = { rules, method };
    this.#keep = keep;
    this.#signal = signal;
    this.#nextSignal = newestOnly(signal);
    const edited = () => this.#edited();
    this.#field = new SourceField(text, this.#status.id, edited);
    const rulesInUse = () => {
      keep(this.#draft());
      return this.#field.text;
    };
    this.#puzzle = new PuzzleCard(puzzle ?? "", rulesInUse, edited, signal);
    this.#results = new Results(this.#settings, {
      input: () => this.#input(),
      light: this.#light,
      onChange: () => keep(this.#draft()),
      place,
      signal,
    });
    const writing = h(
      "div",
      { class: "wb-writing" },
      h("div", { class: "wb-editor" }, this.#field.element, symbolKeys(this.#field)),
      this.#status,
      this.#puzzle.element,
      this.#reading,
    );
    const parts = [this.#makeHeader(), writing, this.#results.element, this.#peek.element];
    this.element = h("div", { class: "wb" }, parts);
    acceptDrops(this.element, (file) => this.#openFile(file));
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** Reads the text anew. The results follow in their own time. */
  async refresh() {
    clearTimeout(this.#timer);
    const [input, signal] = [this.#input(), this.#nextSignal()];
    if (!input.text.trim()) {
      this.#puzzle.show(null);
      return this.#fail(h("p", { class: "muted" }, "Type a formula, or open an example."));
    }
    try {
      this.#show(await ask("logic.read", input, { signal }), signal);
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      const place = this.#field.placeOf(error);
      this.#fail(complaint(input.text, error, place, () => place && this.#field.select(place)));
      this.#field.setInvalid(true, place);
    }
  }

  focus() {
    this.#field.select({ start: 0, end: 0 });
  }

  #makeHeader() {
    const open = () => openLibrary((file) => this.#openFile(file), this.#signal);
    return h(
      "header",
      { class: "wb-header" },
      h("h1", {}, "Logic workbench"),
      button("Examples and files", open, { icon: "grid" }),
      button("New", () => openWorkbench({ text: "" }), { icon: "plus", iconOnly: true }),
      button("Share", () => this.#share(), { icon: "link", iconOnly: true }),
      button("What can I write?", openHelp, { icon: "help", iconOnly: true }),
    );
  }

  #input() {
    return { text: this.#field.text, puzzle: this.#puzzle.text || undefined };
  }

  /** @returns {Draft} */
  #draft() {
    return { ...this.#input(), ...this.#settings };
  }

  #edited() {
    this.#keep(this.#draft());
    this.#light(null);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.refresh(), PAUSE_MS);
  }

  /**
   * @param {LogicReading} reading
   * @param {AbortSignal} signal
   */
  #show({ statements, omitted, notes, warnings, puzzle, isSequent }, signal) {
    if (!isKeepable(this.#draft())) {
      warnings.push("This text is too long to be saved here: keep its file.");
    }
    /** @type {(tone: string) => (text: string) => HTMLElement} */
    const notice = (tone) => (text) =>
      h("p", { class: `notice ${tone}` }, withCode(sentenceOf(text)));
    fill(this.#status, warnings.map(notice("warn")), notes.map(notice("")));
    this.#field.setInvalid(false);
    this.#puzzle.show(puzzle);

    const lines = statements.map(({ text }) => h("li", {}, text));
    const list = h("ol", { class: "wb-list", "aria-label": "Statements" }, lines);
    pointable(list, "li", (at) => this.#light(at === null ? null : statements[at].source));
    const rest =
      omitted > 0 && h("p", { class: "muted" }, `And ${counted(omitted, "more", "more")}.`);
    fill(this.#reading, h("h2", {}, "Read as"), list, rest);
    this.#reading.hidden = lines.length === 0;
    this.#reading.inert = false;
    if (puzzle?.problem) this.#results.pause();
    else this.#results.show(signal, isSequent);
  }

  /** @param {HTMLElement} message */
  #fail(message) {
    fill(this.#status, message);
    this.#field.setInvalid(false);
    this.#reading.inert = true;
    this.#results.pause();
  }

  #light = (/** @type {LogicSource | null} */ source) => {
    this.#field.light(source);
    this.#peek.show(this.#field.text, source);
  };

  async #share() {
    const payload = await ask("logic.link", this.#draft(), { signal: this.#signal });
    await copy(linkTo(`#/logic/link/${payload}`), "Link");
  }

  /** @param {File} file */
  async #openFile(file) {
    const content = { text: await readText(file), rules: this.#settings.rules };
    if (isKeepable(content)) return openWorkbench(content);
    // It cannot be a draft, so it is shown with no address of its own.
    const bench = new Bench(
      content,
      (draft) => isKeepable(draft) && openWorkbench(draft),
      this.#place,
      this.#signal,
    );
    clearTimeout(this.#timer);
    this.#nextSignal();
    this.element.replaceWith(bench.element);
    await bench.refresh();
  }
}
