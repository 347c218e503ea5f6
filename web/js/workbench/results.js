// What follows from a text: its verdict, one view of it at a time, and the ways onward.

import { AuditPanel } from "../audit/panel.js";
import { button, field, segmented, select, setAvailable } from "../shell/controls.js";
import { counted, fill, h, withCode } from "../shell/dom.js";
import { ask, EngineError, newestOnly } from "../shell/engine.js";
import { download } from "../shell/files.js";
import { sentenceOf } from "../shell/notify.js";
import { openBoard, watchSolver } from "../tokens/open.js";
import { send } from "./send.js";
import { boardView, clauseList } from "./views/clauses.js";
import { stepList } from "./views/steps.js";
import { truthTable } from "./views/table.js";
import { Verdict } from "./views/verdict.js";

/** @import { LogicCnf, LogicMethod, LogicSource, LogicText, TokenGame, TokenRules } from "../api.js" */

/**
 * @typedef {object} Context
 * @property {() => LogicText} input The text as it stands now.
 * @property {(source: LogicSource | null) => void} light
 * @property {() => void} onChange A setting has changed, or the text is put to a use.
 * @property {Place} place
 * @property {AbortSignal} signal
 *
 * @typedef {object} Place Where the text is kept, and how it is looked at.
 * @property {() => string} id Its draft's.
 * @property {string | null} view
 * @property {(view: ViewName) => void} onView
 *
 * @typedef {"tokens" | "cnf" | "steps" | "table" | "audit"} ViewName
 */

/** @type {[ViewName, string][]} */
const VIEWS = [
  ["tokens", "Tokens"],
  ["cnf", "CNF"],
  ["steps", "Steps"],
  ["table", "Truth table"],
  ["audit", "Audit"],
];

/** @type {[LogicMethod | "", string][]} */
const METHODS = [
  ["", "Automatic"],
  ["distribute", "Distribution"],
  ["tseitin", "Tseitin"],
  ["polarity", "Polarity"],
];

/** @type {[TokenRules, string][]} */
const RULES = [
  ["classic", "Classic"],
  ["one-token", "One-token"],
];

export class Results {
  #settings;
  #context;
  #nextSignal;
  #verdict;
  #method;
  #audit;
  /** @type {ViewName} */
  #view;
  #size = h("p", { class: "muted wb-size" });
  #isSequent = false;
  #negated = h(
    "p",
    { class: "muted", hidden: true },
    "These are the premises and the negated conclusion. They can all hold only in a counter-model.",
  );
  #body = h("div", { class: "wb-body" });
  /** Ends when the body's content is replaced. */
  #shown = new AbortController();
  #needBoard;

  /**
   * @param {{ rules: TokenRules, method?: LogicMethod }} settings Changed in place.
   * @param {Context} context
   */
  constructor(settings, context) {
    this.#settings = settings;
    this.#context = context;
    this.#nextSignal = newestOnly(context.signal);
    this.#verdict = new Verdict(context.light);
    this.#view = VIEWS.find(([name]) => name === context.place.view)?.[0] ?? "tokens";
    this.#audit = new AuditPanel(
      {
        models: "the models of this text",
        audit: (subject, options) => ask("logic.audit", { ...context.input(), subject }, options),
        id: () => `logic-${context.place.id()}`,
        onEdit: context.onChange,
      },
      context.signal,
    );
    const views = segmented("View", VIEWS, this.#view, (view) => {
      this.#view = view;
      context.place.onView(view);
      return this.#showView();
    });
    const methods = select(METHODS, settings.method ?? "", (method) => {
      settings.method = method || undefined;
      context.onChange();
      return this.#showView();
    });
    this.#method = field("CNF by", methods);
    const rules = segmented("Rules", RULES, settings.rules, (chosen) => {
      settings.rules = chosen;
      context.onChange();
    });
    const { signal } = context;
    const [play, watch, picture] = [
      button("Play", this.#withGame(openBoard), { icon: "play", kind: "primary", once: true }),
      button("Watch", this.#withGame(watchSolver), { icon: "eye", once: true }),
      button(
        "SVG",
        this.#withGame(async (game) =>
          download("board.svg", await ask("tokens.export", { game, to: "svg" }, { signal })),
        ),
        { icon: "download", kind: "quiet" },
      ),
    ];
    // The text itself serves every kind of exercise, unless more than it decides the clauses.
    const sendText = () => {
      context.onChange();
      return send("practice", { text: context.input().text }, signal);
    };
    const sendBoard = this.#withGame(({ board }) => send("practice", { board }, signal));
    const toPractice = () => (settings.method || context.input().puzzle ? sendBoard() : sendText());
    const practise = button("Practise", toPractice, { icon: "check", once: true });
    const saveDimacs = async () =>
      download(
        "board.cnf",
        await ask("logic.export", { ...this.#args(), to: "dimacs" }, { signal }),
      );
    const dimacs = button("DIMACS", saveDimacs, { icon: "download", kind: "quiet" });
    this.#needBoard = [play, watch, picture];
    const card = h(
      "section",
      { class: "card wb-views", "aria-label": "Views" },
      views,
      h("div", { class: "wb-bar" }, this.#size, this.#method),
      this.#negated,
      this.#body,
      h(
        "div",
        { class: "wb-actions" },
        play,
        watch,
        practise,
        rules,
        h("div", {}, dimacs, picture),
      ),
    );
    this.element = h("div", { class: "wb-results", inert: true }, this.#verdict.element, card);
    signal.addEventListener("abort", () => this.#shown.abort());
  }

  /**
   * @param {AbortSignal} signal Aborted when the text has changed again.
   * @param {boolean} isSequent
   */
  show(signal, isSequent) {
    this.#isSequent = isSequent;
    this.element.inert = false;
    void this.#showView();
    void this.#verdict.show(this.#context.input(), signal);
  }

  /** Greys out what is shown, which belongs to an earlier text. */
  pause() {
    this.#nextSignal();
    this.element.inert = true;
    for (const control of this.#needBoard) setAvailable(control, false);
  }

  #args() {
    return { ...this.#context.input(), method: this.#settings.method };
  }

  /** @param {(game: TokenGame, signal: AbortSignal) => Promise<void>} use */
  #withGame(use) {
    return async () => {
      const { board, refusal } = await ask("logic.cnf", this.#args(), this.#context);
      if (!board) throw new Error(refusal ?? "");
      this.#context.onChange();
      await use({ board, rules: this.#settings.rules, moves: [] }, this.#context.signal);
    };
  }

  async #showView() {
    const [signal, view] = [this.#nextSignal(), this.#view];
    const isOfClauses = view !== "table" && view !== "audit";
    this.#method.hidden = !isOfClauses;
    this.#negated.hidden = !(isOfClauses && this.#isSequent);
    const cnf = await orRefusal(ask("logic.cnf", this.#args(), { signal }));
    const isPlayable = !(cnf instanceof EngineError) && cnf.board !== null;
    for (const control of this.#needBoard) setAvailable(control, isPlayable);
    const shown = new AbortController();
    const content = await orRefusal(this.#draw(view, cnf, signal, shown.signal));
    this.#context.light(null);
    this.#shown.abort();
    this.#shown = shown;
    fill(this.#size, isOfClauses && !(cnf instanceof EngineError) && sizeOf(cnf, view));
    const isRefused = content instanceof EngineError;
    fill(
      this.#body,
      isRefused ? h("p", { class: "notice" }, withCode(sentenceOf(content))) : content,
    );
  }

  /**
   * @param {ViewName} view
   * @param {LogicCnf | EngineError} cnf
   * @param {AbortSignal} signal
   * @param {AbortSignal} lifetime
   * @returns {Promise<HTMLElement[]>}
   */
  async #draw(view, cnf, signal, lifetime) {
    const [args, { light }] = [this.#args(), this.#context];
    if (view === "audit") {
      void this.#audit.refresh();
      return [this.#audit.element];
    }
    if (view === "table") return truthTable(await ask("logic.table", args, { signal }));
    if (view === "steps") return stepList(await ask("logic.steps", args, { signal }), light);
    if (cnf instanceof EngineError) throw cnf;
    if (view === "tokens") return boardView(cnf, light, lifetime);
    return clauseList(cnf, light, (to) => ask("logic.export", { ...args, to }, this.#context));
  }
}

/**
 * @template T
 * @param {Promise<T>} reply
 * @returns {Promise<T | EngineError>}
 */
function orRefusal(reply) {
  return reply.catch((error) => (error instanceof EngineError ? error : Promise.reject(error)));
}

/**
 * @param {LogicCnf} cnf
 * @param {ViewName} view
 */
function sizeOf({ total, names, atoms }, view) {
  const helpers = names.length - atoms;
  const size =
    view === "tokens"
      ? `${counted(total, "box", "boxes")}, ${counted(names.length, "colour")}`
      : `${counted(total, "clause")}, ${counted(names.length, "variable")}`;
  return helpers > 0 ? `${size}, with ${counted(helpers, "helper")}` : size;
}
