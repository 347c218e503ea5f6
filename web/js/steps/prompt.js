// The line that asks for an exercise's next step, and the way to put down what has been picked.

import { button } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";

/** @import { BenchSetting } from "./board.js" */

export class Prompt {
  #write;
  #words = h("p", {});
  #putDown;

  /**
   * @param {BenchSetting} setting
   * @param {() => void} putDown Escape does it too.
   */
  constructor({ write = (text) => [text], signal }, putDown) {
    this.#write = write;
    this.#putDown = button("Put down", putDown, { once: true });
    this.element = h("div", { class: "pr-prompt" }, this.#words, this.#putDown);
    const onKey = (/** @type {KeyboardEvent} */ { key }) => {
      const isInSight = this.#putDown.getClientRects().length > 0;
      if (key === "Escape" && isInSight && !document.querySelector("dialog")) putDown();
    };
    window.addEventListener("keydown", onKey, { signal });
  }

  /** @type {(text: string, isPicked: boolean) => void} */
  show(text, isPicked) {
    fill(this.#words, this.#write(text));
    this.#putDown.hidden = !isPicked;
  }
}
