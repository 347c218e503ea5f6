// The game itself: the grid, with its rules, tools and messages around it.

import { button, setAvailable } from "../../shell/controls.js";
import { fill, h, prefersStillness, update } from "../../shell/dom.js";
import { ask } from "../../shell/engine.js";
import { listenForShortcuts } from "../../shell/shortcuts.js";
import { openNewPuzzle, seedOf } from "../new-puzzle.js";
import { paramPhrases } from "../parameters.js";
import { isOutOfTime, layout } from "../parts.js";
import { isHitori } from "../puzzle.js";
import { routeOf } from "../routes.js";
import { openShare } from "../share.js";
import { changeRules } from "../to-workbench.js";
import { forPlayer, GRADES, sizeName } from "../words.js";
import { startClock } from "./clock.js";
import { hintPanel } from "./hints.js";
import { tipFor } from "./marking.js";
import { openOptions } from "./options.js";
import { Session } from "./session.js";
import { trialMode } from "./trial.js";
import { celebrate, winCard } from "./win.js";

/** @import { SavedGame } from "./saved-game.js" */

/**
 * @param {HTMLElement} root
 * @param {SavedGame} game
 * @param {AbortSignal} signal
 */
export async function mountPlay(root, game, signal) {
  const { puzzle } = game;
  const session = new Session(game, signal);
  const clock = startClock(session);
  const hints = hintPanel(session);
  const trial = trialMode(session);
  const rules = puzzle.presentation.rulesCard(puzzle, signal);
  const title = h("h1", { class: "pz-long" }, `${puzzle.title} ${sizeName(game.board)}`);
  const facts = h("p", { class: "pz-facts" }, "Counting the solutions…");
  const heading = h("div", { class: "pz-title" }, title, facts);
  const won = h("div", { class: "pz-slot" });

  const quiet = /** @type {const} */ ({ kind: "quiet" });
  const more = h(
    "div",
    { class: "pz-more" },
    trial.button,
    button("Restart", () => session.restart(), { icon: "restart", ...quiet }),
    button("Share", () => openShare(puzzle, game.marks, signal), { icon: "link", ...quiet }),
    button("Options", () => openOptions(session), { icon: "settings", ...quiet }),
  );
  if (!isHitori(game.board.kind)) {
    const change = () => changeRules(game.board, signal);
    rules.element.append(
      button("Change the rules", change, { icon: "edit", once: true, ...quiet }),
    );
  }
  root.classList.add("pz-playing");
  session.toolbar.append(hints.button);
  root.append(
    layout(
      [
        heading,
        clock.element,
        button("New", () => openNewPuzzle(game, signal), { icon: "plus", once: true }),
      ],
      session.grid.element,
      [
        session.keypad,
        session.toolbar,
        won,
        hints.element,
        session.errors,
        trial.element,
        rules.element,
        more,
        h("p", { class: "pz-tip" }, tipFor(puzzle)),
      ],
    ),
  );

  session.onMarks = () => {
    hints.dismiss();
    trial.show();
  };
  session.onPosition = ({ solved, errors }, justWon) => {
    rules.show(errors.map(({ rule }) => rule));
    // On a phone the errors may lie below the screen.
    const rule = errors[0] && forPlayer(errors[0].text).split(/ breaks? (?:the rule that )?/)[1];
    update(heading, { "data-error": rule && `Rule broken: ${rule}` });
    trial.show();
    clock.show();
    for (const control of [hints.button, trial.button]) setAvailable(control, !solved);
    fill(won, solved && winCard(session));
    if (!justWon) return;
    celebrate(session.grid);
    won.scrollIntoView({ block: "nearest", behavior: prefersStillness() ? "auto" : "smooth" });
  };
  listenForShortcuts({ hint: hints.advance, trial: trial.toggle, dismiss: hints.dismiss }, signal);
  // Not awaited: the rest need not wait for the engine.
  session.refresh();

  const solutions = await countSolutions(game, signal);
  const { grade } = game.record;
  const seed = seedOf(game.board);
  if (grade) title.append(" ", h("span", { class: "pz-grade" }, GRADES[grade]));
  const params = paramPhrases(puzzle.params, puzzle.switches).map((phrase) => ` · ${phrase}`);
  fill(facts, solutions, params, seed && h("span", { class: "pz-seed" }, ` · seed\u00a0${seed}`));
}

/**
 * Says how many solutions a game has, and records its grade if it has one.
 * @param {SavedGame} game
 * @param {AbortSignal} signal
 */
async function countSolutions(game, signal) {
  const unique = "Exactly one solution";
  if (game.record.grade) return unique;
  try {
    const verdict = await ask("puzzle.assess", { board: game.board }, { signal, seconds: 5 });
    if (verdict.kind === "several") return "Several solutions: any one wins";
    if (verdict.kind !== "unique") {
      return h(
        "a",
        { href: routeOf(game.board.kind, "explain", { game: game.id }) },
        `${verdict.kind === "misdrawn" ? "Not a proper puzzle" : "No solution"}: see why`,
      );
    }
    game.record.grade = verdict.grade;
    game.saveAside();
    return unique;
  } catch (error) {
    if (isOutOfTime(error)) return "Solutions not counted in time";
    throw error;
  }
}
