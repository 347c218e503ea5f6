// The form in which a teacher sets one exercise.

import { button, field, select } from "../shell/controls.js";
import { fill, h, withCode } from "../shell/dom.js";
import { newestOnly, placed } from "../shell/engine.js";
import { announce, isCancellation } from "../shell/notify.js";
import { editConventions } from "../watch/conventions.js";
import { ALL_KINDS, courseFor, isQuestion, isRun, KINDS, makeExercise } from "./exercises.js";

/** @import { Course, Exercise, ExerciseAtom, ExerciseKind } from "../api.js" */

/** @type {[string, string][]} */
const RULES = [
  ["first", "In order"],
  ["any", "The student’s choice"],
  ["vsids", "VSIDS"],
  ["jw", "Jeroslow–Wang"],
  ["moms", "MOMS"],
  ["dlis", "DLIS"],
];

/** @type {Record<ExerciseKind, string>} */
const WISHES = {
  table: "3 variables, 4 connectives",
  formalise: "",
  classify: "3 variables, valid",
  equiv: "3 variables, yes",
  entails: "4 variables, no",
  encode: "5 variables",
  cnf: "3 variables, at most 4 steps",
  tseitin: "4 variables, 5 connectives",
  propagation: "5 propagations, a conflict",
  dpll: "4 variables, unsatisfiable",
  cdcl: "6 variables, 2 conflicts, 1 backjump over a level",
  watched: "5 variables, 4 watch moves",
  resolution: "4 variables, 5 steps",
};

/** The formula's label and an example, where it is more than a formula. @type {Partial<Record<ExerciseKind, string[]>>} */
const FORMULAS = {
  entails: ["Premises and conclusion", "p -> q, !q |= !p"],
  formalise: ["Formula that answers it", "!g -> s"],
  encode: ["Rules that the clauses must match", "exactly 1 (a, b, c)"],
};

/** @type {Partial<Record<ExerciseKind, string[]>>} */
const TEXTS = {
  formalise: ["Sentence", "We sail unless there is fog."],
  encode: ["The problem in words", "Exactly one of a, b and c is true."],
};

/** One on each line, as `--atom` takes it. @type {(text: string) => ExerciseAtom[]} */
function readAtoms(text) {
  return text.split("\n").flatMap((line, at) => {
    if (!line.trim()) return [];
    const [, name, means] = line.match(/^\s*"?(.+?)"?\s*[:=](.*)/) ?? [];
    if (name) return { name, means: means.trim() };
    throw new Error(
      `Line ${at + 1} of the meanings needs an atom and a colon, as in \`r: it rains\`.`,
    );
  });
}

/** @type {(add: (exercise: Exercise) => void, signal: AbortSignal) => HTMLElement} */
export function exerciseForm(add, signal) {
  /** @type {{ kind: ExerciseKind, rule: string, course: Course }} */
  const chosen = { kind: "dpll", rule: "first", course: {} };
  const plain = { spellcheck: "false", autocapitalize: "off", autocomplete: "off" };
  const formula = h("textarea", { ...plain, rows: 3 });
  const second = h("textarea", { ...plain, rows: 2 });
  const text = h("textarea", { class: "pr-prose", rows: 2 });
  const atoms = h("textarea", { ...plain, rows: 2, placeholder: "s: we sail\ng: there is fog" });
  const [formulaField, textField] = [field("", formula), field("", text)];
  const secondField = field("Second formula", second);
  const atomsField = field("Meanings of the atoms (optional)", atoms);
  const wish = h("input", { ...plain, type: "text" });
  const wishField = field("What a generated one has", wish);
  const problem = h("div", { role: "alert" });
  const newest = newestOnly(signal);

  const choose = (/** @type {Partial<typeof chosen>} */ changes) => {
    const { kind } = Object.assign(chosen, changes);
    wish.placeholder = WISHES[kind];
    const [formulaLabel = "Formula", example] = FORMULAS[kind] ?? [];
    formulaField.children[0].textContent = formulaLabel;
    formula.placeholder = example
      ? `${example}\nOr leave empty to generate one`
      : "Leave empty to generate one";
    const [textLabel = "Your words to the student (optional)", words = ""] = TEXTS[kind] ?? [];
    textField.children[0].textContent = textLabel;
    text.placeholder = words;
    secondField.hidden = kind !== "equiv";
    atomsField.hidden = !isQuestion(kind);
    wishField.hidden = formula.value.trim() !== "" || !WISHES[kind];
    rules.hidden = !isRun(kind);
    conventions.dataset.count = String(Object.keys(exercise().course ?? {}).length);
  };
  /** @returns {Exercise} */
  const exercise = () => {
    const { kind, rule } = chosen;
    if (!isRun(kind)) return { kind, formula: formula.value };
    const course = courseFor(kind, chosen.course);
    return { kind, formula: formula.value, rule: rule === "first" ? undefined : rule, course };
  };
  /** With the fields that this kind shows. @returns {Exercise} */
  const worded = () => {
    const other = secondField.hidden ? "" : second.value.trim();
    if (other && !formula.value.trim()) throw new Error("Give both formulas, or leave both empty.");
    const meanings = atomsField.hidden ? [] : readAtoms(atoms.value);
    return {
      ...exercise(),
      second: other || undefined,
      text: text.value.trim() || undefined,
      atoms: meanings,
    };
  };
  const editCourse = () => {
    const run = { names: [], learns: chosen.kind === "cdcl", isExercise: true };
    editConventions(chosen.course, run, async (course) => choose({ course }));
  };
  const submit = async () => {
    fill(problem);
    try {
      add(await makeExercise(worded(), newest(), wishField.hidden ? "" : wish.value));
      text.value = "";
      announce("The exercise is on the sheet.");
    } catch (error) {
      if (isCancellation(error)) return;
      fill(problem, h("p", { class: "notice bad" }, withCode(placed(error))));
    }
  };

  const conventions = button("Conventions", editCourse, { icon: "settings", once: true });
  const ruleMenu = select(RULES, chosen.rule, (rule) => choose({ rule }));
  const rules = h(
    "div",
    { class: "watch-settings pr-rules" },
    field("Decisions", ruleMenu),
    conventions,
  );
  /** @type {[ExerciseKind, string][]} */
  const kinds = ALL_KINDS.map((kind) => [kind, KINDS[kind].title]);
  const kindMenu = select(kinds, chosen.kind, (kind) => choose({ kind }));
  formula.addEventListener("input", () => choose({}));
  choose({});
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, "An exercise"),
    field("Kind", kindMenu),
    formulaField,
    secondField,
    wishField,
    textField,
    atomsField,
    rules,
    problem,
    h("p", {}, button("Add to the sheet", submit, { icon: "plus", kind: "primary", once: true })),
  );
}
