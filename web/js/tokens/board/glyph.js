// One token as an element, in any of the three looks.

import { tokenName } from "./model.js";

/** @import { TokenBoard } from "../../api.js" */
/** @typedef {"tokens" | "formula" | "matrix"} Look */

/**
 * @param {TokenBoard} board
 * @param {number} token
 * @param {Look} look
 * @param {"span" | "button"} tag
 */
export function tokenElement(board, token, look, tag) {
  const color = Math.abs(token) - 1;
  const { label, fill, ink } = board.paints[color];
  const element = document.createElement(tag);
  const shape = token > 0 ? "square" : "round";
  element.className = `tk-${look === "tokens" ? "token" : "term"} tk-${shape}`;
  if (look === "tokens" && label.length > 1) element.classList.add(`tk-long-${label.length}`);
  if (look === "tokens") element.textContent = label;
  else {
    // The name has an element of its own, so that striking it out spares the sign.
    const name = document.createElement("span");
    name.textContent = look === "formula" ? board.colors[color] : String(color + 1);
    element.append(token > 0 ? "" : look === "formula" ? "¬" : "−", name);
  }
  element.style.setProperty("--tk-fill", fill);
  element.style.setProperty("--tk-ink", ink);
  if (tag === "span") element.setAttribute("role", "img");
  element.setAttribute("aria-label", spokenName(board, token, look));
  return element;
}

/**
 * @param {TokenBoard} board
 * @param {number} token
 * @param {Look} look
 */
export function spokenName(board, token, look) {
  if (look === "formula") return `${token < 0 ? "not " : ""}${board.colors[Math.abs(token) - 1]}`;
  const name = tokenName(board, token);
  return look === "matrix" ? `${token}, ${name}` : name;
}

/**
 * A small token to stand in a line of text.
 * @param {TokenBoard} board
 * @param {number} token
 * @param {Look} [look]
 */
export function inlineToken(board, token, look = "tokens") {
  const element = tokenElement(board, token, look, "span");
  element.classList.add("tk-inline");
  return element;
}

/**
 * A text of the engine's as nodes: `{-3}` becomes a token, and `*stars*` mark a term.
 * @param {TokenBoard} board
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function richText(board, text) {
  return text.split(/(\{-?\d+\}[.,:;?”]*|\*[^*]+\*)/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    if (piece.startsWith("{")) {
      // No line starts with the comma that follows a token.
      const [token, punctuation] = piece.slice(1).split("}");
      const pair = Object.assign(document.createElement("span"), { className: "tk-unbroken" });
      pair.append(inlineToken(board, Number(token)), punctuation);
      return pair;
    }
    return Object.assign(document.createElement("strong"), { textContent: piece.slice(1, -1) });
  });
}

/**
 * The same text to be spoken.
 * @param {TokenBoard} board
 * @param {string} text
 */
export function spokenText(board, text) {
  return text
    .replaceAll("*", "")
    .replace(/\{(-?\d+)\}/g, (_, token) => tokenName(board, Number(token)));
}
