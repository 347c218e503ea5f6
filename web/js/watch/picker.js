// The menus that choose a solver and its rule.

import { button, field, select } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { ask, EngineError } from "../shell/engine.js";
import { pickFile, readText } from "../shell/files.js";
import { SOLVER_TITLES, takesRule } from "./route.js";

/** @import { WatchRule, WatchSolver } from "../api.js" */
/** @import { Player } from "./route.js" */

/** @typedef {Map<string, WatchRule>} Rules The rules on offer, by their `rule`. */

/**
 * @param {Player} player
 * @param {Rules} rules
 */
export function playerTitle(player, rules) {
  const solver = SOLVER_TITLES[player.solver];
  const isPlain = !takesRule(player) || player.rule === "usual";
  return isPlain ? solver : `${solver} (${rules.get(player.rule)?.title})`;
}

/**
 * A player's rule, or an error that says where its text came from.
 * @param {Player} player
 * @param {string} source
 * @param {AbortSignal} signal
 */
export function readRule(player, source, signal) {
  return ask("watch.rule", player, { signal }).catch((error) => {
    if (!(error instanceof EngineError) || error.line === null) throw error;
    throw new Error(`In ${source}, line ${error.line}, column ${error.column}: ${error.message}`);
  });
}

/**
 * @param {string} name What to call this player's solver.
 * @param {Player} player It is changed in place.
 * @param {Rules} rules A rule from a file is added.
 * @param {(player: Player, solver: WatchSolver) => Player} recast
 * @param {() => void} onchange
 * @param {AbortSignal} signal
 */
export function playerPicker(name, player, rules, recast, onchange, signal) {
  const solvers = /** @type {[WatchSolver, string][]} */ (Object.entries(SOLVER_TITLES));
  const solverMenu = select(solvers, player.solver, (solver) => change(recast(player, solver)));
  const ruleMenu = select([], player.rule, (rule) => change({ rule }));
  const load = button("Load a rule file", loadRule, { icon: "upload", iconOnly: true });
  const ruleField = field(name === "Solver" ? "Rule" : `${name}’s rule`, ruleMenu);
  const element = h("div", { class: "watch-picker" }, field(name, solverMenu), ruleField, load);

  function refresh() {
    const offered = [...rules.values()].filter(({ solvers }) => solvers.includes(player.solver));
    // An open menu would close if its options were replaced.
    if (
      offered.length !== ruleMenu.length ||
      offered.some(({ rule }, at) => rule !== ruleMenu.options[at].value)
    ) {
      fill(
        ruleMenu,
        offered.map(({ rule, title }) => h("option", { value: rule }, title)),
      );
    }
    ruleMenu.value = player.rule;
    element.dataset.solver = player.solver;
    ruleField.hidden = !takesRule(player);
    load.hidden = !takesRule(player);
  }

  /** @param {Partial<Player>} changes */
  function change(changes) {
    Object.assign(player, changes);
    refresh();
    onchange();
  }

  async function loadRule() {
    const file = await pickFile();
    if (!file) return;
    const text = await readText(file);
    const args = { solver: player.solver, rule: text };
    const rule = await readRule(args, file.name, signal);
    rules.set(rule.rule, rule);
    change({ rule: rule.rule });
  }

  // The other player may have loaded a rule since.
  ruleMenu.addEventListener("focus", refresh);
  refresh();
  return element;
}
