// Generated boards, one after another.

import { button, segmented } from "../shell/controls.js";
import { openDialog } from "../shell/dialog.js";
import { h } from "../shell/dom.js";
import { ask } from "../shell/engine.js";
import { toast } from "../shell/notify.js";
import { navigate, setAddress } from "../shell/router.js";
import { idIn, keepGame, unlessDamaged } from "./keeping.js";
import { PlayScreen } from "./play/screen.js";
import { gameId, games, prefer, preferences, routeOf } from "./saves.js";

/** @import { TokenGrade } from "../api.js" */
/** @import { Preferences } from "./saves.js" */

/** @type {Record<TokenGrade, string>} */
const GRADES = {
  easy: "Last tokens and one-shape colours are enough.",
  medium: "You will need to look up to three forced moves ahead.",
  hard: "You will need a long look-ahead.",
  expert: "You will need a choice within a choice.",
};
/** @type {Record<string, number>} */
const COLORS = { small: 6, medium: 9, large: 12, huge: 20 };
/** @type {Record<string, string>} */
const KINDS = {
  unique: "It has exactly one solution.",
  any: "It can be won.",
  infeasible: "It cannot be won: prove it.",
  surprise: "Win it, or prove that it cannot be won.",
};

/** @param {string} word */
const capital = (word) => word[0].toUpperCase() + word.slice(1);

/** @type {import("../shell/router.js").Screen["mount"]} */
export async function mountEndless(root, { path, query, signal }) {
  const named = path[1] && idIn(`endless/${path[1]}`, query);
  const isKnown = named && games.get(named);
  if (named && !isKnown) toast("That board is not saved in this browser, so here is another.");
  const id = (isKnown ? named : games.currentId("endless/")) ?? (await generate(signal));
  const saved = games.get(id);
  const board = saved && (await unlessDamaged(id, ask("tokens.paint", saved, { signal })));
  if (!board) return navigate("#/tokens/endless", { replace: true });
  setAddress(routeOf(id, saved));
  const { title = "Endless board", lesson, rules } = saved;
  const game = { board, fresh: { rules, moves: [] }, about: { title, lesson }, signal };
  const { session, onSave } = await keepGame(id, game);
  const another = async () => navigate(routeOf(await generate(signal), {}));
  const screen = new PlayScreen(session, {
    title,
    lesson,
    eyebrow: "Endless",
    next: { label: "Another board", run: another },
    skip: { label: "New board", icon: "dice", run: () => chooseBoard(another) },
    onSave,
    signal,
  });
  root.append(screen.element);
}

/** Saves a new board as the preferences ask, and gives its game's id. @param {AbortSignal} signal */
async function generate(signal) {
  const { endless, aids } = preferences();
  const { grade, size, kind } = endless;
  const infeasible = kind === "infeasible" || (kind === "surprise" && Math.random() < 0.5);
  const { colors, boxes } = await ask(
    "tokens.generate",
    {
      colors: COLORS[size] ?? null,
      boxes: null,
      grade,
      unique: kind !== "any" && !infeasible,
      infeasible,
      seed: Math.floor(Math.random() * 2 ** 48),
    },
    { signal },
  );
  const rules = canBeImpossible(kind) ? "classic" : endless.rules;
  const board = { colors, boxes };
  const about = { title: `${capital(grade)} board`, lesson: `${KINDS[kind]} ${GRADES[grade]}` };
  const id = gameId.endless(board);
  if (!games.get(id)) games.put(id, { board, rules, moves: [], undone: [], aids, ...about });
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
    summary.textContent = `${COLORS[chosen.size]} colours. ${KINDS[chosen.kind]} ${GRADES[chosen.grade]}`;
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
  /** @type {(table: object) => [string, string][]} */
  const named = (table) => Object.keys(table).map((key) => [key, capital(key)]);
  const rules = row("rules", "Rules", named({ classic: 0, "one-token": 0 }));
  const play = () => {
    prefer({ endless: chosen });
    return start();
  };
  choose({});
  const dialog = openDialog(
    "New board",
    row("grade", "Grade", named(GRADES)),
    row("size", "Size", named(COLORS)),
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
