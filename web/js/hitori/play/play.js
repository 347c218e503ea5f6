// The game itself: the grid, with its rules, tools and messages around it.

import { button, setAvailable } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { ask } from "../../shell/engine.js";
import { listenForShortcuts } from "../../shell/shortcuts.js";
import { openNewPuzzle, seedOf } from "../new-puzzle.js";
import { isOutOfTime, layout } from "../parts.js";
import { saveGame } from "../saves.js";
import { openShare } from "../share.js";
import { GRADES, sizeName } from "../words.js";
import { startClock } from "./clock.js";
import { hintPanel } from "./hints.js";
import { openOptions } from "./options.js";
import { rulesCard } from "./rules.js";
import { Session } from "./session.js";
import { trialMode } from "./trial.js";
import { celebrate, winCard } from "./win.js";

/** @import { Game } from "../game.js" */

/**
 * @param {HTMLElement} root
 * @param {Game} game
 * @param {AbortSignal} signal
 */
export async function mountPlay(root, game, signal) {
  const session = new Session(game, signal);
  const clock = startClock(session);
  const hints = hintPanel(session);
  const trial = trialMode(session);
  const rules = rulesCard();
  const title = h("h1", {}, sizeName(game.board));
  const facts = h("p", { class: "hi-facts" }, "Counting the solutions…");
  const won = h("div", { class: "hi-slot" });
  const tip =
    "Tap or click a cell to shade it, again to circle it as white, and again to clear it.";

  const quiet = /** @type {const} */ ({ kind: "quiet" });
  const more = h(
    "div",
    { class: "hi-more" },
    trial.button,
    button("Restart", () => session.restart(), { icon: "restart", ...quiet }),
    button("Share", () => openShare(game.toRequest()), { icon: "link", ...quiet }),
    button("Options", () => openOptions(session), { icon: "settings", ...quiet }),
  );
  session.toolbar.append(hints.button);
  root.append(
    layout(
      [
        h("div", { class: "hi-title" }, title, facts),
        clock.element,
        button("New", () => openNewPuzzle(game), { icon: "plus" }),
      ],
      session.grid.element,
      [
        session.toolbar,
        won,
        hints.element,
        session.errors,
        trial.element,
        rules.element,
        more,
        h("p", { class: "hi-tip" }, tip),
      ],
    ),
  );

  session.onMarks = () => {
    hints.dismiss();
    trial.show();
  };
  session.onPosition = ({ solved, errors }, justWon) => {
    rules.show(errors.map(({ rule }) => rule));
    trial.show();
    clock.show();
    for (const control of [hints.button, trial.button]) setAvailable(control, !solved);
    fill(won, solved && winCard(session));
    if (justWon) celebrate(session.grid);
  };
  listenForShortcuts({ hint: hints.advance, trial: trial.toggle, dismiss: hints.dismiss }, signal);
  // Not awaited: a quick first move cancels it.
  session.refresh();

  const solutions = await countSolutions(game, signal);
  const { grade } = game.record;
  const seed = seedOf(game.board);
  if (grade) title.append(" ", h("span", { class: "hi-grade" }, GRADES[grade].name));
  fill(facts, solutions, seed && h("span", { class: "hi-seed" }, ` · seed\u00a0${seed}`));
}

/**
 * Says how many solutions a game has, and records its grade if it has one.
 * @param {Game} game
 * @param {AbortSignal} signal
 */
async function countSolutions(game, signal) {
  const unique = "Exactly one solution";
  if (game.record.grade) return unique;
  try {
    const verdict = await ask("hitori.assess", { board: game.board }, { signal, seconds: 5 });
    if (verdict.kind === "several") return "Several solutions: any one wins";
    if (verdict.kind === "unsolvable") {
      return h("a", { href: "#/hitori/explain" }, "No solution: see why");
    }
    game.record.grade = verdict.grade;
    saveGame(game);
    return unique;
  } catch (error) {
    if (isOutOfTime(error)) return "Solutions not counted in the time allowed";
    throw error;
  }
}
