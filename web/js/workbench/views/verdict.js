// Whether a text can hold: its models one by one, or the rules that clash.

import { button, setAvailable } from "../../shell/controls.js";
import { counted, fill, h, withCode } from "../../shell/dom.js";
import { ask, EngineError } from "../../shell/engine.js";
import { sentenceOf } from "../../shell/notify.js";
import { pointable } from "../pointing.js";
import { picturesOf } from "./pictures.js";

/** @import { LogicAnswer, LogicText } from "../../api.js" */

/** The most that a server grants. */
const LONGEST_SEARCH = 10;

export class Verdict {
  #light;
  #heading = h("h2");
  #summary = h("p");
  #pager = h("div", { class: "wb-pager" });
  #body = h("div", { class: "wb-model" });

  /** @param {import("../results.js").Context["light"]} light */
  constructor(light) {
    this.#light = light;
    const words = h("div", { "aria-live": "polite" }, this.#heading, this.#summary);
    this.element = h(
      "section",
      { class: "card wb-verdict", "aria-label": "Verdict" },
      h("header", {}, words, this.#pager),
      this.#body,
    );
    this.#say("", "No verdict yet", "");
  }

  /**
   * @param {LogicText} input
   * @param {AbortSignal} signal
   * @param {number} [seconds]
   * @returns {Promise<void>}
   */
  async show(input, signal, seconds) {
    this.element.ariaBusy = "true";
    try {
      const answer = await ask("logic.solve", input, { signal, seconds });
      if (answer.models.length === 0) return this.#showConflict(answer, input.text);
      this.#showModels(answer);
      if (!answer.isComplete) await this.#count(input, signal);
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      const isSlow = error.kind === "out-of-time";
      this.#say("warn", "Not decided", isSlow ? "The solver ran out of time." : sentenceOf(error));
      const retry = () => this.show(input, signal, LONGEST_SEARCH);
      const label = `Try for ${LONGEST_SEARCH} seconds`;
      if (isSlow && !seconds) fill(this.#pager, button(label, retry, { once: true }));
    }
  }

  /** @type {(tone: string, heading: string, summary: string) => void} */
  #say(tone, heading, summary) {
    this.element.ariaBusy = null;
    this.element.dataset.tone = tone;
    this.#heading.textContent = heading;
    fill(this.#summary, withCode(summary));
    fill(this.#pager);
    fill(this.#body);
  }

  /** @param {LogicAnswer} answer */
  #showModels({ atoms, models, isComplete, isValid }) {
    const count = counted(models.length, "model");
    if (isValid) return this.#say("good", "Valid", "It is true under every assignment.");
    this.#say("good", "Satisfiable", isComplete ? `Exactly ${count}` : `At least ${count}`);
    const draw = picturesOf(atoms);
    const label = h("span", { "aria-live": "polite" });
    let at = 0;
    /** @param {number} step */
    const turn = (step) => {
      at = Math.max(0, Math.min(at + step, models.length - 1));
      label.textContent = `Model ${at + 1}`;
      setAvailable(previous, at > 0);
      setAvailable(next, at < models.length - 1);
      fill(this.#body, draw(new Set(models[at])));
    };
    const previous = button("Previous model", () => turn(-1), { icon: "back", iconOnly: true });
    const next = button("Next model", () => turn(1), { icon: "forward", iconOnly: true });
    if (models.length > 1) fill(this.#pager, previous, label, next);
    turn(0);
  }

  /**
   * A count that takes too long leaves the lower bound standing.
   * @param {LogicText} input
   * @param {AbortSignal} signal
   */
  async #count(input, signal) {
    if (this.#pager.childElementCount === 0) return;
    try {
      const count = BigInt(await ask("logic.count", input, { signal }));
      this.#summary.textContent = `Exactly ${count.toLocaleString("en")} models`;
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
    }
  }

  /**
   * @param {LogicAnswer} answer
   * @param {string} text
   */
  #showConflict({ conflict }, text) {
    const summary = !conflict?.length
      ? "It has no model."
      : conflict.length === 1
        ? "This cannot hold, even alone:"
        : `These ${conflict.length} cannot all hold, though without any one of them the rest can:`;
    this.#say("bad", "Unsatisfiable", summary);
    if (!conflict?.length) return;
    const items = conflict.map(({ rule, start, end }) =>
      h("li", {}, rule ?? h("code", {}, text.slice(start, end))),
    );
    const list = h("ul", { class: "wb-conflict", "aria-label": "Rules that clash" }, items);
    pointable(list, "li", (at) => this.#light(at === null ? null : conflict[at]));
    fill(this.#body, list);
  }
}
