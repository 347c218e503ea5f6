// Making a sheet: its exercises, and then its link, or the sheet and its key to print.

import { button, field } from "../shell/controls.js";
import { fill, h, withCode } from "../shell/dom.js";
import { ask } from "../shell/engine.js";
import { copy, download } from "../shell/files.js";
import { toast } from "../shell/notify.js";
import { linkTo, navigate, setTitle } from "../shell/router.js";
import { writeCourse } from "../watch/route.js";
import { isWritten, KINDS } from "./exercises.js";
import { exerciseForm } from "./form.js";
import { drafts, routeOf } from "./saves.js";

/** @import { Exercise, ExerciseSheet } from "../api.js" */

/** @type {ExerciseSheet} */
const BLANK = { title: "", exercises: [] };

/** @type {(root: HTMLElement, signal: AbortSignal) => void} */
export function mountEditor(root, signal) {
  const title = h("input", { type: "text", placeholder: "Exercises", maxlength: 200 });
  const list = h("ol", { class: "pr-listed" });
  const sheet = () => {
    const draft = drafts.get() ?? BLANK;
    return { ...draft, title: draft.title.trim() || "Exercises" };
  };
  const handOut = outputs(sheet, signal);

  /** @param {(draft: ExerciseSheet) => Partial<ExerciseSheet>} changes */
  const change = (changes) => {
    drafts.update((draft = BLANK) => ({ ...draft, ...changes(draft) }));
    show();
  };
  const add = (/** @type {Exercise} */ exercise) =>
    change(({ exercises }) => ({ exercises: [...exercises, exercise] }));
  /** @type {(exercise: Exercise, at: number) => HTMLElement} */
  const row = (exercise, at) => {
    const remove = () => {
      change(({ exercises }) => ({ exercises: exercises.filter((_, index) => index !== at) }));
      const run = () =>
        change(({ exercises: all }) => ({
          exercises: [...all.slice(0, at), exercise, ...all.slice(at)],
        }));
      toast(`Exercise ${at + 1} is removed.`, { action: { label: "Undo", run } });
    };
    const name = h("strong", {}, `${at + 1}. ${KINDS[exercise.kind]?.title}`);
    const settings = h("span", { class: "muted" }, ` ${settingsOf(exercise)}`);
    return h(
      "li",
      {},
      h("div", {}, name, settings, summaryOf(exercise)),
      button(`Remove exercise ${at + 1}`, remove, { icon: "trash", iconOnly: true, once: true }),
    );
  };
  const show = () => {
    const draft = drafts.get() ?? BLANK;
    if (title.value !== draft.title) title.value = draft.title;
    const rows = draft.exercises.map(row);
    fill(list, rows.length > 0 ? rows : h("li", { class: "muted" }, "No exercise yet."));
    handOut.hidden = rows.length === 0;
  };

  title.addEventListener("input", () => change(() => ({ title: title.value })));
  window.addEventListener("storage", show, { signal });
  setTitle("Make a sheet");
  root.append(
    h(
      "div",
      { class: "stack pr-page" },
      h("h1", {}, "Make a sheet"),
      h(
        "div",
        { class: "pr-columns" },
        exerciseForm(add, signal),
        h(
          "section",
          { class: "card stack" },
          h("h2", {}, "The sheet"),
          field("Title", title),
          list,
          handOut,
        ),
      ),
    ),
  );
  show();
}

/** What students are given, so never a formula that is the answer. @param {Exercise} exercise */
function summaryOf({ kind, text, formula, second, atoms }) {
  const formulas = isWritten(kind) ? [] : [formula, second];
  const meanings = atoms?.map(({ name, means }) => `${name}: ${means}`).join(" · ");
  return [
    text && h("p", {}, text),
    ...formulas.map((it) => it && h("p", {}, h("code", {}, it))),
    meanings && h("p", { class: "muted" }, meanings),
  ];
}

/** As the command line's flags name them. @param {Exercise} exercise */
function settingsOf({ rule, course = {} }) {
  const query = new URLSearchParams(rule ? { rule } : {});
  writeCourse(query, course);
  return [...query].map((pair) => pair.join(" ")).join(" · ");
}

/** @type {(sheet: () => ExerciseSheet, signal: AbortSignal) => HTMLElement} */
function outputs(sheet, signal) {
  const route = async () => routeOf(await ask("exercise.link", sheet(), { signal }));
  /** @type {(name: "Sheet" | "Key", format: "HTML" | "LaTeX") => HTMLElement} */
  const printed = (name, format) => {
    const save = async () => {
      const isHtml = format === "HTML";
      const text = await ask(
        "exercise.print",
        { sheet: sheet(), key: name === "Key", format: isHtml ? "html" : "latex" },
        { signal, seconds: 10 },
      );
      download(`${name.toLowerCase()}.${isHtml ? "html" : "tex"}`, text);
    };
    return button(`${name}, ${format}`, save, { icon: "download", once: true });
  };
  const marking =
    "Students save a file of answers, and `tokensat exercise mark LINK FILES` marks them.";
  return h(
    "div",
    { class: "stack" },
    h(
      "div",
      { class: "pr-outputs" },
      button("Practise it", async () => navigate(await route()), { icon: "play", kind: "primary" }),
      button("Copy the link", async () => copy(linkTo(await route()), "Link"), { icon: "link" }),
      printed("Sheet", "HTML"),
      printed("Key", "HTML"),
      printed("Sheet", "LaTeX"),
      printed("Key", "LaTeX"),
    ),
    h("p", { class: "muted" }, withCode(marking)),
  );
}
