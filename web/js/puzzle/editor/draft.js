// The puzzle that a setter is working on, with its history.

import { EngineError } from "../../shell/engine.js";
import { newId } from "../../shell/store.js";
import { inPlainWords } from "../parts.js";
import { boardId, describe, sampleOf } from "../puzzle.js";
import { drafts } from "../saves.js";
import { sizeName } from "../words.js";
import { blankBoard, cleared, isEmpty, layersOf } from "./board.js";

/** @import { PuzzleBoard, PuzzleKind } from "../../api.js" */
/** @import { Puzzle } from "../puzzle.js" */

const MAX_UNDO = 500;

/** Sides to try for rules of which no puzzle is known. */
const SIDES = [6, 5, 4, 9, 8, 7, 10];

/**
 * A blank puzzle of a kind, of a model's size if its rules take that.
 * @type {(kind: PuzzleKind, model: PuzzleBoard | undefined, signal: AbortSignal) => Promise<Puzzle>}
 */
export async function blankOfKind(kind, model, signal) {
  const sample = kind.name ? await sampleOf(kind.name, signal) : model;
  const sizes = [...(sample ? [sample] : []), ...SIDES.map((it) => ({ width: it, height: it }))];
  let refusal;
  for (const size of sizes) {
    const board = blankBoard(kind.name ? { name: kind.name } : kind, size);
    try {
      // Whether the rules want regions is not known yet.
      const probed = await describe({ ...board, regions: board.clues.map(() => 1) }, signal);
      return await describe(cleared(board, layersOf(probed)), signal);
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      refusal ??= error;
    }
  }
  throw inPlainWords(refusal);
}

/** The id of a draft that holds a puzzle, which is made if there is none. @param {Puzzle} puzzle */
export function keptAsDraft({ board, title }) {
  const twin = drafts.list().find(({ data }) => boardId(data.board) === boardId(board));
  const id = twin?.id ?? newId();
  if (!twin) drafts.put(id, { board, title });
  return id;
}

/**
 * Opens a saved draft, or begins a blank one: like a model, for a user's own rules.
 * A linked board becomes a draft of its own.
 * @param {{ id?: string, kind: PuzzleKind, model?: PuzzleBoard, linked?: PuzzleBoard }} from
 * @param {AbortSignal} signal
 */
export async function openDraft({ id, kind, model, linked }, signal) {
  const saved = id === undefined ? undefined : drafts.get(id);
  const board = linked ?? saved?.board;
  const puzzle = board ? await toMend(board, signal) : await blankOfKind(kind, model, signal);
  const draft = new Draft(puzzle, linked ? keptAsDraft(puzzle) : (id ?? newId()), signal);
  if (linked && saved && draft.id !== id) draft.past.push(saved.board);
  return draft;
}

/** A board that its rules refuse can still be mended: a blank one tells what its kind is made of. @type {(board: PuzzleBoard, signal: AbortSignal) => Promise<Puzzle>} */
async function toMend(board, signal) {
  try {
    return await describe(board, signal);
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    const { params: _, ...plain } = board.kind;
    return aheadOf(await blankOfKind(plain, board, signal), board);
  }
}

/** A puzzle with another board, as far as that can be guessed without the engine. @type {(before: Puzzle, board: PuzzleBoard) => Puzzle} */
function aheadOf(before, board) {
  const isSameSize = sizeName(board) === sizeName(before.board);
  const givens = board.clues.map((clue, cell) => {
    if (isSameSize && clue === before.board.clues[cell]) return before.givens[cell];
    const isValue = before.inputs.length === 0 && before.sign.isWritten;
    return isValue && typeof clue === "number" ? clue : null;
  });
  const look = isSameSize ? before.look : { ...before.look, boxes: null };
  return { ...before, board, givens, look };
}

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
    else this.puzzle = aheadOf(puzzle, this.#save.data.board);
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
    const described = await describe(this.board, signal);
    signal.throwIfAborted();
    this.puzzle = described;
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
    this.puzzle = aheadOf(this.puzzle, board);
    this.#save.write({ board, title: this.puzzle.title });
    this.onChange();
  }
}
