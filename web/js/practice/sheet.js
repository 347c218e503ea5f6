// A sheet from a link: one of its exercises at a time, and the file of answers.

import { button, field } from "../shell/controls.js";
import { confirmAction, openDialog } from "../shell/dialog.js";
import { fill, h } from "../shell/dom.js";
import { ask, newestOnly } from "../shell/engine.js";
import { download } from "../shell/files.js";
import { toast } from "../shell/notify.js";
import { navigate, setAddress, setTitle } from "../shell/router.js";
import { idOf } from "../shell/store.js";
import { solvedLevels } from "../tokens/saves.js";
import { wordsSwitch } from "../watch/words.js";
import { sendButton } from "../workbench/send.js";
import { ExerciseController } from "./controller.js";
import { earlierAnswers, isBegun } from "./earlier.js";
import { hasBoard, KINDS, parcelOf, practise, takesFormula } from "./exercises.js";
import { prefer, preferences, routeOf, works } from "./saves.js";

/** @import { Words } from "../api.js" */
/** @import { Route } from "../shell/router.js" */
/** @import { Answer, Work } from "./saves.js" */

/** With a verdict and a trail in it, in pixels. */
const DOCK_HEIGHT = 200;

/** Until they choose, whoever has merged boxes in the course goes on with tokens. @returns {Words} */
const usualWords = () =>
  preferences().words ?? (solvedLevels().includes("merge") ? "tokens" : "logic");

/** @type {(root: HTMLElement, link: string, route: Route) => Promise<void>} */
export async function mountSheet(root, link, { query, signal }) {
  const sheet = await ask("exercise.open", { link }, { signal });
  const { title, student, exercises } = sheet;
  const earlier = await earlierAnswers(sheet, link, signal);
  const copy = query.get("copy")?.match(/^[\w-]+/)?.[0];
  const save = works.open(idOf(link) + (copy ? `~${copy}` : ""), {
    signal,
    onMove: () => {
      setAddress(routeTo(at));
      showTabs();
    },
    onChange: () => navigate(location.hash),
  });
  /** @returns {Work} */
  const work = () => {
    const saved = save.data;
    const answers = exercises.map((_, index) => {
      const own = saved?.answers[index] ?? { steps: [] };
      return isBegun(own) ? own : (earlier[index] ?? own);
    });
    return { link, title, student: student ?? saved?.student, answers };
  };
  const withAnswer = (/** @type {Answer} */ answer) => {
    const changed = work();
    changed.answers[at] = answer;
    return changed;
  };
  const routeTo = (/** @type {number} */ index) =>
    routeOf(link, save.id, exercises.length > 1 ? index : undefined);
  const nextOpen = () => work().answers.findIndex(({ percent }) => percent === undefined);
  const asked = Number(query.get("exercise")) - 1;
  const at = exercises[asked] ? asked : Math.max(0, nextOpen());

  const tabs = h("nav", { class: "pr-tabs", "aria-label": "Exercises" });
  const showTabs = () => {
    const links = work().answers.map(({ percent }, index) =>
      h(
        "a",
        { class: "button", href: routeTo(index), "aria-current": index === at ? "step" : null },
        `${index + 1}. ${KINDS[exercises[index].kind].title}`,
        percent !== undefined && h("span", { class: "badge good" }, `${percent}%`),
      ),
    );
    fill(tabs, links);
  };

  const saveFile = async () => {
    const { student, answers } = work();
    const steps = answers.map((answer) => answer.steps);
    const text = await ask("exercise.answers", { sheet: { ...sheet, student }, steps }, { signal });
    const name = `answers ${student}`.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 80);
    download(`${name}.json`, text, "application/json");
    const begun = answers.findIndex(({ draft }) => draft);
    if (begun < 0) return;
    const warning = `Exercise ${begun + 1} is not finished. The file holds only what you have checked.`;
    toast(warning, { tone: "warn" });
  };
  const handIn = () => {
    if (student) return saveFile();
    return askName(work().student ?? "", (name) => {
      save.write({ ...work(), student: name });
      return saveFile();
    });
  };
  const startAgain = async () => {
    const fate = "Your steps in this exercise are cleared, and so are its mistakes.";
    if (!(await confirmAction("Start this exercise again?", fate, "Start again"))) return;
    save.replace(withAnswer({ steps: [], isCleared: true }));
    navigate(routeTo(at));
  };
  const waysOn = () => {
    const [next, isAlone] = [nextOpen(), exercises.length === 1];
    /** @type {(label: string, run: () => unknown, isMain: boolean) => HTMLElement} */
    const way = (label, run, isMain) =>
      button(label, run, { kind: isMain ? "primary" : undefined, once: true });
    const another = way("Another like this", () => practise(exercise, signal), isAlone);
    if (next >= 0) return [way("Next exercise", () => navigate(routeTo(next)), true), another];
    const saving = way("Save your answers", handIn, !isAlone);
    return isAlone ? [another, saving] : [saving, another];
  };

  const exercise = exercises[at];
  const tools = [
    button("Start again", startAgain, { once: true }),
    button("Save answers", handIn, { once: true }),
    ...(takesFormula(exercise.kind)
      ? [sendButton("practice", () => parcelOf(exercise, words), signal)]
      : []),
  ];
  /** @type {Omit<import("./controller.js").Host, "signal">} */
  const host = {
    onTry: (answer) => {
      const draft = answer.percent === undefined ? work().answers[at].draft : undefined;
      save.write(withAnswer({ ...answer, draft }));
      showTabs();
    },
    onDraft: (draft) =>
      save.write(withAnswer({ ...work().answers[at], draft: draft || undefined })),
    tools,
    waysOn,
  };
  const [place, newest] = [h("div", {}), newestOnly(signal)];
  let words = hasBoard(exercise.kind) ? usualWords() : "logic";
  const show = async () => {
    const controller = new ExerciseController(exercise, words, { ...host, signal: newest() });
    await controller.open(work().answers[at]);
    fill(place, controller.element);
  };
  const switchTo = (/** @type {Words} */ chosen) => {
    words = chosen;
    prefer({ words });
    return show();
  };
  await show();
  setAddress(routeTo(at));
  setTitle(`${title} · Practice`);
  showTabs();
  const header = h(
    "header",
    { class: "pr-header" },
    button("All exercises", () => navigate("#/practice"), { icon: "back", iconOnly: true }),
    h("div", {}, h("h1", {}, title), student && h("p", { class: "muted" }, student)),
    hasBoard(exercise.kind) && wordsSwitch(words, switchTo),
  );
  root.append(h("div", { class: "stack pr-page" }, header, exercises.length > 1 && tabs, place));
  tabs.children[at].scrollIntoView({ block: "nearest", inline: "center" });
  makeRoom(place, header);
}

/**
 * The page never scrolls under a student's finger, so a phone makes room for the clauses before the
 * first tap: if they do not fit above the dock, it starts at the exercise's title.
 * @type {(exercise: HTMLElement, title: HTMLElement) => void}
 */
function makeRoom(exercise, title) {
  const clauses = exercise.querySelector(".tk-board")?.getBoundingClientRect();
  const lacking = clauses ? clauses.bottom + DOCK_HEIGHT - innerHeight : 0;
  if (lacking <= 0 || !matchMedia("(width < 44rem)").matches) return;
  scrollBy(0, title.getBoundingClientRect().top - 4);
}

/** @type {(known: string, then: (name: string) => unknown) => void} */
function askName(known, then) {
  const limits = { required: true, pattern: ".*\\S.*", maxlength: 100 };
  const input = h("input", { ...limits, type: "text", autocomplete: "name", value: known });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    dialog.close();
    return then(input.value.trim());
  };
  const form = h(
    "form",
    { class: "stack", onsubmit },
    h("p", {}, "The file holds your name and every step that you tried. You hand it in yourself."),
    field("Your name", input),
    h("p", {}, h("button", { class: "button primary", type: "submit" }, "Save the file")),
  );
  const dialog = openDialog("Save your answers", form);
  input.focus();
}
