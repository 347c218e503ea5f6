// The bar under the board: what the game has to say, and the buttons that answer it.

import { button } from "../../shell/controls.js";
import { fill, h, prefersStillness } from "../../shell/dom.js";
import { announce } from "../../shell/notify.js";
import { richText, spokenText } from "../board/glyph.js";

/** @import { TokenBoard } from "../../api.js" */
/** @import { IconName } from "../../shell/icons.js" */

/** @typedef {{ label: string, run: () => unknown, icon?: IconName, primary?: boolean }} Offer */

/**
 * @typedef {object} Speech
 * @property {string} text In the engine's markup.
 * @property {"plain" | "good" | "bad" | "hint" | "won"} [tone]
 * @property {string} [heading]
 * @property {HTMLElement} [badge] Stands beside the heading.
 * @property {string[]} [verdict] Plain sentences under the heading, the main one first.
 * @property {HTMLElement} [detail]
 * @property {(Offer | false | undefined)[]} [offers]
 * @property {string} [aside] Spoken first, and not shown.
 */

export class Coach {
  #card = h("section", { class: "tk-coach", "aria-label": "Game status" });
  /** It has room for the usual words, so that the board stays put. Longer ones shrink the board. */
  element = h("div", { class: "tk-coach-slot" }, this.#card);
  #board;
  #onFocusLost;
  #spoken = "";

  /**
   * @param {TokenBoard} board
   * @param {() => void} onFocusLost Called when the focused button goes, and none takes its place.
   */
  constructor(board, onFocusLost) {
    this.#board = board;
    this.#onFocusLost = onFocusLost;
  }

  /** @param {Speech} speech */
  say({ text, tone = "plain", heading, badge, verdict = [], detail, offers = [], aside = "" }) {
    const hadFocus = this.element.contains(document.activeElement);
    const buttons = offers.flatMap((offer) => {
      if (!offer) return [];
      const { label, run, icon, primary } = offer;
      return button(label, run, { icon, kind: primary ? "primary" : undefined, once: true });
    });
    const words = h("p", {}, richText(this.#board, text));
    this.#card.dataset.tone = tone;
    fill(
      this.#card,
      h(
        "div",
        { class: "tk-speech" },
        heading && h("h2", {}, heading, badge),
        verdict.length > 0 &&
          h("p", {}, h("strong", {}, verdict[0]), " ", verdict.slice(1).join(" ")),
        text && words,
        detail,
      ),
      buttons.length > 0 && h("div", { class: "tk-offers" }, buttons),
    );
    this.#spoken = spokenText(
      this.#board,
      [heading, badge?.ariaLabel, ...verdict, text].filter(Boolean).join(" "),
    );
    announce(`${spokenText(this.#board, aside)} ${this.#spoken}`.trim());
    if (hadFocus && !this.focus()) this.#onFocusLost();
  }

  /** Draws the eye to what was last said, and says it again. */
  nudge() {
    if (!prefersStillness()) this.element.animate({ translate: ["0", "-6px", "6px", "0"] }, 250);
    announce(this.#spoken);
  }

  /** Focuses the main button, and says whether there is one. */
  focus() {
    const main = this.element.querySelector(".primary");
    if (main instanceof HTMLElement) main.focus({ preventScroll: true });
    return main !== null;
  }
}
