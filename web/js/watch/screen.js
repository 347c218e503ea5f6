// Watch: solvers play a board of tokens, and say why they take each step.

import { ask } from "../shell/engine.js";
import { checkCourse } from "./conventions.js";
import { showGallery } from "./gallery.js";
import { readRule } from "./picker.js";
import { COURSE_KEYS, readSetup } from "./route.js";
import { Stage } from "./stage.js";

/** @type {import("../shell/router.js").Screen["mount"]} */
export async function mount(root, { path: [link], query, signal }) {
  const setup = readSetup(query);
  const [catalogue, game, ...asked] = await Promise.all([
    ask("watch.examples", {}, { signal }),
    link ? ask("tokens.open", { link }, { signal }) : null,
    ...setup.players.map((player) => readRule(player, "this link’s rule", signal)),
  ]);
  setup.players = setup.players.map((player, at) => ({ ...player, rule: asked[at].rule }));
  const rules = new Map([...catalogue.rules, ...asked].map((rule) => [rule.rule, rule]));
  if (game) {
    if (setup.wishes.some(({ token }) => !game.board.colors[Math.abs(token) - 1])) {
      throw new Error("a guess in this link names a colour that its board does not have");
    }
    await checkCourse(game.board, setup.course, signal);
    const example = catalogue.examples.find((example) => example.link === link);
    root.append(new Stage({ board: game.board, link, example, rules, signal }, setup).element);
  } else {
    const isChosen = ["solver", "rule", "rival", "words", ...Object.keys(COURSE_KEYS)].some((key) =>
      query.has(key),
    );
    await showGallery(root, catalogue.examples, isChosen ? setup : undefined, rules, signal);
  }
}
