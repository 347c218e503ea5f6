// A truth table. Its last column is the whole text, and the rows that are models stand out.

import { h } from "../../shell/dom.js";

/** @param {import("../../api.js").LogicTable} table */
export function truthTable({ columns, atoms, rows }) {
  const look = (/** @type {number} */ at) => (at === atoms ? "wb-first-formula" : null);
  const head = columns.map((title, at) => h("th", { scope: "col", class: look(at) }, title));
  const lines = rows.map((row) =>
    h(
      "tr",
      { class: row.endsWith("1") ? "wb-true" : null },
      [...row].map((bit, at) => h("td", { class: look(at) }, bit === "1" ? h("b", {}, "T") : "F")),
    ),
  );
  const table = h(
    "table",
    { class: "wb-table" },
    h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, lines),
  );
  const frame = { class: "wb-scroll", tabindex: 0, role: "group", "aria-label": "Truth table" };
  return [h("div", frame, table)];
}
