// The parameters of a kind's rules, such as the number of stars: as fields, and in words.

import { field, toggle } from "../shell/controls.js";
import { h } from "../shell/dom.js";

/** @import { PuzzleKind } from "../api.js" */
/** @import { Puzzle } from "./puzzle.js" */

/** @param {string} name */
const spaced = (name) => name.replaceAll("_", " ");

/**
 * Such as "2 stars" and "tallest 4". One that only turns a rule on is told by the instructions.
 * @type {(params?: Record<string, number>, switches?: Puzzle["switches"]) => string[]}
 */
export function paramPhrases(params = {}, switches = []) {
  const numbers = Object.entries(params).filter(([name]) => !switches.some((it) => it[0] === name));
  return numbers.map(([name, value]) =>
    name.endsWith("s")
      ? `${value}\u00a0${spaced(value === 1 ? name.slice(0, -1) : name)}`
      : `${spaced(name)}\u00a0${value}`,
  );
}

/**
 * A puzzle's kind for a grid of another size. A number of its header that only repeats its height
 * is left to follow the new one.
 * @type {(puzzle: Pick<Puzzle, "board" | "inputs">, height: number) => PuzzleKind}
 */
export function kindFor({ board, inputs }, height) {
  const { params = {}, ...kind } = board.kind;
  const follows = (/** @type {[string, number]} */ [name, value]) =>
    value === board.height && inputs.some((it) => it.places === "header" && it.name === name);
  if (height === board.height || !Object.entries(params).some(follows)) return board.kind;
  const kept = Object.entries(params).filter((it) => !follows(it));
  return kept.length > 0 ? { ...kind, params: Object.fromEntries(kept) } : kind;
}

/**
 * @param {Puzzle} puzzle
 * @param {(kind: PuzzleKind) => unknown} onchange
 */
export function parameterFields({ board, params, inputs, switches }, onchange) {
  let { kind } = board;
  /** With no value, the rules' own holds. @type {(name: string, value?: number) => void} */
  const set = (name, value) => {
    const { [name]: _, ...others } = kind.params ?? {};
    kind = { ...kind, params: value === undefined ? others : { ...others, [name]: value } };
    onchange(kind);
  };
  const inHeader = inputs.filter(({ places }) => places === "header").map(({ name }) => name);
  /** @type {{ fields: HTMLElement[], switches: HTMLElement[] }} */
  const made = { fields: [], switches: [] };
  const controls = [...new Set([...Object.keys(params), ...inHeader])].map((name) => {
    const sentence = switches.find((it) => it[0] === name)?.[1];
    if (sentence !== undefined) {
      const label = toggle(sentence, false, (on) => set(name, Number(on)));
      made.switches.push(label);
      return { name, input: /** @type {HTMLInputElement} */ (label.firstChild) };
    }
    const required = !inHeader.includes(name);
    const input = h("input", { type: "number", class: "pz-side", required, placeholder: "Auto" });
    input.addEventListener("input", () => {
      if (input.checkValidity()) set(name, input.value ? input.valueAsNumber : undefined);
    });
    made.fields.push(field(spaced(name[0].toUpperCase() + name.slice(1)), input));
    return { name, input };
  });
  /** @param {PuzzleKind} shown */
  const show = (shown) => {
    kind = shown;
    for (const { name, input } of controls) {
      const isOwn = board.kind.params?.[name] !== undefined && inHeader.includes(name);
      const value = kind.params?.[name] ?? (isOwn ? undefined : params[name]);
      const isCleared = input === document.activeElement && input.value === "";
      if (input.type === "checkbox") input.checked = value !== 0;
      else if (input.valueAsNumber !== value && !isCleared) input.value = String(value ?? "");
    }
  };
  show(kind);
  return { ...made, show };
}
