// The puzzle screens. `#/puzzles` is the gallery, `#/puzzles/KIND[/VIEW]` the latest game or draft of
// a kind, and `#/puzzles[/VIEW[/PAYLOAD]][?game=ID&draft=ID]` a view of some saves. `#/hitori` stands
// for `#/puzzles/hitori`. A payload gives its puzzle a save, and the address then names that, so that
// a reload finds the moves made since.

import { fill, h } from "../shell/dom.js";
import { ask, EngineError } from "../shell/engine.js";
import { icon } from "../shell/icons.js";
import { toast } from "../shell/notify.js";
import { setAddress, setTitle } from "../shell/router.js";
import { openDraft } from "./editor/draft.js";
import { mountEditor } from "./editor/editor.js";
import { mountExplanation } from "./explain.js";
import { mountGallery } from "./gallery.js";
import { adopt, firstPuzzle } from "./open.js";
import { inPlainWords } from "./parts.js";
import { mountPlay } from "./play/play.js";
import { SavedGame } from "./play/saved-game.js";
import { describe, isSameKind } from "./puzzle.js";
import { routeOf } from "./routes.js";
import { mountSat } from "./sat/steps.js";
import { mountTokens } from "./sat/tokens.js";
import { currentOf, drafts, games, takeInOldSaves } from "./saves.js";

/** @import { PuzzleGame, PuzzleKind } from "../api.js" */
/** @import { Route } from "../shell/router.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @import { ViewName } from "./routes.js" */

/** @typedef {(root: HTMLElement, game: SavedGame, signal: AbortSignal) => Promise<void>} View */

const VIEWS = { play: mountPlay, explain: mountExplanation, sat: mountSat, tokens: mountTokens };

/**
 * Each view with its tab's label, whose first part is dropped on a narrow screen.
 * @type {[ViewName, string, string][]}
 */
const TABS = [
  ["play", "", "Play"],
  ["explain", "", "Explain"],
  ["sat", "See it as ", "SAT"],
  ["tokens", "", "As tokens"],
  ["edit", "", "Editor"],
];

/** @type {import("../shell/router.js").Screen["mount"]} */
export async function mount(root, route) {
  const { area, path, signal } = route;
  const viewNamed = (/** @type {string | undefined} */ name) =>
    TABS.find(([view]) => view === name)?.[0];
  const hasName = area !== "hitori" && path.length > 0 && !viewNamed(path[0]);
  const [first = "play", link, ...rest] = hasName ? path.slice(1) : path;
  const view = viewNamed(first);
  if (!view || rest.length > 0) throw new Error("There is no page at this address.");
  const name = hasName ? path[0] : area === "hitori" ? area : undefined;
  const kind = name === undefined ? undefined : { name };
  takeInOldSaves();
  if (!kind && path.length === 0 && !known(games, route.query.get("game"))) {
    setAddress("#/puzzles");
    root.classList.add("pz-gallery-screen");
    return mountGallery(root, signal);
  }
  const linked = link === undefined ? undefined : await ask("puzzle.open", { link }, { signal });
  const tabs = h("nav", { class: "pz-tabs" });
  root.classList.add("puzzle-screen");

  if (view === "edit") {
    const opened = await draftFor(route, kind, linked);
    const { draft, game } = opened;
    draft.onMove = () => showPlace(tabs, draft.puzzle, view, { game, draft: draft.id });
    draft.onMove();
    root.append(tabs);
    return mountEditor(root, draft, games.get(game)?.board, signal);
  }
  const game = await gameFor(route, kind, linked);
  game.onMove = () => showPlace(tabs, game.puzzle, view, { game: game.id });
  game.onMove();
  root.append(tabs);
  await VIEWS[view](root, game, signal);
}

/**
 * The id that an address names, if this device has that save.
 * @type {(saves: typeof games | typeof drafts, id: string | null) => string | undefined}
 */
function known(saves, id) {
  if (id === null || saves.get(id)) return id ?? undefined;
  const text = "This address names a save that this browser does not have.";
  toast(`${text} To pass a puzzle on, use its Share or Export button.`, { tone: "warn" });
  return undefined;
}

/** @type {(route: Route, kind?: PuzzleKind, linked?: PuzzleGame) => Promise<SavedGame>} */
async function gameFor({ query, signal }, kind, linked) {
  const id = linked
    ? await adopt(linked, signal)
    : (known(games, query.get("game")) ??
      currentOf(games, kind) ??
      (await adopt(await firstPuzzle(kind?.name ?? "hitori", signal), signal)));
  const { board } = /** @type {import("./game.js").GameRecord} */ (games.get(id));
  const puzzle = await describe(board, signal).catch((error) => {
    // It would otherwise stand in the way of every visit.
    if (error instanceof EngineError && error.kind === "invalid") games.setAside(id);
    throw inPlainWords(error);
  });
  return new SavedGame(puzzle, id, signal);
}

/**
 * The draft to edit, and the id of the game of its kind that the other tabs lead to.
 * @param {Route} route
 * @param {PuzzleKind} [asked]
 * @param {PuzzleGame} [linked]
 */
async function draftFor({ query, signal }, asked, linked) {
  const id = linked ? undefined : known(drafts, query.get("draft"));
  const beside = query.get("game") ?? currentOf(games, asked) ?? "";
  const named = id === undefined ? undefined : drafts.get(id);
  const model = (linked ?? named ?? games.get(beside))?.board;
  const kind = model?.kind ?? asked ?? { name: "hitori" };
  const besideKind = games.get(beside)?.board.kind;
  const game = besideKind && isSameKind(besideKind, kind) ? beside : currentOf(games, kind);
  const from = { id: id ?? currentOf(drafts, kind), kind, model, linked: linked?.board };
  return { draft: await openDraft(from, signal), game };
}

/**
 * Puts a view of some saves in the address, the title and the tabs.
 * @type {(tabs: HTMLElement, puzzle: Puzzle, current: ViewName, saves: { game?: string, draft?: string }) => void}
 */
function showPlace(tabs, { board, title }, current, saves) {
  setAddress(routeOf(board.kind, current, saves));
  setTitle(title);
  tabs.setAttribute("aria-label", title);
  // A user's own kind has no game to show until its first puzzle is played.
  const hasGame = Boolean(saves.game ?? board.kind.name);
  const links = TABS.filter(([view]) => hasGame || view === "edit").map(([view, prefix, label]) =>
    h(
      "a",
      {
        href: routeOf(board.kind, view, view === "edit" ? saves : { game: saves.game }),
        "aria-label": prefix + label,
        "aria-current": view === current ? "page" : null,
      },
      prefix && h("span", { class: "pz-roomy" }, prefix),
      label,
    ),
  );
  const label = "All puzzles";
  const back = h("a", { class: "pz-back", href: "#/puzzles", "aria-label": label, title: label });
  fill(tabs, fill(back, icon("grid")), links);
}
