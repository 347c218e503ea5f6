// Writing the boxes for some rules, one rule after another. A step is a box, as in "1 -2".

import { fill, h } from "../../shell/dom.js";
import { ask, EngineError } from "../../shell/engine.js";
import { clauseView } from "../../steps/board.js";
import { Builder } from "../../steps/builder.js";
import { richText } from "../board/glyph.js";
import { openBoard } from "../open.js";
import { spoken } from "./words.js";

/** @import { TokenLevel } from "../../api.js" */
/** @import { TaskHost, Work } from "./screen.js" */

export class WriteWork {
  #level;
  #rules;
  #host;
  #view;
  #builder;
  #rule = h("div", { class: "tk-rule", "aria-live": "polite" });

  /**
   * @param {TokenLevel} level
   * @param {string[]} rules
   * @param {TaskHost} host
   */
  constructor(level, rules, host) {
    this.#level = level;
    this.#rules = rules;
    this.#host = host;
    this.#view = clauseView({
      board: { ...level.board, boxes: [] },
      look: "tokens",
      signal: host.signal,
    });
    this.#builder = new Builder(level.board, "Add box", (tokens) =>
      tokens.length > 0
        ? host.attempt(tokens.join(" "))
        : host.say({ text: "First tap the tokens that the box should hold.", tone: "hint" }),
    );
    const bench = h("div", { class: "tk-bench" }, this.#rule, this.#builder.element);
    this.element = h("div", { class: "tk-stage tk-writing" }, this.#view.element, bench);
  }

  /** @type {Work["judge"]} */
  async judge(tries) {
    const { id, board } = this.#level;
    const { signal } = this.#host;
    const steps = tries.map(String);
    const boxes = steps.map((step) => step.split(" ").map(Number));
    const reply = await ask("tokens.write", { level: id, boxes }, { signal }).catch((error) => {
      if (error instanceof EngineError && error.kind === "invalid") return error;
      throw error;
    });
    if (reply instanceof Error) return { wrong: reply.message };
    const { done, counterexample, missing } = reply;
    if (counterexample) {
      const allowed = `The rule allows keeping ${spoken(counterexample)}`;
      return { wrong: `*That forbids too much.* ${allowed}, which would empty your box.` };
    }
    const draw = () => {
      const number = Math.min(done.length + 1, this.#rules.length);
      const count = h("p", { class: "tk-eyebrow" }, `Rule ${number} of ${this.#rules.length}`);
      fill(this.#rule, count, h("p", {}, richText(board, this.#rules[number - 1])));
      this.#view.setExtraBoxes(boxes);
      this.#view.reveal(boxes.length - 1);
      this.#builder.offerAll();
    };
    if (!missing) {
      const game = { board: { colors: board.colors, boxes }, moves: [] };
      const run = () => openBoard({ ...game, rules: "classic" }, signal);
      const offer = { label: "Play your board", run };
      return { steps, text: "Every rule is written.", draw, isDone: true, offer };
    }
    const breach = `Keeping ${spoken(missing.map((token) => -token))}`;
    const hint = {
      text: `${breach} would break the rule. Which box would be empty just then?`,
      step: missing.join(" "),
    };
    if (boxes.length === 0)
      return { steps, text: "Tap tokens to fill a box, and add it.", draw, hint };
    const text =
      done.at(-1) === boxes.length
        ? `*Rule ${done.length} is written.* Now the next one.`
        : "*That box is right,* but the rule can still be broken with no box empty. Add another.";
    return { steps, text, draw, hint };
  }
}
