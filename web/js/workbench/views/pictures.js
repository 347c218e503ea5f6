// A model, drawn. Atoms with two indices make a grid of marks, and those with three a grid in which
// the last index is written into the cell. Any others are listed.

import { counted, h } from "../../shell/dom.js";

/** @typedef {{ name: string, members: { atom: number, indices: string[] }[] }} Family */
/** @typedef {(model: Set<number>) => HTMLElement} Picture From the atoms that are true. */

const MAX_CELLS = 2500;
const MAX_LISTED = 200;
/** Of more atoms than this, only the true ones are listed. */
const FEW = 26;

/** What stands in a cell, by the atom's name. */
const SIGNS = new Map([
  ["q", "♛"],
  ["queen", "♛"],
  ["star", "★"],
  ["shaded", "■"],
  ["lamp", "☀"],
]);

/**
 * @param {string[]} atoms
 * @returns {(model: Set<number>) => HTMLElement[]}
 */
export function picturesOf(atoms) {
  /** @type {Map<string, Family>} */
  const families = new Map();
  atoms.forEach((text, atom) => {
    const [, name, list] = /^([^()]+)\(([^()]+)\)$/.exec(text) ?? [];
    const indices = list?.split(",") ?? [];
    if (indices.length !== 2 && indices.length !== 3) return;
    const key = `${name}/${indices.length}`;
    const family = families.get(key) ?? { name, members: [] };
    family.members.push({ atom, indices });
    families.set(key, family);
  });
  const listed = new Set(atoms.keys());
  const pictures = [...families.values()].flatMap((family) => {
    const picture = gridOf(family);
    if (picture) for (const { atom } of family.members) listed.delete(atom);
    return picture ?? [];
  });
  if (listed.size > 0) pictures.push((model) => listOf(atoms, [...listed], model));
  return (model) => pictures.map((picture) => picture(model));
}

/**
 * The values of one index: numbers in order, and words as they came.
 * @param {Family} family
 * @param {number} axis
 */
function valuesOf({ members }, axis) {
  const values = [...new Set(members.map(({ indices }) => indices[axis]))];
  const areNumbers = values.every((value) => /^-?\d+$/.test(value));
  return areNumbers ? values.sort((one, other) => Number(one) - Number(other)) : values;
}

/**
 * @param {Family} family
 * @returns {Picture | undefined} None where a grid would be huge or mostly gaps.
 */
function gridOf(family) {
  const { name, members } = family;
  const [rows, columns] = [valuesOf(family, 0), valuesOf(family, 1)];
  const cells = rows.length * columns.length;
  if (cells < 4 || cells > MAX_CELLS || cells > 4 * members.length) return undefined;
  const sign = SIGNS.get(name) ?? "●";
  const arePaints = columns.every(
    (column) => /^[a-z]+$/.test(column) && CSS.supports("color", column),
  );

  return (model) => {
    /** What is true of each cell that has an atom. @type {Map<string, string[]>} */
    const contents = new Map();
    for (const { atom, indices } of members) {
      const key = String(indices.slice(0, 2));
      const content = contents.get(key) ?? [];
      if (model.has(atom)) content.push(indices[2] ?? sign);
      contents.set(key, content);
    }
    /** @type {(row: string, column: string) => HTMLElement} */
    const cell = (row, column) => {
      const content = contents.get(`${row},${column}`);
      if (!content?.length) return h("td", { class: content ? null : "wb-gap" });
      const isMark = content[0] === sign;
      const look = { class: "wb-true", style: arePaints && isMark ? { color: column } : undefined };
      return h(
        "td",
        look,
        isMark ? h("b", { role: "img", "aria-label": "true" }, sign) : content.join(" "),
      );
    };
    const head = columns.map((column) => h("th", { scope: "col" }, column));
    const lines = rows.map((row) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, row),
        columns.map((column) => cell(row, column)),
      ),
    );
    const table = h(
      "table",
      { class: sign === "♛" ? "wb-grid wb-chess" : "wb-grid" },
      h("thead", {}, h("tr", {}, h("th", { class: "wb-corner" }, name), head)),
      h("tbody", {}, lines),
    );
    return h("div", { class: "wb-picture", tabindex: 0, role: "group", "aria-label": name }, table);
  };
}

/**
 * @param {string[]} names
 * @param {number[]} atoms
 * @param {Set<number>} model
 */
function listOf(names, atoms, model) {
  const wanted = atoms.length > FEW ? atoms.filter((atom) => model.has(atom)) : atoms;
  const items = wanted.slice(0, MAX_LISTED).map((atom) => {
    const value = model.has(atom);
    return h(
      "li",
      { class: value ? "wb-true" : null },
      `${names[atom]} = `,
      h("b", {}, `${value}`),
    );
  });
  const cut = wanted.length - items.length;
  const rest = [
    cut > 0 && `${counted(cut, "more is", "more are")} true.`,
    atoms.length > wanted.length &&
      `${counted(atoms.length - wanted.length, "other is", "others are")} false.`,
  ];
  return h(
    "ul",
    { class: "wb-values", tabindex: 0, "aria-label": "Model" },
    items,
    rest.map((words) => words && h("li", { class: "wb-rest" }, words)),
  );
}
