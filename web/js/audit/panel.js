// Takes a student's CNF, and shows whether it has exactly the models of what is on the screen.

import { button, field, toggle } from "../shell/controls.js";
import { counted, fill, h, withCode } from "../shell/dom.js";
import { EngineError, newestOnly } from "../shell/engine.js";
import { acceptDrops, download, pickFile, readText } from "../shell/files.js";
import { isCancellation, sentenceOf } from "../shell/notify.js";
import { BLANK, isKeepable, submissions } from "./saves.js";

/** @import { AuditReport, AuditSubject } from "../api.js" */

/**
 * @typedef {(subject: AuditSubject, options: { signal: AbortSignal, seconds: number }) => Promise<AuditReport>} Audit
 * @typedef {(values: number[], cellsAtFault: number[], shown: AbortSignal) => HTMLElement} DrawGrid
 *
 * @typedef {object} Reference What a CNF is compared with.
 * @property {string} models What the CNF should have, such as "this puzzle’s solutions".
 * @property {Audit} audit
 * @property {() => string} id Under this, what is typed is saved. It may change with the first edit.
 * @property {() => void} [onEdit]
 * @property {DrawGrid} [drawGrid]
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
  #reference;
  #nextSignal;
  #timer = 0;
  /** A file is not put in the field: it may have thousands of lines. @type {string | undefined} */
  #fileText;
  #fileName = h("span", { class: "muted au-file" });
  #typed = h("textarea", { rows: 3, wrap: "off", placeholder: "p cnf 3 2\n1 -2 0", ...PLAIN });
  #offset = h("input", { type: "number", min: 0, step: 1, inputmode: "numeric" });
  #map = h("textarea", { rows: 2, wrap: "off", ...PLAIN });
  #without = h("input", { type: "text", ...PLAIN });
  #negated;
  #numbering = h("section", { class: "au-numbering", "aria-label": "Numbering" });
  #report = h("div", {
    class: "au-report",
    role: "region",
    "aria-label": "Audit report",
    "aria-live": "polite",
  });

  /**
   * @param {Reference} reference
   * @param {AbortSignal} signal
   */
  constructor(reference, signal) {
    this.#reference = reference;
    this.#nextSignal = newestOnly(signal);
    const saved = submissions.get(reference.id()) ?? BLANK;
    if (saved.file) this.#fileText = saved.cnf;
    else this.#typed.value = saved.cnf;
    fill(this.#fileName, saved.file);
    this.#offset.value = saved.offset;
    this.#map.value = saved.map;
    this.#without.value = saved.without;
    this.#negated = saved.negated;
    const choose = async () => this.#open(await pickFile());
    const negated = toggle(
      "A true variable means false, or white (--true-means)",
      saved.negated,
      (checked) => {
        this.#negated = checked;
        this.#keep();
        return this.refresh();
      },
    );
    const options = h(
      "details",
      { open: Boolean(saved.offset || saved.map || saved.without || saved.negated) },
      h("summary", {}, "Variables and rules"),
      h(
        "div",
        { class: "au-options" },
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
        `Drop a CNF here to learn whether it has exactly ${reference.models}. It may have helper variables.`,
      ),
      this.#numbering,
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
        this.#keep();
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => this.refresh(), PAUSE_MS);
      });
    }
    acceptDrops(this.element, (file) => this.#open(file));
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** Waits until the panel is about to be seen: the static site must fetch the audits first. */
  refreshOnSight() {
    const watch = (/** @type {IntersectionObserverEntry[]} */ entries) => {
      if (!entries.some((it) => it.isIntersecting)) return;
      observer.disconnect();
      void this.refresh();
    };
    const observer = new IntersectionObserver(watch, { rootMargin: "200px" });
    observer.observe(this.element);
  }

  /** Audits anew, as when the reference has changed. */
  async refresh() {
    clearTimeout(this.#timer);
    const signal = this.#nextSignal();
    const cnf = this.#fileText ?? (this.#typed.value.trim() ? this.#typed.value : undefined);
    if (!this.#offset.validity.valid) {
      return void fill(
        this.#report,
        notice("warn", "the offset must be a whole number, 0 or more"),
      );
    }
    fill(this.#report, cnf !== undefined && h("p", { class: "muted" }, "Auditing…"));
    const subject = {
      offset: this.#offset.value ? Math.min(this.#offset.valueAsNumber, 2 ** 31) : undefined,
      map: this.#map.value.trim() ? this.#map.value : undefined,
      negated: this.#negated,
      without: this.#without.value.split(/[\s,]+/).filter(Boolean),
    };
    try {
      const [{ audit }, options] = [this.#reference, { signal, seconds: SECONDS }];
      // The numbering comes by itself, so that it stands beside a CNF that cannot be read.
      this.#showNumbering(await audit(subject, options));
      if (cnf !== undefined) this.#show(await audit({ ...subject, cnf }, options), signal);
    } catch (error) {
      if (isCancellation(error)) return;
      if (!(error instanceof EngineError)) throw error;
      const slow = `this was not decided in ${SECONDS} seconds: the command \`tokensat\` has no such limit`;
      fill(this.#report, notice("warn", error.kind === "out-of-time" ? slow : error));
    }
  }

  #keep() {
    this.#reference.onEdit?.();
    const submission = {
      cnf: this.#fileText ?? this.#typed.value,
      file: this.#fileName.textContent ?? "",
      offset: this.#offset.value,
      map: this.#map.value,
      without: this.#without.value,
      negated: this.#negated,
    };
    const kept = isKeepable(submission)
      ? submission
      : { ...submission, cnf: "", file: "", map: "" };
    submissions.put(this.#reference.id(), kept);
  }

  /** @param {AuditReport} report */
  #showNumbering({ numbering, atoms }) {
    const items = numbering.map(([variable, meaning]) =>
      h("li", {}, h("b", {}, variable), " ", meaning),
    );
    const rest = atoms - items.length;
    fill(
      this.#numbering,
      h("p", { class: "muted" }, "Unless the CNF names its variables, they mean:"),
      h(
        "ul",
        { tabindex: 0, "aria-label": "Variables" },
        items,
        rest > 0 && h("li", {}, `and ${counted(rest, "more", "more")}`),
      ),
    );
  }

  /** @param {File | undefined} file */
  async #open(file) {
    if (!file) return;
    this.#fileText = await readText(file);
    this.#typed.value = "";
    fill(this.#fileName, file.name);
    this.#keep();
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
        (values && this.#reference.drawGrid?.(values, cells, shown)) ||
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
