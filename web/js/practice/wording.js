// An exercise's sentences, in the words of tokens or of logic.

import { h, withCode } from "../shell/dom.js";
import { MERGE_MISTAKES } from "../steps/proof.js";
import { inlineToken } from "../tokens/board/glyph.js";
import { tokenName } from "../tokens/board/model.js";
import { isQuestion } from "./exercises.js";
import { withTerms } from "./terms.js";

/** @import { ExerciseKind, ExerciseState, ExerciseVerdict, TokenBoard, Words } from "../api.js" */
/** @import { Child } from "../shell/dom.js" */

/** All that the engine says of a right row of a table. */
export const BARE_PRAISE = "Right.";

/** @type {Partial<Record<ExerciseKind, string>>} */
const INSTRUCTIONS_IN_TOKENS = {
  propagation: "Play every forced move, until none is left or a box is empty.",
  dpll: "Play as DPLL does, and say whether the board can be won.",
  cdcl: "Play as CDCL does, and say whether the board can be won.",
  watched: "Play as DPLL does, and move the two watches of each box.",
  resolution: "Merge boxes until you get an empty box.",
};

/** Such a try costs no credit, and is not kept. @param {ExerciseVerdict} verdict */
export function isSlip({ mistake }) {
  return mistake === "unreadable" || mistake === "unknown-variable";
}

export class Wording {
  #kind;
  #signal;
  /** Each token by what a sentence may call it. @type {Map<string, number>} */
  #tokens = new Map();
  /** @type {RegExp | undefined} */
  #anyToken;

  /**
   * @param {ExerciseKind} kind
   * @param {TokenBoard} board
   * @param {Words} words
   * @param {AbortSignal} signal
   */
  constructor(kind, board, words, signal) {
    this.#kind = kind;
    this.#signal = signal;
    this.board = board;
    this.isTokens = words === "tokens";
    /** @type {"tokens" | "formula"} */
    this.look = this.isTokens ? "tokens" : "formula";
    if (!this.isTokens) return;
    for (const token of board.colors.flatMap((_, at) => [at + 1, -at - 1])) {
      this.#tokens.set(`{${token}}`, token).set(tokenName(board, token), token);
    }
    const names = [...this.#tokens.keys()].map((name) => name.replace(/[^\w ]/g, "\\$&"));
    // Only whole words, so that "a colour’s square" names no token of the variable s.
    this.#anyToken = new RegExp(`(?<![^\\s(])(${names.join("|")})(?!\\w)`);
  }

  /** With its tokens drawn, and its terms to be tapped. @type {(text: string, hasTerms?: boolean) => Child[]} */
  write = (text, hasTerms = true) => {
    const passed = new Set(this.board.colors);
    return (this.#anyToken ? text.split(this.#anyToken) : [text]).flatMap((piece) => {
      const token = this.#tokens.get(piece);
      if (token) return inlineToken(this.board, token);
      return hasTerms ? withTerms(piece, passed, this.#signal) : piece;
    });
  };

  /** @param {ExerciseState} state */
  instruction({ statement }) {
    return (this.isTokens && INSTRUCTIONS_IN_TOKENS[this.#kind]) || statement.instruction;
  }

  /**
   * A try, and the steps that were taken for the student after it.
   * @param {ExerciseVerdict[]} verdicts
   * @param {boolean} [isPast] Then a wrong try is quoted, and no term is marked.
   * @returns {Child[]}
   */
  told(verdicts, isPast = false) {
    const [{ step, right }] = verdicts;
    const word = step === "show" ? "Shown:" : right ? "Right." : "Wrong.";
    const lead = isPast && !right ? h("s", {}, step.replace(/\n+/g, "; ")) : h("b", {}, word);
    const says = verdicts.map((it) => this.#says(it)).join(" ");
    if (says === BARE_PRAISE) return [lead];
    // A verdict on a question quotes the teacher's words, in which a backtick is only that.
    if (isQuestion(this.#kind) && !isSlip(verdicts[0])) return [lead, " ", says];
    const words = withCode(says).flatMap((it) =>
      typeof it === "string" ? this.write(it, !isPast) : it,
    );
    return [lead, " ", ...words];
  }

  /** The engine tells a proof in the words of logic alone. @param {ExerciseVerdict} verdict */
  #says({ says, mistake }) {
    if (!this.isTokens || this.#kind !== "resolution") return says;
    if (mistake) return MERGE_MISTAKES[mistake]?.replaceAll("*", "") ?? says;
    return says.replace(/^(\d+)\. \{.*, by resolving on (.*)\.$/, "Box $1 is new, without $2.");
  }
}
