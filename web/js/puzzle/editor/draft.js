// The puzzle that a setter is working on, with its history. Boards are never changed in place.

import { EngineError } from "../../shell/engine.js";
import { newId } from "../../shell/store.js";
import { plainLayout } from "../grid/layout.js";
import { boardId, describe, presentationOf, sampleOf } from "../puzzle.js";
import { drafts } from "../saves.js";
import { SIGNS } from "../signs.js";
import { sizeName } from "../words.js";

/** @import { PuzzleBoard, PuzzleKind } from "../../api.js" */
/** @import { Puzzle } from "../puzzle.js" */

const MAX_UNDO = 500;

/**
 * A board of another size, with the old clues at its top left. Regions grow into the new cells.
 * @type {(board: PuzzleBoard, width: number, height: number) => PuzzleBoard}
 */
export function resized(board, width, height) {
  const places = Array.from({ length: width * height }, (_, cell) => {
    const [row, col] = [Math.floor(cell / width), cell % width];
    const nearest = Math.min(row, board.height - 1) * board.width + Math.min(col, board.width - 1);
    return { nearest, isOld: row < board.height && col < board.width };
  });
  const { kind, regions, alphabet } = board;
  return {
    kind,
    width,
    height,
    clues: places.map(({ nearest, isOld }) => (isOld ? board.clues[nearest] : null)),
    ...(regions && { regions: places.map(({ nearest }) => regions[nearest]) }),
    ...(alphabet && { alphabet }),
  };
}

/** @type {(board: PuzzleBoard) => PuzzleBoard} */
export const cleared = (board) => ({
  ...board,
  clues: board.clues.map(() => null),
  ...(board.regions && { regions: board.regions.map(() => 1) }),
});

/** @param {PuzzleBoard} board */
export const isEmpty = ({ clues, regions }) =>
  clues.every((clue) => clue === null) && new Set(regions).size <= 1;

/**
 * Opens a saved draft, or begins a blank one: like a model, for a user's own rules.
 * A linked board becomes a draft of its own.
 * @param {{ id?: string, kind: PuzzleKind, model?: PuzzleBoard, linked?: PuzzleBoard }} from
 * @param {AbortSignal} signal
 */
export async function openDraft({ id, kind, model, linked }, signal) {
  const saved = id === undefined ? undefined : drafts.get(id);
  const like = async () => (kind.name || !model ? sampleOf(kind.name ?? "", signal) : model);
  const board = linked ?? saved?.board ?? cleared(await like());
  const puzzle = await describe(board, signal).catch((error) => {
    if (!(error instanceof EngineError)) throw error;
    return undescribed(board, saved?.title ?? "Puzzle");
  });
  const twin = linked && drafts.list().find(({ data }) => boardId(data.board) === boardId(linked));
  const draft = new Draft(puzzle, (linked ? twin?.id : id) ?? newId(), signal);
  if (linked && saved && !twin) draft.past.push(saved.board);
  return draft;
}

/** A board that its rules refuse can still be mended. @type {(board: PuzzleBoard, title: string) => Puzzle} */
const undescribed = (board, title) => ({
  board,
  title,
  instructions: "",
  look: { sign: "shade", boxes: null, diagonals: false },
  sign: SIGNS.shade,
  inputs: [],
  layout: plainLayout(board),
  described: board,
  cells: null,
  edges: null,
  presentation: presentationOf(board.kind),
  values: null,
  givens: board.clues.map(() => null),
  encodings: [],
  generates: false,
  params: {},
  words: [],
  usesClues: true,
  usesRegions: Boolean(board.regions),
});

export class Draft {
  /** @type {PuzzleBoard[]} */
  past = [];
  /** @type {PuzzleBoard[]} */
  future = [];
  onChange = () => {};
  /** Called when another tab has edited the draft, and this one has got a copy with another id. */
  onMove = () => {};
  #save;

  /**
   * @param {Puzzle} puzzle Its board is always the draft's; the rest is guessed until `redescribe`.
   * @param {string} id
   * @param {AbortSignal} signal
   */
  constructor(puzzle, id, signal) {
    this.puzzle = puzzle;
    this.#save = drafts.open(id, { signal, onMove: () => this.onMove() });
    if (!this.#save.data) this.#save.write({ board: puzzle.board, title: puzzle.title });
    else this.#adopt(this.#save.data.board);
  }

  get id() {
    return this.#save.id;
  }

  get board() {
    return this.puzzle.board;
  }

  /**
   * @param {PuzzleBoard} board
   * @param {boolean} [continued] Whether Undo takes it back together with the last change.
   */
  change(board, continued = false) {
    if (JSON.stringify(board) === JSON.stringify(this.board)) return;
    if (!continued) this.past = [...this.past.slice(-MAX_UNDO), this.board];
    this.future = [];
    this.#become(board);
  }

  /** Changes to a board that does not hold this one. @param {PuzzleBoard} board */
  replace(board) {
    if (boardId(board) !== boardId(this.board)) this.keepCopy(this.board);
    this.change(board);
  }

  /** Undo does not outlast a reload, so what is about to be lost is saved. @param {PuzzleBoard} board */
  keepCopy(board) {
    if (!isEmpty(board)) drafts.putCopy(this.id, { board, title: this.puzzle.title });
  }

  /** @param {AbortSignal} signal Must be aborted when the board changes. */
  async redescribe(signal) {
    this.puzzle = await describe(this.board, signal);
  }

  undo = () => this.#shift(this.past, this.future);
  redo = () => this.#shift(this.future, this.past);

  /** @type {(from: PuzzleBoard[], to: PuzzleBoard[]) => void} */
  #shift(from, to) {
    const board = from.pop();
    if (!board) return;
    to.push(this.board);
    this.#become(board);
  }

  /** @param {PuzzleBoard} board */
  #become(board) {
    this.#adopt(board);
    this.#save.write({ board, title: this.puzzle.title });
    this.onChange();
  }

  /** @param {PuzzleBoard} board */
  #adopt(board) {
    const before = this.puzzle;
    const isSameSize = sizeName(board) === sizeName(before.board);
    const givens = board.clues.map((clue, cell) => {
      if (isSameSize && clue === before.board.clues[cell]) return before.givens[cell];
      return before.sign.isWritten && typeof clue === "number" ? clue : null;
    });
    const look = isSameSize ? before.look : { ...before.look, boxes: null };
    this.puzzle = { ...before, board, givens, look };
  }
}
