// One formula passes between Tokens, Logic, Watch and Practice, and is not typed again.

import { button } from "../shell/controls.js";
import { openDialog } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { ask } from "../shell/engine.js";
import { navigate } from "../shell/router.js";
import { openBoard, watchSolver } from "../tokens/open.js";
import { writeCourse } from "../watch/route.js";
import { openWorkbench } from "./open.js";

/** @import { BoardData, TokenGame } from "../api.js" */
/** @import { IconName } from "../shell/icons.js" */
/** @import { Setup } from "../watch/route.js" */

/**
 * A text or a board, with how a solver is to run on it if that is known.
 * @typedef {({ text: string } | { board: BoardData }) & { setup?: Partial<Setup> }} Parcel
 */
/** @typedef {"tokens" | "logic" | "watch" | "practice"} Area */

/** @type {(parcel: Parcel, signal: AbortSignal) => Promise<TokenGame>} */
async function gameOf(parcel, signal) {
  const { board } =
    "board" in parcel ? parcel : await ask("tokens.read", { text: parcel.text }, { signal });
  return { board, rules: "classic", moves: [] };
}

/** @type {(parcel: Parcel, signal: AbortSignal) => Promise<string>} */
async function textOf(parcel, signal) {
  if ("text" in parcel) return parcel.text;
  return ask("tokens.export", { game: await gameOf(parcel, signal), to: "formula" }, { signal });
}

/** @type {(area: Area, parcel: Parcel, signal: AbortSignal) => Promise<void>} */
export async function send(area, parcel, signal) {
  if (area === "tokens") return openBoard(await gameOf(parcel, signal), signal);
  if (area === "watch") return watchSolver(await gameOf(parcel, signal), signal, parcel.setup);
  const text = await textOf(parcel, signal);
  if (area === "logic") return openWorkbench({ text });
  holdFormula(text.trimEnd());
  const query = new URLSearchParams();
  writeCourse(query, parcel.setup?.course ?? {});
  return navigate(`#/practice${String(query) && `?${query}`}`);
}

/** @type {[Area, string, IconName][]} */
const WAYS = [
  ["tokens", "Tokens: play it", "play"],
  ["logic", "Logic: edit and solve it", "edit"],
  ["watch", "Watch: see a solver run", "eye"],
  ["practice", "Practice: make each step", "check"],
];

/**
 * Offers the other areas.
 * @type {(from: Area, parcel: () => Parcel, signal: AbortSignal) => HTMLButtonElement}
 */
export function sendButton(from, parcel, signal) {
  const offer = () => {
    const ways = WAYS.filter(([area]) => area !== from).map(([area, label, icon]) =>
      button(label, () => send(area, parcel(), signal), { icon, once: true }),
    );
    openDialog("Open this formula in", h("div", { class: "tk-menu" }, ways));
  };
  return button("Open in…", offer, { once: true });
}

const HELD = "tokensat:formula";
/** @type {string | undefined} */
let held;

/** @param {string} text */
function holdFormula(text) {
  held = text;
  try {
    // An older text must not come back in the place of one that is too long to keep.
    sessionStorage.removeItem(HELD);
    sessionStorage.setItem(HELD, text);
  } catch {
    // It is still held until the page is reloaded.
  }
}

function heldFormula() {
  try {
    return held ?? sessionStorage.getItem(HELD) ?? "";
  } catch {
    return "";
  }
}

/**
 * The field for one's own formula. A tab has one such text, which Watch and Practice both show.
 * @param {{ rows: number, placeholder: string }} attributes
 */
export function formulaArea(attributes) {
  const plain = { spellcheck: "false", autocapitalize: "off", autocorrect: "off" };
  const area = h("textarea", { ...plain, ...attributes });
  area.addEventListener("input", () => holdFormula(area.value));
  area.value = heldFormula();
  return area;
}
