// The dialog that draws the step on the screen as a figure, to save or copy.

import { button, field, select, setAvailable } from "../shell/controls.js";
import { openDialog } from "../shell/dialog.js";
import { fill, h } from "../shell/dom.js";
import { ask, newestOnly } from "../shell/engine.js";
import { copy, download } from "../shell/files.js";
import { isCancellation, sentenceOf } from "../shell/notify.js";

/** @import { FigureKind, WatchFigure, WatchFigureArgs } from "../api.js" */

/** @type {[FigureKind, string][]} */
const KINDS = [
  ["graph", "Implication graph"],
  ["tree", "Search tree"],
  ["proof", "Resolution proof"],
  ["trace", "Trace table"],
  ["board", "Board"],
];

/**
 * @param {WatchFigureArgs} first The run, its step, and the figure to show at first.
 * @param {AbortSignal} signal
 */
export function showFigures(first, signal) {
  const preview = h("div", {
    class: "watch-preview",
    tabindex: 0,
    role: "group",
    "aria-label": "Preview",
  });
  const status = h("p", { role: "status", class: "muted" });
  const newest = newestOnly(signal);
  /** @type {(WatchFigure & { name: string }) | undefined} */
  let shown;
  const save = { icon: /** @type {const} */ ("download"), once: true };
  const actions = [
    button("SVG", () => shown && download(`${shown.name}.svg`, shown.svg, "image/svg+xml"), save),
    button("LaTeX", () => shown && download(`${shown.name}.tex`, shown.document), save),
    button("Copy the LaTeX", () => shown && copy(shown.latex, "LaTeX"), { icon: "copy" }),
  ];

  /** @type {(figure: typeof shown, message: string) => void} */
  const show = (figure, message) => {
    shown = figure;
    const drawn = figure && new DOMParser().parseFromString(figure.svg, "image/svg+xml");
    fill(preview, drawn && document.importNode(drawn.documentElement, true));
    preview.hidden = !figure;
    status.textContent = message;
    status.hidden = !message;
    for (const action of actions) setAvailable(action, Boolean(figure));
  };
  const draw = async (/** @type {FigureKind} */ figure) => {
    show(undefined, "Drawing…");
    try {
      const options = { signal: newest(), seconds: 10 };
      const drawn = await ask("watch.figure", { ...first, figure }, options);
      show({ ...drawn, name: `${figure}-step-${first.step}` }, "");
    } catch (error) {
      if (!isCancellation(error)) show(undefined, sentenceOf(error));
    }
  };

  const menu = field("Figure", select(KINDS, first.figure, draw));
  const content = [menu, status, preview, h("div", { class: "row" }, actions)];
  const title = `Figures of step ${first.step.toLocaleString("en")}`;
  const dialog = openDialog(title, h("div", { class: "stack" }, content));
  dialog.classList.add("watch-figures");
  dialog.addEventListener("close", () => newest());
  draw(first.figure);
}
