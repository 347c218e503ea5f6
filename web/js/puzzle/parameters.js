// Fields for the parameters of a kind's rules, such as the number of stars.

import { field } from "../shell/controls.js";
import { h } from "../shell/dom.js";

/** @import { PuzzleKind } from "../api.js" */

/**
 * @param {import("./puzzle.js").Puzzle} puzzle
 * @param {(kind: PuzzleKind) => unknown} onchange
 */
export function parameterFields({ board, params }, onchange) {
  let { kind } = board;
  const inputs = Object.keys(params).map((name) => {
    const input = h("input", { type: "number", class: "pz-side", required: true, name });
    input.addEventListener("input", () => {
      if (!input.checkValidity()) return;
      kind = { ...kind, params: { ...kind.params, [name]: input.valueAsNumber } };
      onchange(kind);
    });
    return input;
  });
  /** @param {PuzzleKind} shown */
  const show = (shown) => {
    kind = shown;
    for (const input of inputs) {
      const value = kind.params?.[input.name] ?? params[input.name];
      if (input.valueAsNumber !== value) input.value = String(value);
    }
  };
  show(kind);
  const label = (/** @type {string} */ name) => name[0].toUpperCase() + name.slice(1);
  return { fields: inputs.map((input) => field(label(input.name), input)), show };
}
