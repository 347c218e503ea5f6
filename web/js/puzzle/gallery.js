// Where Puzzles opens: a card for each kind, shipped or the user's own, with its game in progress.

import { fill, h } from "../shell/dom.js";
import { EngineError } from "../shell/engine.js";
import { icon } from "../shell/icons.js";
import { setTitle } from "../shell/router.js";
import { isEmpty } from "./editor/board.js";
import { marksMade } from "./game.js";
import { asDrawn } from "./marks.js";
import { describe, isSameKind, shippedKinds } from "./puzzle.js";
import { routeOf } from "./routes.js";
import { currentAmong, drafts, gameName, games, isOwnWin, progressOf } from "./saves.js";
import { thumbnail } from "./thumbnail.js";
import { sizeName } from "./words.js";

/** @import { PuzzleBoard, PuzzleKind } from "../api.js" */
/** @import { Entry } from "../shell/store.js" */
/** @import { GameRecord } from "./game.js" */
/** @import { Mark } from "./marks.js" */
/** @import { DraftRecord } from "./saves.js" */

/**
 * @typedef {object} Card
 * @property {string} title
 * @property {string} [gist] Without one, the instructions of its picture stand in.
 * @property {string} route
 * @property {{ text: string, isOpen: boolean }} [state]
 * @property {{ board: PuzzleBoard, marks: Mark[], isSolution?: boolean }} picture
 */

/** @type {(root: HTMLElement, signal: AbortSignal) => Promise<void>} */
export async function mountGallery(root, signal) {
  setTitle("Puzzles");
  root.append(h("h1", {}, "Puzzles"));
  const [kinds, played] = [await shippedKinds(signal), games.list()];
  /** @type {Card[]} */
  const shipped = kinds.map(({ name, title, gist, picture: { board, values } }) => ({
    title,
    gist,
    route: `#/puzzles/${name}`,
    state: stateOf(played, { name }),
    picture: { board, marks: values, isSolution: true },
  }));
  const [own, rest] = [ownCards(played, drafts.list()), shipped.map(drawn)];
  const mine = own.map(drawn);
  /** @type {(label: string, items: HTMLElement[]) => HTMLElement[]} */
  const section = (label, items) =>
    items.length > 0
      ? [h("h2", { class: "pz-label" }, label), h("ul", { class: "pz-gallery" }, items)]
      : [];
  /** @type {(cards: typeof rest, isOpen: boolean) => HTMLElement[]} */
  const those = (cards, isOpen) =>
    cards.filter(({ card }) => Boolean(card.state?.isOpen) === isOpen).map((it) => it.element);
  root.append(
    ...section("In progress", those([...rest, ...mine], true)),
    ...section("Choose a kind", those(rest, false)),
    ...section("Your own kinds", [...those(mine, false), invitation()]),
  );
  // One at a time, from the top: each request in flight takes a worker of its own.
  const all = [...rest, ...mine];
  for (const element of root.querySelectorAll(".pz-gallery > li")) {
    await all.find((it) => it.element === element)?.illustrate(signal);
  }
}

/** @type {(played: Entry<GameRecord>[], kind: PuzzleKind) => Card["state"]} */
function stateOf(played, kind) {
  const current = currentAmong(games, played, kind)?.data;
  if (current && current.played > 0 && !current.solved) {
    return { text: `${gameName(current)}, ${progressOf(current)}`, isOpen: true };
  }
  const wins = played.filter(({ data }) => isOwnWin(data) && isSameKind(data.board.kind, kind));
  return wins.length > 0 ? { text: `${wins.length} solved`, isOpen: false } : undefined;
}

/**
 * A card for each text of rules that a game or a draft has, the latest first.
 * @type {(played: Entry<GameRecord>[], sketched: Entry<DraftRecord>[]) => Card[]}
 */
function ownCards(played, sketched) {
  const latest = [...played, ...sketched].sort((one, other) => other.revision - one.revision);
  const texts = new Set(latest.flatMap(({ data }) => data.board.kind.rules ?? []));
  return [...texts].map((rules) => {
    const game = currentAmong(games, played, { rules });
    if (game) {
      const { board, title, played: count } = game.data;
      /** @type {Mark[]} */
      const marks = [];
      for (const [place, mark] of marksMade(game.data, count)) marks[place] = mark;
      const route = routeOf(board.kind, "play", { game: game.id });
      return { title, route, state: stateOf(played, board.kind), picture: { board, marks } };
    }
    const { id, data } = /** @type {Entry<DraftRecord>} */ (
      currentAmong(drafts, sketched, { rules })
    );
    const text = `${isEmpty(data.board) ? "Empty draft" : "Draft"}, ${sizeName(data.board)}`;
    return {
      title: data.title,
      route: routeOf(data.board.kind, "edit", { draft: id }),
      state: { text, isOpen: false },
      picture: { board: data.board, marks: [] },
    };
  });
}

/** A card's words are there at once, and its picture follows. @param {Card} card */
function drawn(card) {
  const { title, gist, route, state, picture } = card;
  const [frame, rule] = [h("div", { class: "pz-thumb" }), h("p", { class: "muted" }, gist)];
  const element = h(
    "li",
    { class: "card linked" },
    frame,
    h(
      "div",
      {},
      h("h3", {}, h("a", { href: route }, title)),
      rule,
      state && h("p", { class: state.isOpen ? "pz-state pz-open" : "pz-state" }, state.text),
    ),
  );
  /** @param {AbortSignal} signal */
  const illustrate = async (signal) => {
    try {
      const puzzle = await describe(picture.board, signal);
      if (!gist) rule.textContent = puzzle.instructions;
      const { marks, isSolution } = picture;
      const shown = isSolution ? asDrawn(puzzle, marks.map(Number)) : marks;
      fill(frame, thumbnail(puzzle, shown, signal));
    } catch (error) {
      // A draft that its rules refuse has no picture, and is told why in the editor.
      if (!(error instanceof EngineError)) throw error;
    }
  };
  return { card, element, illustrate };
}

const invitation = () =>
  h(
    "li",
    { class: "card linked" },
    h("div", { class: "pz-thumb pz-invent" }, icon("edit")),
    h(
      "div",
      {},
      h("h3", {}, h("a", { href: "#/logic/example/kind" }, "Invent a kind")),
      h("p", { class: "muted" }, "Write a few rules. It is played and set like any other."),
    ),
  );
