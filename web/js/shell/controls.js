// The page's buttons and form controls.

import { h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick a rejected promise is shown as an error
 * @param {{ icon?: import("./icons.js").IconName, iconOnly?: boolean, kind?: "primary" | "quiet", once?: boolean }} [look]
 *   with `once`, a double tap counts as one
 * @returns {HTMLButtonElement}
 */
export function button(label, onclick, look = {}) {
  const classes = ["button", look.kind, look.iconOnly && "icon-only"].filter(Boolean).join(" ");
  const name = look.iconOnly ? label : null;
  return h(
    "button",
    {
      type: "button",
      class: classes,
      "aria-label": name,
      title: name,
      "data-once": look.once,
      onclick,
    },
    look.icon && icon(look.icon),
    !look.iconOnly && h("span", {}, label),
  );
}

/**
 * Greys a button out while leaving it the keyboard focus, which `disabled` would throw away. Its
 * listener must do nothing while there is nothing to do.
 * @param {HTMLElement} control
 * @param {boolean} available
 */
export function setAvailable(control, available) {
  control.setAttribute("aria-disabled", String(!available));
}

let groups = 0;

/**
 * One choice out of a few, side by side.
 * @template {string} Value
 * @param {string} legend
 * @param {[Value, string][]} options each value with its label
 * @param {Value} chosen
 * @param {(value: Value) => unknown} onchange
 * @returns {HTMLFieldSetElement}
 */
export function segmented(legend, options, chosen, onchange) {
  const name = `choice-${groups++}`;
  const radios = options.map(([value, label]) => {
    const state = { checked: value === chosen, onchange: () => onchange(value) };
    return h("label", {}, h("input", { type: "radio", name, value, ...state }), label);
  });
  return h(
    "fieldset",
    { class: "segmented" },
    h("legend", { class: "visually-hidden" }, legend),
    radios,
  );
}

/**
 * An on and off switch.
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onchange
 * @returns {HTMLLabelElement}
 */
export function toggle(label, checked, onchange) {
  const input = h("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => onchange(input.checked));
  return h("label", { class: "switch" }, input, label);
}

/**
 * One choice out of many.
 * @template {string} Value
 * @param {[Value, string][]} options each value with its label
 * @param {Value} chosen
 * @param {(value: Value) => unknown} onchange
 * @returns {HTMLSelectElement}
 */
export function select(options, chosen, onchange) {
  const items = options.map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  const menu = h("select", {}, items);
  menu.addEventListener("change", () => onchange(/** @type {Value} */ (menu.value)));
  return menu;
}

/**
 * A control under its label.
 * @param {string} label
 * @param {HTMLElement} control
 * @returns {HTMLLabelElement}
 */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}
