// What a key does to the clue that is being typed, by the forms that its layer declares.
//
// A clue is typed afresh when the cursor comes to it, except that a pattern keeps its other fields.

import { isMap, UNBOUNDED } from "./board.js";

/** @import { PuzzleBoard, PuzzleForm } from "../../api.js" */
/** @import { Clue, Layer } from "./board.js" */

/** @typedef {Extract<PuzzleForm, { kind: "pattern" }>["pieces"]} Pattern */
/** @typedef {Exclude<Pattern[number], string>} Field */
/**
 * How far the typing at one place has got.
 * @typedef {object} Typing
 * @property {boolean} continues Whether the next digit goes on the end of a number.
 * @property {boolean} hasBegun Whether anything was typed here.
 * @property {number} field Which field of a pattern takes digits, counted among all its fields.
 */
/** @typedef {{ clue: Clue, isDone: boolean }} Typed `isDone` if no further key could belong to it. */

const LARGEST = 999_999;

/** @param {Layer} layer */
export const isList = ({ forms }) => forms[0].kind === "list";

/** @type {(layer: Layer) => Pattern | undefined} */
export const patternOf = ({ forms }) => forms.find((form) => form.kind === "pattern")?.pieces;

/** @type {(pattern: Pattern) => Field[]} */
export const fieldsOf = (pattern) => pattern.filter((piece) => typeof piece !== "string");

/** @param {Layer} layer */
export const wordsOf = ({ forms }) =>
  forms.flatMap((form) => (form.kind === "word" ? form.word : []));

/** The least and the largest of its plain numbers. @type {(layer: Layer) => [number, number] | undefined} */
export function rangeOf(layer) {
  if (isMap(layer)) return [0, UNBOUNDED];
  const own = layer.forms.filter((form) => form.kind === "numbers");
  if (own.length === 0) return undefined;
  return [Math.min(...own.map(({ min }) => min)), Math.max(...own.map(({ max }) => max))];
}

/** The clues that one key stands for, such as a wall. @type {(layer: Layer) => Clue[]} */
export const constantsOf = (layer) => [
  ...wordsOf(layer),
  ...(rangeOf(layer)?.[1] === 0 ? [0] : []),
];

/** What digits can be typed into, with its name: fields, and as -1 a plain number. @type {(layer: Layer) => [number, string][]} */
export function numberFieldsOf(layer) {
  /** @type {[number, string][]} */
  const own = fieldsOf(patternOf(layer) ?? []).flatMap(({ name, words }, field) =>
    words.length === 0 ? [[field, name]] : [],
  );
  return rangeOf(layer)?.[1] ? [...own, [-1, "number"]] : own;
}

/** @type {(layer: Layer) => Typing} */
export function freshTyping(layer) {
  return { continues: false, hasBegun: false, field: numberFieldsOf(layer)[0]?.[0] ?? -1 };
}

/** The text of each field in a clue. All are empty if it has another form. @type {(layer: Layer, clue: Clue) => string[]} */
export function textsIn(layer, clue) {
  const pattern = patternOf(layer) ?? [];
  const none = fieldsOf(pattern).map(() => "");
  let rest = String(clue ?? "");
  const texts = [];
  for (const piece of pattern) {
    const own =
      typeof piece === "string"
        ? piece
        : piece.words.length === 0
          ? (/^\d*/.exec(rest)?.[0] ?? "")
          : (piece.words
              .filter((it) => rest.startsWith(it))
              .sort((a, b) => b.length - a.length)[0] ?? "");
    if (!rest.startsWith(own)) return none;
    if (typeof piece !== "string") texts.push(own);
    rest = rest.slice(own.length);
  }
  return rest === "" ? texts : none;
}

/** @type {(layer: Layer, clue: Clue, field: number, text: string) => Clue} */
export function withField(layer, clue, field, text) {
  const texts = textsIn(layer, clue).with(field, text);
  if (texts.every((it) => it === "")) return null;
  const pieces = (patternOf(layer) ?? []).map((it) =>
    typeof it === "string" ? it : texts.shift(),
  );
  const whole = pieces.join("");
  return /^\d+$/.test(whole) ? Number(whole) : whole;
}

/** @type {(number: unknown, digit: number, continues: boolean) => number} */
function extended(number, digit, continues) {
  const longer = 10 * Number(number ?? 0) + digit;
  return continues && longer <= LARGEST ? longer : digit;
}

/**
 * @param {Layer} layer
 * @param {PuzzleBoard} board
 * @param {Clue} held
 * @param {number} digit
 * @param {Typing} typing
 * @returns {Typed}
 */
export function withDigit(layer, board, held, digit, { continues, hasBegun, field }) {
  const range = rangeOf(layer);
  if (isList(layer)) {
    const list = hasBegun && Array.isArray(held) ? held : [];
    const sides = { cols: board.height, rows: board.width };
    const most = layer.places === "cols" || layer.places === "rows" ? sides[layer.places] : 9;
    const longer = extended(list.at(-1), digit, continues);
    // Where the line has no room for the longer number, the digit begins the next.
    if (list.length > 0 && longer > 9 && longer <= most)
      return { clue: list.with(-1, longer), isDone: false };
    return { clue: digit === 0 ? list : [...list, digit], isDone: digit + list.length === 0 };
  }
  const isPlain = digit === 0 && !hasBegun && range?.[1] === 0;
  if (field >= 0 && !isPlain) {
    const number = extended(textsIn(layer, held)[field], digit, continues);
    return { clue: withField(layer, held, field, String(number)), isDone: false };
  }
  if (!range) return { clue: held, isDone: false };
  const number = extended(held, digit, continues);
  // What a declared form rules out cannot be typed. Other rules are left to say what is wrong.
  if (layer.usual === undefined && number > range[1]) return { clue: held, isDone: false };
  const most = range[1] === UNBOUNDED ? (layer.usual ?? LARGEST) : range[1];
  return { clue: number < range[0] ? null : number, isDone: number === 0 || 10 * number > most };
}

/** A whole word, or that of a field, if the layer has it. @type {(layer: Layer, held: Clue, key: string) => Typed | undefined} */
export function withWord(layer, held, key) {
  const among = (/** @type {string[]} */ words) =>
    words.find((it) => it === key) ??
    words.find((it) => [it, it[0]].some((start) => start.toLowerCase() === key.toLowerCase()));
  const whole = among(wordsOf(layer));
  if (whole !== undefined) return { clue: whole, isDone: true };
  for (const [field, { words }] of fieldsOf(patternOf(layer) ?? []).entries()) {
    const word = among(words);
    if (word !== undefined) return { clue: withField(layer, held, field, word), isDone: false };
  }
  return undefined;
}
