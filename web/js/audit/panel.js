// Takes a student's CNF, and shows whether it has exactly the models of what is on the screen.

import { button, field, toggle } from "../shell/controls.js";
import { fill, h, withCode } from "../shell/dom.js";
import { EngineError, newestOnly } from "../shell/engine.js";
import { acceptDrops, download, pickFile, readText } from "../shell/files.js";
import { isCancellation, sentenceOf } from "../shell/notify.js";

/** @import { AuditReport, AuditSubject } from "../api.js" */

/**
 * @typedef {(subject: AuditSubject, options: { signal: AbortSignal, seconds: number }) => Promise<AuditReport>} Audit
 * @typedef {(values: number[], cellsAtFault: number[], shown: AbortSignal) => HTMLElement} DrawGrid
 */

const PAUSE_MS = 300;
/** The most that a server grants. */
const SECONDS = 10;
const PLAIN = { spellcheck: "false", autocapitalize: "off" };

/** @type {(text: string) => string} */
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(tone: string, text: unknown) => HTMLElement} */
const notice = (tone, text) => h("p", { class: `notice ${tone}` }, withCode(sentenceOf(text)));

export class AuditPanel {
  #audit;
  #drawGrid;
  #nextSignal;
  #timer = 0;
  /** A file is not put in the field: it may have thousands of lines. @type {string | undefined} */
  #fileText;
  #fileName = h("span", { class: "muted au-file" });
  #typed = h("textarea", { rows: 3, wrap: "off", placeholder: "p cnf 3 2\n1 -2 0", ...PLAIN });
  #offset = h("input", { type: "number", min: 0, step: 1, inputmode: "numeric" });
  #map = h("textarea", { rows: 2, wrap: "off", ...PLAIN });
  #without = h("input", { type: "text", ...PLAIN });
  #negated = false;
  #report = h("div", {
    class: "au-report",
    role: "region",
    "aria-label": "Audit report",
    "aria-live": "polite",
  });

  /**
   * @param {string} models What the CNF should have, such as "this puzzle’s solutions".
   * @param {Audit} audit
   * @param {AbortSignal} signal
   * @param {DrawGrid} [drawGrid]
   */
  constructor(models, audit, signal, drawGrid) {
    this.#audit = audit;
    this.#drawGrid = drawGrid;
    this.#nextSignal = newestOnly(signal);
    const choose = async () => this.#open(await pickFile());
    const negated = toggle(
      "A true variable means false, or white (--true-means)",
      false,
      (checked) => {
        this.#negated = checked;
        return this.refresh();
      },
    );
    const options = h(
      "details",
      {},
      h("summary", {}, "Variables and rules"),
      h(
        "div",
        { class: "au-options" },
        h(
          "p",
          { class: "muted" },
          "Unless the CNF names them, its first variables are taken in order, and a grid’s row by row.",
        ),
        negated,
        field("Variables that come before them (--offset)", this.#offset),
        field("Or each one’s variable, in order (--map)", this.#map),
        field("Rules to leave out, by number or by a word (--without)", this.#without),
      ),
    );
    this.element = h(
      "div",
      { class: "au" },
      h(
        "p",
        {},
        `Drop a CNF here to learn whether it has exactly ${models}. It may have helper variables.`,
      ),
      h(
        "div",
        { class: "row" },
        button("Choose a CNF", choose, { icon: "upload", once: true }),
        this.#fileName,
      ),
      field("Or paste it", this.#typed),
      options,
      this.#report,
    );
    this.#typed.addEventListener("input", () => {
      this.#fileText = undefined;
      fill(this.#fileName);
    });
    for (const control of [this.#typed, this.#offset, this.#map, this.#without]) {
      control.addEventListener("input", () => {
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => this.refresh(), PAUSE_MS);
      });
    }
    acceptDrops(this.element, (file) => this.#open(file));
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** Audits anew, as when the reference has changed. */
  async refresh() {
    clearTimeout(this.#timer);
    const [signal, cnf] = [this.#nextSignal(), this.#fileText ?? this.#typed.value];
    if (this.#fileText === undefined && !cnf.trim()) return void fill(this.#report);
    if (!this.#offset.validity.valid) {
      return void fill(
        this.#report,
        notice("warn", "the offset must be a whole number, 0 or more"),
      );
    }
    fill(this.#report, h("p", { class: "muted" }, "Auditing…"));
    const subject = {
      cnf,
      offset: this.#offset.value ? Math.min(this.#offset.valueAsNumber, 2 ** 31) : undefined,
      map: this.#map.value.trim() ? this.#map.value : undefined,
      negated: this.#negated,
      without: this.#without.value.split(/[\s,]+/).filter(Boolean),
    };
    try {
      this.#show(await this.#audit(subject, { signal, seconds: SECONDS }), signal);
    } catch (error) {
      if (isCancellation(error)) return;
      if (!(error instanceof EngineError)) throw error;
      const slow = `this was not decided in ${SECONDS} seconds: the command \`tokensat\` has no such limit`;
      fill(this.#report, notice("warn", error.kind === "out-of-time" ? slow : error));
    }
  }

  /** @param {File | undefined} file */
  async #open(file) {
    if (!file) return;
    this.#fileText = await readText(file);
    this.#typed.value = "";
    fill(this.#fileName, file.name);
    await this.refresh();
    this.#report.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {AuditReport} report
   * @param {AbortSignal} shown
   */
  #show({ praise, sections, notes, warnings, text }, shown) {
    const parts = sections.map(({ heading, drawing, values, cells, lead, reasons }) =>
      h(
        "div",
        { class: "au-section" },
        h("h3", { class: "notice bad" }, capitalised(heading)),
        (values && this.#drawGrid?.(values, cells, shown)) ||
          h("pre", { tabindex: 0, class: drawing.includes("\n") ? null : "au-line" }, drawing),
        lead && h("p", {}, capitalised(lead)),
        h(
          "ul",
          {},
          reasons.map((reason) => h("li", {}, capitalised(reason))),
        ),
      ),
    );
    fill(
      this.#report,
      warnings.map((warning) => notice("warn", warning)),
      praise && h("h3", { class: "notice good" }, capitalised(praise)),
      parts,
      notes.map((note) => notice("", note)),
      h(
        "div",
        {},
        button("Save the report", () => download("audit.txt", text), {
          icon: "download",
          kind: "quiet",
        }),
      ),
    );
  }
}
