// The help that needs a search: hints in stages, and the minimal set.

import { ask, EngineError, newestOnly } from "../../shell/engine.js";
import { listed } from "./narration.js";

/** @import { TokenHint } from "../../api.js" */
/** @import { Highlights } from "../board/model.js" */
/** @import { Coach } from "./coach.js" */
/** @import { Session } from "./session.js" */
/** @import { Stage } from "./stage.js" */

/**
 * The reply to a search, or `undefined` if it ran out of time.
 * @template T
 * @param {Promise<T>} search
 */
export function orUnknown(search) {
  return search.catch((error) => {
    if (error instanceof EngineError && error.kind !== "invalid") return undefined;
    throw error;
  });
}

export class Helper {
  /** The token that the lesson says to keep first. @type {number | undefined} */
  opening;
  /** Told of help that the player gets. @type {(help: "hints" | "minimalSets") => void} */
  onHelp = () => {};

  #session;
  #stage;
  #coach;
  #nextSignal;
  /** The hint for this position, and how many stages of it are shown. */
  #shown = /** @type {{ hint: TokenHint, stage: number } | undefined} */ (undefined);
  /** The minimal set, while it is shown. It holds in every position. @type {Highlights} */
  #minimalSet = {};

  /**
   * @param {Session} session
   * @param {Stage} stage
   * @param {Coach} coach
   * @param {AbortSignal} signal
   */
  constructor(session, stage, coach, signal) {
    this.#session = session;
    this.#stage = stage;
    this.#coach = coach;
    this.#nextSignal = newestOnly(signal);
  }

  get showsMinimalSet() {
    return this.#minimalSet.boxes !== undefined;
  }

  /** Drops the hint, as after a move. */
  reset() {
    this.#nextSignal();
    this.#shown = undefined;
    this.#stage.highlight(this.#minimalSet);
  }

  /** Whether a hint has just named this move. @param {string} move */
  hasGivenAway(move) {
    const advice = this.#shown?.stage === 3 ? this.#shown.hint.advice : undefined;
    return advice?.type === "play" && advice.move === move;
  }

  /** Shows the next stage of the hint; after the last, carries it out. */
  async hint() {
    await this.#session.settled();
    if (this.#session.isOver) return;
    if (this.#shown?.stage === 3) return this.#follow(this.#shown.hint);
    const hint = this.#shown?.hint ?? (await this.#search("tokens.hint"));
    if (!hint) return this.#admitIgnorance("No hint");
    const stage = (this.#shown?.stage ?? 0) + 1;
    this.#shown = { hint, stage };
    this.#session.recorder.add({ type: "hint", stage }, false);
    this.onHelp("hints");
    this.#stage.highlight(highlightsOf(hint, stage));
    const label = ["Why?", "Show the move", "Do it"][stage - 1];
    this.#coach.say({
      text: hint.stages[stage - 1],
      tone: "hint",
      offers: [{ label, run: () => this.hint(), primary: true }],
    });
  }

  /** Leaves a dead end for the latest position that can be won, however far back that is. */
  async takeBack() {
    const session = this.#session;
    const { position, game } = session;
    const moves = await this.#search("tokens.last-winnable");
    if (session.position !== position) return;
    if (moves === null) {
      const run = () => session.replace("classic");
      const text = "*This board cannot be won,* so no move is to blame.";
      const offers = [{ label: "Prove it by classic rules", run, primary: true }];
      return this.#coach.say({ text, tone: "hint", offers });
    }
    if (moves === undefined || moves === game.moves.length - 1) return session.undo();
    await session.goBack(moves);
    const text = `*${game.moves.length - moves} moves back.* From here the board can still be won.`;
    this.#coach.say({ text, tone: "hint" });
  }

  /** Shows or hides a minimal set. @param {() => void} dismiss Puts the usual message back. */
  async toggleMinimalSet(dismiss) {
    if (this.showsMinimalSet) {
      this.#minimalSet = {};
      this.reset();
      return dismiss();
    }
    const boxes = await this.#search("tokens.minimal-set");
    if (boxes === undefined) return this.#admitIgnorance("No minimal set");
    this.#session.recorder.used("minimal-set");
    this.onHelp("minimalSets");
    if (boxes) this.#minimalSet = { boxes: boxes.map((box) => ({ box })), dimOthers: true };
    this.reset();
    const why = boxes?.length === 1 ? "on its own" : "together. Without any one, the rest can";
    this.#coach.say({
      text: boxes
        ? `*${listed(boxes)}* cannot be won ${why}.`
        : "There is no such set: from the start, this board can be won.",
      tone: "hint",
      offers: [{ label: "OK", run: dismiss, primary: true }],
    });
  }

  /**
   * @template {"tokens.hint" | "tokens.minimal-set" | "tokens.last-winnable"} Op
   * @param {Op} op
   */
  async #search(op) {
    const signal = this.#nextSignal();
    const slow = setTimeout(() => signal.aborted || this.#coach.say({ text: "Thinking…" }), 300);
    try {
      const lesson = op === "tokens.hint" && { opening: this.opening };
      return await orUnknown(ask(op, { ...this.#session.game, ...lesson }, { signal }));
    } finally {
      clearTimeout(slow);
    }
  }

  /** @param {string} what */
  #admitIgnorance(what) {
    const text = `*${what}.* This board is too hard for the time allowed, so the game does not know.`;
    this.#coach.say({ text, tone: "hint" });
  }

  /** @param {TokenHint} hint */
  #follow({ advice }) {
    this.#shown = undefined;
    const { position } = this.#session;
    if (advice.type === "play") {
      const ifUnchanged = () => (this.#session.position === position ? advice.move : undefined);
      return this.#session.play(ifUnchanged, true);
    }
    if (advice.type === "go-back") return this.#session.goBack(advice.moves);
    return this.#session.replace("classic");
  }
}

/** @type {(hint: TokenHint, stage: number) => Highlights} */
function highlightsOf({ boxes, chain, empty, advice }, stage) {
  const marked = boxes.map((box) => ({ box, mark: box === empty && stage > 1 ? "bad" : "focus" }));
  const where = { boxes: marked, dimOthers: boxes.length > 0 };
  if (stage === 1) return where;
  if (stage === 2) {
    const note = (/** @type {number} */ at) => (chain.length > 1 ? String(at + 1) : undefined);
    const tokens = chain.map(([token, box], at) => ({ token, box, note: note(at) }));
    return { ...where, tokens };
  }
  const [, kind, number] = /^([rst])(\d+)/.exec(advice.type === "play" ? advice.move : "") ?? [];
  if (!kind) return where;
  if (kind !== "t") return { tokens: [{ token: kind === "r" ? +number : -number }] };
  return { boxes: [{ box: Number(number) - 1 }] };
}
