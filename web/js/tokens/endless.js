// Generated boards, one after another.

import { button, segmented } from "../shell/controls.js";
import { openDialog } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { ask } from "../shell/engine.js";
import { toast } from "../shell/notify.js";
import { navigate } from "../shell/router.js";
import { GRADES, KINDS, keepBoard, mountGenerated, SECONDS_TO_GENERATE } from "./generated.js";
import { idIn } from "./keeping.js";
import { gameId, games, prefer, preferences, routeOf } from "./saves.js";

/** @import { TokenGrade } from "../api.js" */
/** @import { Preferences } from "./saves.js" */

const SIZES = ["small", "medium", "large", "huge"];
/** By size. With fewer colours than a grade's first, luck wins too often. @type {Record<TokenGrade, number[]>} */
const COLORS = {
  easy: [6, 9, 12, 20],
  medium: [8, 10, 12, 20],
  hard: [12, 14, 16, 20],
  expert: [12, 14, 16, 20],
};

/** @param {Preferences["endless"]} choice */
const colorsFor = ({ grade, size }) => COLORS[grade]?.[SIZES.indexOf(size)] ?? null;

/** @param {string} word */
const capital = (word) => word[0].toUpperCase() + word.slice(1);

/** @type {import("../shell/router.js").Screen["mount"]} */
export async function mountEndless(root, { path, query, signal }) {
  const named = path[1] && idIn(`endless/${path[1]}`, query);
  const isKnown = named && games.get(named);
  if (named && !isKnown) toast("That board is not saved in this browser, so here is another.");
  const id = (isKnown ? named : games.currentId("endless/")) ?? (await generate(signal));
  const another = async () => navigate(routeOf(await generate(signal), {}));
  await mountGenerated(root, id, {
    eyebrow: "Endless",
    next: { label: "Another board", run: another },
    skip: { label: "New board", icon: "dice", run: () => chooseBoard(another) },
    signal,
  });
}

/** Saves a new board as the preferences ask, and gives its game's id. @param {AbortSignal} signal */
async function generate(signal) {
  const { endless } = preferences();
  const { grade, kind } = endless;
  const infeasible = kind === "infeasible" || (kind === "surprise" && Math.random() < 0.5);
  const board = await ask(
    "tokens.generate",
    {
      colors: colorsFor(endless),
      boxes: null,
      grade,
      unique: kind !== "any" && !infeasible,
      infeasible,
      seed: Math.floor(Math.random() * 2 ** 48),
    },
    { signal, seconds: SECONDS_TO_GENERATE },
  );
  const rules = canBeImpossible(kind) ? "classic" : endless.rules;
  const id = gameId.endless(board);
  keepBoard(id, board, { title: `${capital(grade)} board`, grade, kind, rules });
  return id;
}

/** Only the classic rules can refute a board. @param {string} kind */
function canBeImpossible(kind) {
  return kind === "infeasible" || kind === "surprise";
}

/** @param {() => Promise<void>} start */
function chooseBoard(start) {
  const chosen = { ...preferences().endless };
  const summary = h("p", { class: "notice" });
  /** @param {Partial<Preferences["endless"]>} change */
  const choose = (change) => {
    Object.assign(chosen, change);
    summary.textContent = `${colorsFor(chosen)} colours. ${KINDS[chosen.kind][0]} ${GRADES[chosen.grade]}`;
    rules.hidden = canBeImpossible(chosen.kind);
  };
  /** @type {(key: keyof typeof chosen, legend: string, options: [string, string][]) => HTMLElement} */
  const row = (key, legend, options) =>
    h(
      "div",
      { class: "field" },
      h("span", { "aria-hidden": true }, legend),
      segmented(legend, options, chosen[key], (value) => choose({ [key]: value })),
    );
  /** @type {(keys: string[]) => [string, string][]} */
  const named = (keys) => keys.map((key) => [key, capital(key)]);
  const rules = row("rules", "Rules", named(["classic", "one-token"]));
  const play = () => {
    prefer({ endless: chosen });
    return start();
  };
  choose({});
  const dialog = openDialog(
    "New board",
    row("grade", "Grade", named(Object.keys(GRADES))),
    row("size", "Size", named(SIZES)),
    row("kind", "Solutions", [
      ["unique", "One"],
      ["any", "Any"],
      ["infeasible", "None"],
      ["surprise", "Secret"],
    ]),
    rules,
    summary,
    button("Play", play, { icon: "play", kind: "primary", once: true }),
  );
  dialog.classList.add("tk-new-board");
}
