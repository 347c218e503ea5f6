// The dialog that makes a study link.

import { button, field, segmented, select, toggle } from "../shell/controls.js";
import { openDialog } from "../shell/dialog.js";
import { counted, fill, h } from "../shell/dom.js";
import { ask } from "../shell/engine.js";
import { copy } from "../shell/files.js";
import { reportDefect, sentenceOf } from "../shell/notify.js";
import { linkTo } from "../shell/router.js";
import { studyRoute } from "./progress.js";

/** @import { StudyAid, StudyPlan } from "../api.js" */

/** @type {[StudyAid, string][]} */
const AIDS = [
  ["hints", "Hints"],
  ["forced-moves", "Automatic forced moves"],
  ["light", "The win check, which shows whether the board can still be won"],
];

export const freshSeed = () => Math.floor(Math.random() * 2 ** 48);

/** @param {AbortSignal} signal */
export function openStudyMaker(signal) {
  /** @type {StudyPlan} */
  const plan = { name: "", rules: "classic", aids: [], games: 12, colors: 8, seed: freshSeed() };
  const name = h("input", { type: "text", required: true, maxlength: 60, placeholder: "week-3" });
  const games = h("input", { type: "number", required: true, min: 1, max: 200, value: plan.games });
  /** @type {[string, string][]} */
  const sizes = [6, 8, 10, 12].map((colors) => [String(colors), `${colors} colours`]);
  const size = select(sizes, String(plan.colors), (colors) => {
    plan.colors = Number(colors);
  });
  const rules = segmented(
    "Rules",
    [
      ["classic", "Classic"],
      ["one-token", "One-token"],
    ],
    plan.rules,
    (chosen) => {
      plan.rules = chosen;
    },
  );
  const aids = AIDS.map(([aid, label]) =>
    toggle(label, false, (isOn) => {
      plan.aids = isOn ? [...plan.aids, aid] : plan.aids.filter((other) => other !== aid);
    }),
  );
  const problem = h("div", { role: "alert", hidden: true, class: "notice bad" });
  const make = async (/** @type {Event} */ event) => {
    event.preventDefault();
    Object.assign(plan, { name: name.value, games: games.valueAsNumber });
    try {
      showLink(body, plan, await ask("lab.make-study", plan, { signal, seconds: 10 }));
    } catch (error) {
      reportDefect(error);
      fill(problem, sentenceOf(error)).hidden = false;
    }
  };
  const form = h(
    "form",
    { class: "stack", onsubmit: make },
    field("Name of the study", name),
    h("div", { class: "lab-pair" }, field("Boards", games), field("Size", size)),
    rules,
    h("fieldset", { class: "lab-aids" }, h("legend", {}, "Players may use"), aids),
    problem,
    h("button", { class: "button primary", "data-once": true }, "Make the link"),
  );
  const body = h("div", { class: "stack" }, form);
  openDialog("Make a study link", body);
  name.focus();
}

/**
 * @param {HTMLElement} body
 * @param {StudyPlan} plan
 * @param {string} link
 */
function showLink(body, { games }, link) {
  const url = linkTo(studyRoute(link));
  const text = h("textarea", { readonly: true, rows: 4 }, url);
  text.addEventListener("focus", () => text.select());
  const copyIt = button("Copy the link", () => copy(url, "Link"), {
    icon: "copy",
    kind: "primary",
  });
  const isLocal = /^(localhost|127\..*|\[::1\])$/.test(location.hostname);
  fill(
    body,
    h(
      "p",
      {},
      `The link holds the ${counted(games, "board")}, so keep it: nothing is stored elsewhere. `,
      "At the end, each player saves a log to hand in.",
    ),
    field("Study link", text),
    isLocal &&
      h(
        "p",
        { class: "notice warn" },
        "This address leads to each player’s own computer, so they need tokensat running there. ",
        "To use another site or server, put its address before the #.",
      ),
    h("div", { class: "row" }, copyIt, h("a", { class: "button", href: url }, "Try it")),
  );
  copyIt.focus();
}
