// The routes of the token game.

import { ask } from "../shell/engine.js";
import { navigate, setAddress } from "../shell/router.js";
import { newId, originalOf } from "../shell/store.js";
import { mountDaily } from "./daily.js";
import { mountEndless } from "./endless.js";
import { mountHome } from "./home.js";
import { idIn, keepGame } from "./keeping.js";
import { watchSolver } from "./open.js";
import { PlayScreen } from "./play/screen.js";
import { gameId, games, isNewcomer, markSolved, routeOf, sizeOf, startingAids } from "./saves.js";
import { TaskScreen } from "./task/screen.js";

/** @import { Route } from "../shell/router.js" */

/** @type {import("../shell/router.js").Screen["mount"]} */
export async function mount(root, route) {
  const [page] = route.path;
  if (page === "play") return mountLink(root, route);
  if (page === "endless") return mountEndless(root, route);
  if (page === "daily") return mountDaily(root, route);
  if (page === "own")
    return navigate(["#/logic", ...route.path.slice(1)].join("/"), { replace: true });
  const chapters = await ask("tokens.course", {}, { signal: route.signal });
  if (page === "level") return mountLevel(root, route, chapters);
  if (page !== undefined && page !== "levels") throw new Error("There is no page at this address.");
  // A newcomer meets a board, not a menu.
  if (page === "levels" || !isNewcomer()) {
    return mountHome(root, chapters, Number(route.query.get("at")));
  }
  navigate(`#/tokens/level/${chapters[0].levels[0].id}`, { replace: true });
}

/**
 * @param {HTMLElement} root
 * @param {Route} route
 * @param {import("../api.js").TokenChapter[]} chapters
 */
async function mountLevel(root, { path, query, signal }, chapters) {
  const levels = chapters.flatMap((chapter) => chapter.levels);
  const index = levels.findIndex(({ id }) => id === path[1]);
  if (index < 0) throw new Error("There is no such level.");
  const [level, following] = levels.slice(index);
  const setting = {
    eyebrow: `Level ${index + 1} of ${levels.length}`,
    place: index + 1,
    next: following
      ? { label: "Next level", run: () => navigate(`#/tokens/level/${following.id}`) }
      : { label: "On to Practice", run: () => navigate("#/practice") },
    onEnd: () => markSolved(level.id),
    signal,
  };
  if (level.task) {
    const screen = new TaskScreen(level, level.task, { ...setting, id: idIn(level.id, query) });
    await screen.open();
    markSolved();
    return root.append(screen.element);
  }
  const { session, onSave } = await keepGame(idIn(gameId.level(level.id), query), {
    board: level.board,
    fresh: { rules: level.rules, moves: [] },
    about: { title: `Level ${index + 1}: ${level.title}` },
    signal,
  });
  markSolved();
  const screen = new PlayScreen(session, {
    ...level,
    ...setting,
    controls: levels.slice(0, index + 1).flatMap(({ introduces }) => introduces ?? []),
    levelRules: level.rules,
    onSave,
  });
  screen.element.classList.toggle("tk-first", index === 0);
  root.append(screen.element);
}

/**
 * A link stands for its position, and a game played from it gets a name in the address.
 * @type {(root: HTMLElement, route: Route) => Promise<void>}
 */
async function mountLink(root, { path, query, signal }) {
  const link = path[1] ?? "";
  const { board, rules, moves } = await ask("tokens.open", { link }, { signal });
  const original = gameId.link(link);
  const played = games.list().filter(({ id }) => originalOf(id) === original);
  const unfinished = played.at(0)?.data.isOver ? undefined : played.at(0)?.id;
  let id = idIn(original, query);
  if (id === original) {
    id = (moves.length === 0 && unfinished) || `${original}~${newId()}`;
    setAddress(routeOf(id, { link }));
  }
  const resume = () => navigate(routeOf(unfinished ?? id, { link }));
  const hasOther = unfinished !== undefined && !games.get(id);
  const fresh = { rules, moves, aids: startingAids() };
  const { session, onSave } = await keepGame(id, { board, fresh, about: { link }, signal });
  const screen = new PlayScreen(session, {
    title: sizeOf(board),
    eyebrow: "Free play",
    next: { label: "Watch a solver play it", run: () => watchSolver(session.game, signal) },
    skip: hasOther ? { label: "Resume my game", run: resume } : undefined,
    onSave,
    signal,
  });
  root.append(screen.element);
}
