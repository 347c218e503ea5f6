// The first screen of practice: an exercise of each kind, on one's own formula or on a new one, and
// the sheets that have been begun. The address holds the conventions, as Watch's does.

import { button, field, segmented } from "../shell/controls.js";
import { fill, h, withCode } from "../shell/dom.js";
import { EngineError, newestOnly, placed } from "../shell/engine.js";
import { setAddress } from "../shell/router.js";
import { savesList } from "../shell/store/list.js";
import { editConventions } from "../watch/conventions.js";
import { readCourse, writeCourse } from "../watch/route.js";
import { formulaArea } from "../workbench/send.js";
import {
  ALL_KINDS,
  courseFor,
  hasBoard,
  isConversion,
  isQuestion,
  KINDS,
  practise,
  takesFormula,
} from "./exercises.js";
import { prefer, preferences, works } from "./saves.js";

/** @import { Course, ExerciseKind } from "../api.js" */
/** @import { Route } from "../shell/router.js" */
/** @import { Listed } from "../shell/store/list.js" */

/** @type {(root: HTMLElement, route: Route) => void} */
export function mountHome(root, { query, signal }) {
  const newest = newestOnly(signal);
  const area = formulaArea({ rows: 2, placeholder: "(a | b) & (!a | c)" });
  const problem = h("div", { role: "alert" });
  const conventions = conventionsRow(readCourse(query));

  const start = async (/** @type {ExerciseKind} */ kind) => {
    const course = courseFor(kind, conventions.course());
    try {
      await practise({ kind, course }, newest(), area.value.trim() && area.value);
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      fill(problem, h("p", { class: "notice bad" }, withCode(placed(error))));
      problem.scrollIntoView({ block: "nearest" });
    }
  };
  const cards = new Map(
    ALL_KINDS.map((kind) => [
      kind,
      h(
        "button",
        { type: "button", class: "card", onclick: () => start(kind) },
        h("strong", {}, KINDS[kind].title),
        h("span", { class: "muted" }, KINDS[kind].task),
      ),
    ]),
  );
  const clear = button(
    "Clear the formula",
    () => {
      area.value = "";
      area.dispatchEvent(new Event("input"));
      cards.get("propagation")?.focus({ preventScroll: true });
    },
    { icon: "close", iconOnly: true },
  );
  conventions.element.append(clear);
  const suit = () => {
    const formula = area.value.trim();
    for (const [kind, card] of cards) card.hidden = formula !== "" && !takesFormula(kind);
    clear.hidden = formula === "";
    fill(problem);
  };
  const grow = () => {
    area.style.height = "";
    area.style.height = `${area.scrollHeight + 2 * area.clientTop}px`;
  };
  area.addEventListener("input", suit);
  area.addEventListener("input", grow);
  suit();

  /** @type {(title: string, isOfIt: (kind: ExerciseKind) => boolean) => HTMLElement} */
  const group = (title, isOfIt) =>
    h(
      "section",
      {},
      h("h2", {}, title),
      h(
        "div",
        { class: "pr-kinds" },
        ALL_KINDS.filter(isOfIt).map((kind) => cards.get(kind)),
      ),
    );
  const begun = savesList(
    works.list().map((entry) => /** @type {Listed} */ ([works, entry])),
    { most: 12 },
  );
  root.append(
    h(
      "div",
      { class: "stack pr-page pr-home" },
      h("h1", { class: "visually-hidden" }, "Practice"),
      h(
        "section",
        { class: "pr-own" },
        field("Your own formula (optional)", area),
        conventions.element,
        problem,
      ),
      group("Be the solver", hasBoard),
      group("Make clauses", isConversion),
      group("What formulas mean", isQuestion),
      begun && h("section", { class: "card stack" }, h("h2", {}, "Your work"), begun),
      h(
        "p",
        { class: "muted" },
        h("a", { href: "#/practice/make" }, "Make a sheet"),
        " for a class: a link to hand out, or sheets and keys to print.",
      ),
    ),
  );
  grow();
}

/** The value of a decision is in plain sight, and is remembered. @param {Course} given */
function conventionsRow(given) {
  let course = { phase: preferences().phase, ...given };
  const element = h("div", { class: "watch-settings" });
  const phase = h("div", {});
  const edit = () =>
    editConventions(course, { names: [], learns: true, isExercise: true }, async (edited) => {
      change(edited);
      showPhase();
    });
  const more = button("More conventions", edit, { icon: "settings", iconOnly: true, once: true });
  const count = () => {
    more.dataset.count = String(Object.keys(course).filter((key) => key !== "phase").length);
  };
  /** @param {Course} changed */
  const change = (changed) => {
    course = { phase: undefined, ...changed };
    prefer({ phase: course.phase });
    const query = new URLSearchParams();
    writeCourse(query, course);
    setAddress(`#/practice${String(query) && `?${query}`}`);
    count();
  };
  /** @type {[string, string][]} */
  const values = [
    ["true", "True first"],
    ["false", "False first"],
  ];
  const choose = (/** @type {string} */ value) =>
    change({ ...course, phase: value === "false" ? false : undefined });
  const showPhase = () =>
    fill(phase, segmented("A decision’s value", values, String(course.phase ?? true), choose));
  showPhase();
  count();
  return { element: fill(element, phase, more), course: () => course };
}
