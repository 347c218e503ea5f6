// A game is a board and a list of moves, each of which sets some marks. What the marks amount to is
// for the engine to say.

import { numPlaces } from "./grid/places.js";
import { isSameMark, pencillingIn, valueIn } from "./marks.js";
import { isFixed } from "./puzzle.js";

/** @import { PuzzleBoard, PuzzleGame, PuzzleGrade } from "../api.js" */
/** @import { Change, Mark } from "./marks.js" */
/** @import { Puzzle } from "./puzzle.js" */

/** How many of the last moves a hint tries to go on from. */
const RECENT_MOVES = 12;

/**
 * What is saved of a game.
 * @typedef {object} GameRecord
 * @property {PuzzleBoard} board
 * @property {string} title The kind's.
 * @property {Change[][]} moves
 * @property {number} played The moves after these were undone.
 * @property {number | null} trial How many moves had been played when the trial began.
 * @property {PuzzleGrade | null} grade Set once the solution is known to be unique.
 * @property {boolean} solved
 * @property {number} seconds
 * @property {number} hints
 * @property {Restart[]} restarts
 * @property {boolean} [isReceived] Whether its first move is marks that came with the puzzle.
 */
/**
 * A restart after a win begins a new attempt. It holds the time and hints of the attempt on its
 * other side, so that Undo brings back the win as it was won.
 * @typedef {{ move: number, seconds: number, hints: number }} Restart
 */

/** @type {(puzzle: Puzzle) => GameRecord} */
export const newRecord = ({ board, title }) => ({
  board,
  title,
  moves: [],
  played: 0,
  trial: null,
  grade: null,
  solved: false,
  seconds: 0,
  hints: 0,
  restarts: [],
});

/** The marks that so many moves have made, by place. @type {(record: GameRecord, count: number) => Map<number, Mark>} */
export const marksMade = ({ moves }, count) => new Map(moves.slice(0, count).flat());

export class Game {
  /** By place, with the givens. @type {Mark[]} */
  marks;

  /**
   * @param {Puzzle} puzzle
   * @param {GameRecord} record
   */
  constructor(puzzle, record) {
    this.puzzle = puzzle;
    this.board = puzzle.board;
    this.record = record;
    this.marks = this.marksAfter(record.played);
  }

  /** @returns {PuzzleGame} */
  toRequest() {
    const game = { board: this.board, values: this.marks.map(valueIn) };
    const ruledOut = this.marks.map((mark) => pencillingIn(mark).ruledOut);
    return ruledOut.some((values) => values.length > 0) ? { ...game, ruledOut } : game;
  }

  /** @type {(count: number) => Mark[]} */
  marksAfter(count) {
    const made = marksMade(this.record, count);
    const { givens } = this.puzzle;
    const length = numPlaces(this.puzzle);
    return Array.from({ length }, (_, place) => givens[place] ?? made.get(place) ?? null);
  }

  /**
   * @param {Change[]} changes
   * @param {boolean} [continued] Whether they belong to the last move, as in a drag.
   * @returns {boolean} Whether anything changed.
   */
  play(changes, continued = false) {
    const real = changes.filter(
      ([cell, mark]) => !isFixed(this.puzzle, cell) && !isSameMark(this.marks[cell], mark),
    );
    if (real.length === 0) return false;
    const { record } = this;
    record.moves.length = record.played;
    record.restarts = record.restarts.filter(({ move }) => move < record.played);
    const begun = (continued && this.canUndo && record.moves.pop()) || [];
    record.played = record.moves.push([...begun, ...real]);
    for (const [cell, mark] of real) this.marks[cell] = mark;
    return true;
  }

  /** Clears the grid, as a move that can be undone. After a win it is a new attempt. */
  restart() {
    const { record } = this;
    const { played, solved, seconds, hints } = record;
    record.trial = null;
    if (!this.play(this.marks.map((_, cell) => [cell, null])) || !solved) return;
    record.restarts.push({ move: played, seconds, hints });
    Object.assign(record, { seconds: 0, hints: 0 });
  }

  get canUndo() {
    return this.record.played > (this.record.trial ?? 0);
  }

  get canRedo() {
    return this.record.played < this.record.moves.length;
  }

  /** Undoes or redoes moves until so many are played. @param {number} count */
  goTo(count) {
    const { record } = this;
    const crossed = record.restarts.filter(({ move }) => move < count !== move < record.played);
    for (const other of count < record.played ? crossed.reverse() : crossed) {
      [record.seconds, other.seconds] = [other.seconds, record.seconds];
      [record.hints, other.hints] = [other.hints, record.hints];
    }
    record.played = count;
    if (count < (record.trial ?? 0)) record.trial = null;
    this.marks = this.marksAfter(count);
  }

  /** The cells that the trial has marked. */
  trialCells() {
    if (this.record.trial === null) return [];
    const before = this.marksAfter(this.record.trial);
    return [...this.marks.keys()].filter((cell) => !isSameMark(this.marks[cell], before[cell]));
  }

  /** The cells of the last moves, the latest first. */
  recentCells() {
    const moves = this.record.moves.slice(0, this.record.played).slice(-RECENT_MOVES);
    return moves.reverse().flatMap((move) => move.map(([cell]) => cell));
  }

  /**
   * How many moves had been played when none of some cells had its present mark, the last time.
   * @param {number[]} cells
   */
  lastWithout(cells) {
    const watched = new Set(cells);
    const present = new Set();
    let last = 0;
    this.record.moves.slice(0, this.record.played).forEach((move, index) => {
      for (const [cell, mark] of move) {
        if (watched.has(cell) && isSameMark(mark, this.marks[cell])) present.add(cell);
        else present.delete(cell);
      }
      if (present.size === 0) last = index + 1;
    });
    return last;
  }
}
