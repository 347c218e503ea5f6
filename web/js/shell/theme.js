// Light or dark: the system's choice until the user makes another.

import { button } from "./controls.js";
import { fill, update } from "./dom.js";
import { icon } from "./icons.js";
import { Kind } from "./store.js";

/** `null` follows the system. @type {Kind<"light" | "dark" | null>} */
const theme = new Kind("theme", {
  isWellFormed: (data) => ["light", "dark", null].includes(data),
  merge: (here) => here,
});

/** @returns {HTMLButtonElement} a button that switches the theme, which it also applies */
export function themeButton() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  let chosen = theme.get();
  const systemTheme = () => (system.matches ? "dark" : "light");
  const other = () => ((chosen ?? systemTheme()) === "dark" ? "light" : "dark");

  const show = () => {
    update(document.documentElement, { "data-theme": chosen });
    const label = `Switch to the ${other()} theme`;
    fill(control, icon(other() === "dark" ? "moon" : "sun"));
    update(control, { "aria-label": label, title: label });
  };
  const flip = () => {
    chosen = theme.update(() => (other() === systemTheme() ? null : other()));
    show();
  };
  const control = button("Theme", flip, { iconOnly: true, kind: "quiet" });
  system.addEventListener("change", show);
  show();
  return control;
}
