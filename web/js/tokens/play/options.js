// The switches of the play screen, and the win check. Saves and logs call that the light.

import { h } from "../../shell/dom.js";
import { ask, newestOnly } from "../../shell/engine.js";
import { announce } from "../../shell/notify.js";
import { orUnknown } from "./helper.js";

/** @import { TokenGame } from "../../api.js" */

/** @type {(label: string, isOn: boolean, onclick: () => unknown) => HTMLButtonElement} */
export function chip(label, isOn, onclick) {
  return h("button", { type: "button", class: "tk-chip", "aria-pressed": isOn, onclick }, label);
}

/** @type {(label: string, isOn: boolean, onchange: (isOn: boolean) => unknown) => HTMLElement} */
export function aidChip(label, isOn, onchange) {
  const element = chip(label, isOn, () => {
    element.ariaPressed = String(element.ariaPressed !== "true");
    return onchange(element.ariaPressed === "true");
  });
  return element;
}

const LIGHT_WORDS = {
  yes: "Can win",
  no: "Lost",
  never: "No win",
  unknown: "Unknown",
  thinking: "Thinking",
};

/** The win check, which says whether the position can still be won. Its chip is also its lamp. */
export class Light {
  #nextSignal;
  #said = "";

  /**
   * @param {boolean} isOn
   * @param {(isOn: boolean) => unknown} onchange
   * @param {AbortSignal} signal
   */
  constructor(isOn, onchange, signal) {
    this.element = aidChip("Win check", isOn, onchange);
    this.element.classList.add("tk-light");
    this.#nextSignal = newestOnly(signal);
  }

  /** @param {TokenGame | undefined} game None while the light is off. */
  async update(game) {
    const signal = this.#nextSignal();
    if (!game) return this.#show(undefined);
    // An old answer must not stand for long, but most new ones come too fast to be worth a flicker.
    const slow = setTimeout(() => signal.aborted || this.#show("thinking"), 120);
    const search = orUnknown(ask("tokens.last-winnable", game, { signal }));
    const moves = await search.finally(() => clearTimeout(slow));
    // Nothing is lost on a board that could never be won: there the proof is the win.
    const known = moves === null ? "never" : moves === game.moves.length ? "yes" : "no";
    const state = moves === undefined ? "unknown" : known;
    this.#show(state);
    const [words] = document.querySelectorAll("#announcer p");
    if (state !== this.#said)
      announce(`${words?.textContent ?? ""} Win check: ${LIGHT_WORDS[state]}.`);
    this.#said = state;
  }

  /** @param {keyof typeof LIGHT_WORDS | undefined} state */
  #show(state) {
    this.element.dataset.light = state ?? "off";
    this.element.textContent = state ? LIGHT_WORDS[state] : "Win check";
    this.element.ariaLabel = state ? `Win check: ${LIGHT_WORDS[state]}` : null;
  }
}
