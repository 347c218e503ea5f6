// Generated from src/api by `UPDATE_TYPES=1 cargo test --lib typescript`.

export type Operations = {
  "tokens.position": { args: TokenGame, reply: TokenPosition, searches: false },
  "tokens.forced": { args: TokenGame, reply: Array<string>, searches: false },
  "tokens.convert": { args: TokenGame, reply: OpenedGame, searches: false },
  "tokens.paint": { args: TokenBoardArgs, reply: TokenBoard, searches: false },
  "tokens.link": { args: TokenGame, reply: string, searches: false },
  "tokens.open": { args: TokenLinkArgs, reply: OpenedGame, searches: false },
  "tokens.replay": { args: GameRecord, reply: Array<string>, searches: true },
  "tokens.export": { args: TokenExport, reply: string, searches: false },
  "tokens.course": { args: TokenCourseArgs, reply: Array<TokenChapter>, searches: false },
  "tokens.closing-rounds": { args: TokenGame, reply: Array<string>, searches: false },
  "tokens.last-winnable": { args: TokenGame, reply: number | null, searches: true },
  "tokens.hint": { args: TokenHintArgs, reply: TokenHint | null, searches: true },
  "tokens.winnable": { args: TokenGame, reply: boolean, searches: true },
  "tokens.minimal-set": { args: TokenBoardArgs, reply: Array<number> | null, searches: true },
  "tokens.check-proof": { args: TokenGame, reply: boolean, searches: true },
  "tokens.generate": { args: TokenSettings, reply: TokenBoard, searches: true },
  "tokens.daily": { args: TokenDailyArgs, reply: TokenDaily, searches: true },
  "tokens.look-aheads": { args: TokenBoardArgs, reply: Array<TokenLookAhead>, searches: true },
  "tokens.par": { args: TokenBoardArgs, reply: TokenPar, searches: true },
  "tokens.score": { args: TokenScoreArgs, reply: TokenScore, searches: false },
  "tokens.race": { args: TokenRaceArgs, reply: Array<TokenLap>, searches: true },
  "watch.examples": { args: WatchExamplesArgs, reply: WatchCatalogue, searches: false },
  "watch.rule": { args: WatchRuleArgs, reply: WatchRule, searches: false },
  "watch.run": { args: WatchRunArgs, reply: WatchPiece, searches: true },
  "watch.figure": { args: WatchFigureArgs, reply: WatchFigure, searches: true },
  "watch.proof": { args: WatchProofArgs, reply: WatchProof, searches: true },
  "watch.tree": { args: WatchTreeArgs, reply: Array<number>, searches: false },
  "lab.profile": { args: LabLog, reply: LabProfile, searches: true },
  "lab.make-study": { args: StudyPlan, reply: string, searches: true },
  "lab.open-study": { args: StudyLinkArgs, reply: OpenedStudy, searches: false },
  "puzzle.kinds": { args: PuzzleKindsArgs, reply: Array<PuzzleKindEntry>, searches: false },
  "puzzle.link": { args: PuzzleGame, reply: string, searches: false },
  "puzzle.open": { args: PuzzleLinkArgs, reply: PuzzleGame, searches: false },
  "puzzle.describe": { args: PuzzleBoardArgs, reply: PuzzleDescription, searches: true },
  "puzzle.rules": { args: PuzzleBoardArgs, reply: PuzzleRules, searches: true },
  "puzzle.position": { args: PuzzleGame, reply: PuzzlePosition, searches: true },
  "logic.examples": { args: LogicExamplesArgs, reply: Array<LogicExample>, searches: false },
  "logic.link": { args: LogicDraft, reply: string, searches: false },
  "logic.open": { args: LogicLinkArgs, reply: LogicDraft, searches: false },
  "logic.upgrade": { args: LogicUpgradeArgs, reply: string, searches: false },
  "logic.read": { args: LogicText, reply: LogicReading, searches: true },
  "logic.cnf": { args: LogicConversion, reply: LogicCnf, searches: true },
  "logic.export": { args: LogicExport, reply: string, searches: true },
  "logic.steps": { args: LogicConversion, reply: LogicSteps, searches: true },
  "logic.table": { args: LogicText, reply: LogicTable, searches: true },
  "logic.solve": { args: LogicText, reply: LogicAnswer, searches: true },
  "logic.count": { args: LogicText, reply: string, searches: true },
  "tokens.read": { args: TokenText, reply: TokenReading, searches: false },
  "exercise.check": { args: ExerciseCheckArgs, reply: ExerciseState, searches: true },
  "exercise.new": { args: ExerciseNewArgs, reply: Exercise, searches: true },
  "exercise.print": { args: ExercisePrintArgs, reply: string, searches: true },
  "exercise.link": { args: ExerciseSheet, reply: string, searches: false },
  "exercise.open": { args: ExerciseOpenArgs, reply: ExerciseSheet, searches: false },
  "exercise.answers": { args: ExerciseAnswers, reply: string, searches: false },
  "tokens.opening": { args: TokenOpeningArgs, reply: Array<string>, searches: false },
  "tokens.write": { args: TokenWriteArgs, reply: TokenWriting, searches: false },
  "puzzle.hint": { args: PuzzleHintArgs, reply: PuzzleHint, searches: true },
  "puzzle.read": { args: PuzzleText, reply: PuzzleReading, searches: true },
  "puzzle.write": { args: PuzzleExport, reply: string, searches: true },
  "puzzle.draw": { args: PuzzleBoardArgs, reply: string, searches: true },
  "puzzle.generate": { args: PuzzleOrder, reply: PuzzleBoard, searches: true },
  "puzzle.assess": { args: PuzzleBoardArgs, reply: PuzzleVerdict, searches: true },
  "puzzle.inspect": { args: PuzzleBoardArgs, reply: PuzzleFlaws, searches: true },
  "puzzle.explain": { args: PuzzleBoardArgs, reply: PuzzleExplanation, searches: true },
  "puzzle.sat": { args: PuzzleSatArgs, reply: PuzzleSat, searches: true },
  "puzzle.tokens": { args: PuzzleBoardArgs, reply: PuzzleTokens, searches: true },
  "puzzle.audit": { args: PuzzleAuditArgs, reply: AuditReport, searches: true },
  "logic.audit": { args: LogicAuditArgs, reply: AuditReport, searches: true },
};

export type Activity = { millionths: Array<number>, saved: Array<boolean | null>, };

export type AfterConflict = "backjump" | "flip" | "restart";

/**
 * How a player's free choices compare with one rule's.
 */
export type Agreement = { rule: string, title: string,
/**
 * The free choices in which the rule prefers some options to others.
 */
choices: number, agreed: number,
/**
 * How many of them a random player would agree in, on average.
 */
expected: number,
/**
 * 0 is chance and 1 is agreement in every choice.
 */
above_chance: Estimate | null, log10_evidence: number,
/**
 * Allows for the number of rules.
 */
p_value: number, beats_chance: boolean, };

/**
 * Why a request has no answer.
 */
export type ApiError = { kind: ErrorKind, message: string,
/**
 * The place in the text that the request carried, counted from 1.
 */
line: number | null, column: number | null, };

export type AuditReport = {
/**
 * For the first atoms: the variable that a CNF without names has for each, and what it means.
 */
numbering: Array<[number, string]>,
/**
 * How many atoms there are.
 */
atoms: number, passed: boolean,
/**
 * The sentence of a pass.
 */
praise: string | null,
/**
 * Too weak, too strong, or both.
 */
sections: Array<AuditSection>, notes: Array<string>, warnings: Array<string>,
/**
 * All but the warnings, as the command prints it.
 */
text: string, };

export type AuditSection = { heading: string,
/**
 * The assignment, as text.
 */
drawing: string,
/**
 * For a puzzle, its value by cell and then by edge, unless some cell has none or several.
 */
values: Array<number> | null,
/**
 * The cells of the first rule that it breaks.
 */
cells: Array<number>, lead: string | null, reasons: Array<string>, };

/**
 * The flags of `audit --cnf`.
 */
export type AuditSubject = {
/**
 * DIMACS, or a typed formula. Without it nothing is judged, and only the numbering is told.
 */
cnf?: string, offset?: number,
/**
 * The text of a map. It comes before an offset.
 */
map?: string,
/**
 * Whether a true variable is a false atom, or a white cell.
 */
negated?: boolean,
/**
 * Rules to leave out, each by its number or a word of its name.
 */
without?: Array<string>, };

/**
 * A board as links, saves, logs and requests hold it.
 */
export type BoardData = {
/**
 * The name of each colour.
 */
colors: Array<string>,
/**
 * The tokens of each box: `n` is a square of colour `n`, counted from 1, and `-n` a round.
 */
boxes: Array<Array<number>>, };

/**
 * How a box stands.
 */
export type BoxState = "open" | "safe" | "last" | "empty";

/**
 * A place on a board. Its fields count from 0; as text (`r1c2`) and as JSON it counts from 1.
 * Cells are ordered row by row.
 */
export type Cell = {
/**
 * The row, counted from 0.
 */
row: number,
/**
 * The column, counted from 0.
 */
col: number, };

export type Course = {
/**
 * The variables that come first, as in a,b,c; the rest are alphabetical, numbers by value
 */
order?: string,
/**
 * The value that a decision gives its variable
 */
phase?: boolean,
/**
 * Make these decisions first, as in a,-b, and then follow the rule
 */
decide?: string,
/**
 * Of several units, take that of the first clause or of the first variable [default: clause]
 */
units?: Units,
/**
 * When there is no unit, set the first pure variable
 */
pure?: boolean,
/**
 * Set pure variables before units, and not after them
 */
pureFirst?: boolean,
/**
 * CDCL learns the first UIP's clause, or the negated decisions to blame [default: uip]
 */
learn?: Learn,
/**
 * What CDCL does once it has learned [default: backjump]
 */
afterConflict?: AfterConflict,
/**
 * Propagate by two watched literals; each move of a watch is a step
 */
watched?: boolean,
/**
 * Restart on Luby's sequence: after N, N, 2N, N, N, 2N, 4N, … conflicts
 */
restarts?: number, };

export type ErrorKind = "invalid" | "out-of-time" | "busy" | "internal";

/**
 * A value and its 95% interval, if the data allow one.
 */
export type Estimate = { value: number, low: number | null, high: number | null, };

/**
 * An exercise as links and files hold it.
 */
export type Exercise = { kind: ExerciseKind,
/**
 * Typed, or DIMACS.
 */
formula: string,
/**
 * A built-in rule for decisions, or `any` to leave them to the student. Default `first`.
 */
rule?: string, course?: Course,
/**
 * Of `equiv`, the other formula.
 */
second?: string,
/**
 * The teacher's own words, as plain text. `formalise` and `encode` need them.
 */
text?: string,
/**
 * What the atoms of a question stand for.
 */
atoms?: Array<ExerciseAtom>, };

/**
 * What the page saves.
 */
export type ExerciseAnswers = {
/**
 * With the student's name, which the link or the student gave.
 */
sheet: ExerciseSheet,
/**
 * For each exercise, every try in order.
 */
steps: Array<Array<string>>, };

/**
 * The kind of step that is due.
 */
export type ExerciseAsk = "decide" | "propagate" | "pure" | "watch" | "conflict" | "blame" | "resolve" | "learn" | "backjump" | "backtrack" | "restart" | "sat" | "unsat" | "done" | "rewrite" | "define" | "clauses" | "assert" | "derive" | "table" | "verdict" | "model" | "counter-model" | "formula" | "encode";

/**
 * What an atom stands for, or each atom of a family.
 */
export type ExerciseAtom = {
/**
 * `r`, or `q(r,c)` for a family.
 */
name: string,
/**
 * `it rains`, or `a queen is in row {r}, column {c}`.
 */
means: string, };

export type ExerciseCheckArgs = { exercise: Exercise,
/**
 * Every try so far.
 */
steps: Array<ExerciseTry>,
/**
 * Default `logic`.
 */
words?: Words, };

export type ExerciseConflict = { trail: Array<ExerciseEntry>,
/**
 * The false one.
 */
clause: number,
/**
 * The learned clause's index, and its literals.
 */
learned: [number, Array<number>] | null,
/**
 * The level that a backjump or a restart went to.
 */
back: number | null, };

export type ExerciseEntry = { token: number, level: number, cause: "decision" | "forced" | "second-try" | "pure", box: number | null, };

export type ExerciseKind = "cnf" | "tseitin" | "propagation" | "dpll" | "cdcl" | "watched" | "resolution" | "table" | "classify" | "entails" | "equiv" | "formalise" | "encode";

/**
 * Literals are numbered as in DIMACS, and clauses by their index, from 0.
 */
export type ExerciseMove = { "type": "decide", literal: number, } | { "type": "propagate", literal: number, clause: number, } | { "type": "pure", literal: number, } | { "type": "watch", literal: number, clause: number, } | { "type": "conflict", clause: number, } | { "type": "blame", literals: Array<number>, } | { "type": "resolve", clause: number, literals?: Array<number>, } | { "type": "learn", literals: Array<number>, } | { "type": "backjump", level: number, } | { "type": "backtrack", literal: number, } | { "type": "restart" } | { "type": "sat" } | { "type": "unsat" } | { "type": "done" } | { "type": "derive", parents: [number, number], literals: Array<number>, };

export type ExerciseNewArgs = {
/**
 * If its formula is empty, one is generated; for `formalise`, the seed picks a sentence.
 */
exercise: Exercise,
/**
 * Such as `six variables, two conflicts`.
 */
wish?: string, seed: number, };

export type ExerciseOpenArgs = {
/**
 * A whole link, or its payload.
 */
link: string, };

export type ExercisePrintArgs = { sheet: ExerciseSheet,
/**
 * Whether to work the exercises out.
 */
key: boolean, format: SheetFormat, };

/**
 * The exercises of one student, or of all.
 */
export type ExerciseSheet = { title: string, student?: string, exercises: Array<Exercise>, };

/**
 * Clauses are named by their index, from 0.
 */
export type ExerciseState = { statement: ExerciseStatement, verdicts: Array<ExerciseVerdict>, done: boolean,
/**
 * From 0 to 1.
 */
credit: number, ask: ExerciseAsk | null, question: string | null,
/**
 * Steps that would be right, the key's first. Of a conversion or a proof, only that.
 */
allowed: Array<ExerciseStep>,
/**
 * Each variable's, as a step spells it.
 */
names: Array<string>,
/**
 * The given ones, and then those that were learned or derived.
 */
clauses: Array<Array<number>>, given: number,
/**
 * By which a step cites each clause.
 */
numbers: Array<number>, trail: Array<ExerciseEntry>,
/**
 * For each clause, if literals are watched.
 */
watches: Array<Array<number>> | null, conflict: number | null,
/**
 * Of a run that is done, each in turn.
 */
conflicts: Array<ExerciseConflict>,
/**
 * The false clause that is being resolved.
 */
working: Array<number> | null,
/**
 * Of a CNF conversion, the latest line.
 */
latest: string | null,
/**
 * Of a truth table, the result in each of the statement's `rows` that has been answered.
 */
column: Array<boolean | null>, };

/**
 * The exercise as a sheet puts it.
 */
export type ExerciseStatement = { instruction: string,
/**
 * The teacher's own words, as plain text.
 */
text: string | null,
/**
 * Of a conversion, or of a question whose formula is not its answer.
 */
formula: string | null,
/**
 * What the atoms of a question stand for, where the teacher has said so.
 */
atoms: Array<ExerciseAtom>,
/**
 * Of a truth table: in each row, a value for each of `names`.
 */
rows: Array<Array<boolean>>,
/**
 * The verdicts to choose from, as they are typed.
 */
choices: Array<string>, conventions: Array<string>,
/**
 * Those in which courses differ, in a few words each.
 */
brief: Array<string>,
/**
 * The `type` of each step of a run that may be due.
 */
steps: Array<string>,
/**
 * Examples of typed steps: one of each kind that may be due.
 */
notation: Array<string>,
/**
 * Examples of the other forms that are read.
 */
also: Array<string>, };

export type ExerciseStep = {
/**
 * As it is typed.
 */
step: string,
/**
 * Of a run or a proof.
 */
move: ExerciseMove | null, };

export type ExerciseTry = string | ExerciseMove;

export type ExerciseVerdict = {
/**
 * The try as a line, which is how it is saved.
 */
step: string,
/**
 * Of `show`, the step that was taken for it.
 */
shown: string | null,
/**
 * What a right step of a run was taken to be.
 */
move: ExerciseMove | null, right: boolean,
/**
 * What it did, or why it is wrong.
 */
says: string, mistake: string | null, };

export type FeatureWeight = { feature: string,
/**
 * The words after "moves that".
 */
phrase: string, weight: Estimate,
/**
 * Whether the interval leaves out 0.
 */
clear: boolean,
/**
 * Such as "prefers moves that make many boxes safe".
 */
words: string, };

/**
 * What there is to draw of a run.
 */
export type FigureKind = "graph" | "tree" | "proof" | "trace" | "board";

export type FitBaseline = { rule: string, accuracy: Estimate, };

export type GameEvent = {
/**
 * Milliseconds of play since the game began.
 */
ms: number,
/**
 * Whether the game did this for the player: a forced move, a hint carried out, a move that
 * the game was opened with, or the rest of an undo or redo that spans several moves.
 */
aid?: boolean, } & ({ "type": "move", move: string, } | { "type": "undo" } | { "type": "redo" } | { "type": "restart" } | { "type": "hint", stage: number, });

export type GameOutcome = "won" | "refuted" | "unfinished";

/**
 * One game, from its start to its end or to where the player left it.
 */
export type GameRecord = { version: number,
/**
 * Tells this game from the player's others. A later export of the same game has the same id.
 */
id: string,
/**
 * A pseudonym.
 */
player: string,
/**
 * Whether a program played.
 */
simulated: boolean, study?: string, board: BoardData, rules: TokenRules,
/**
 * The aids that were on at any time in the game.
 */
aids: Array<TokenAid>, events: Array<GameEvent>, outcome: GameOutcome, };

export type LabLog = {
/**
 * Lines of a play log, the newest first: those that the work has no room for are left out.
 */
lines: Array<string>,
/**
 * Read only the lines of this game. Default: all, and the fit is for the profile's `rules`.
 */
rules?: TokenRules, };

export type LabProfile = {
/**
 * Of all the games, under whatever pseudonyms.
 */
profile: PlayerProfile,
/**
 * How many free choices it takes to name a rule.
 */
choices_needed: number,
/**
 * The lines that are not valid games.
 */
skipped: number,
/**
 * What each rule of the profile does, as the rest of a sentence that starts with its title.
 */
habits: Array<string>,
/**
 * What each rule's title stands for.
 */
names: Array<string>,
/**
 * None while there is too little data.
 */
fit: RuleFit | null,
/**
 * The text of the fitted rule's file.
 */
rule: string | null, };

export type Learn = "uip" | "decisions";

/**
 * Moves that count neither as free choices nor as chances to see a forced move.
 */
export type LeftOut = { aided: number, hinted: number, repeated: number, idle: number, };

export type Likeness = {
/**
 * The game whose free choices these are.
 */
rules: TokenRules,
/**
 * The name of a rule, or `random` if none beats chance or there is too little data.
 */
closest: string,
/**
 * Other rules that explain the choices nearly as well as the closest.
 */
rivals: Array<string>, enough_data: boolean, free_choices: number,
/**
 * All of this in a sentence.
 */
verdict: string,
/**
 * Says why, if another rule shows more agreement than the closest.
 */
note: string | null, agreement: Array<Agreement>, };

export type LogicAnswer = { atoms: Array<string>,
/**
 * Up to 100, each as the positions in `atoms` of those that are true. None: unsatisfiable.
 */
models: Array<Array<number>>,
/**
 * Whether these are all the models.
 */
isComplete: boolean,
/**
 * Whether it was found to hold under every assignment.
 */
isValid: boolean,
/**
 * Only for a sequent: where in the text its conclusion starts. The models are then its
 * counter-models, so with none it follows, and `conflict` has the premises that it needs.
 */
conclusionStart: number | null,
/**
 * With no model: instances that cannot hold together, though they can without any one of
 * them. It is null if the time ran out first.
 */
conflict: Array<LogicSource> | null, };

export type LogicAuditArgs = { subject: AuditSubject,
/**
 * A formula, rules, a sequent, DIMACS, or the link of a token game.
 */
text: string,
/**
 * The puzzle that a text with `grid:` is about.
 */
puzzle?: string, };

export type LogicCnf = {
/**
 * By variable. The first `atoms` are the text's own, and the rest are helpers.
 */
names: Array<string>, atoms: number,
/**
 * The first 5,000 of `total`.
 */
clauses: Array<Array<number>>, total: number, sources: Array<LogicSource>,
/**
 * By clause, a position in `sources`.
 */
sourceOf: Array<number>,
/**
 * A box for each clause, unless they are too many. Then `refusal` says so.
 */
board: TokenBoard | null, refusal: string | null, };

export type LogicConversion = {
/**
 * By default what is small is distributed, and the rest gets Tseitin variables.
 */
method?: LogicMethod,
/**
 * A formula, rules, a sequent, DIMACS, or the link of a token game.
 */
text: string,
/**
 * The puzzle that a text with `grid:` is about.
 */
puzzle?: string, };

/**
 * A text, which need not be free of mistakes, with the workbench's settings.
 */
export type LogicDraft = { text: string, puzzle?: string, method?: LogicMethod,
/**
 * Those by which its board is played.
 */
rules: TokenRules, };

export type LogicExample = { name: string, title: string, about: string, text: string,
/**
 * For a text with `grid:`.
 */
puzzle: string | null, };

export type LogicExamplesArgs = Record<symbol, never>;

export type LogicExport = { to: LogicNotation,
/**
 * By default what is small is distributed, and the rest gets Tseitin variables.
 */
method?: LogicMethod,
/**
 * A formula, rules, a sequent, DIMACS, or the link of a token game.
 */
text: string,
/**
 * The puzzle that a text with `grid:` is about.
 */
puzzle?: string, };

export type LogicLine = { formula: string,
/**
 * The law, or what a helper stands for.
 */
why: string,
/**
 * Whether it is the line before, rewritten.
 */
isRewritten: boolean, };

export type LogicLinkArgs = {
/**
 * A whole link, or its payload.
 */
link: string, };

export type LogicMethod = "distribute" | "tseitin" | "polarity";

export type LogicNotation = "dimacs" | "formula" | "sets" | "latex";

export type LogicPart = { source: LogicSource, lines: Array<LogicLine>, };

export type LogicPuzzle = {
/**
 * Why the puzzle cannot be used. The other operations refuse the text until it can.
 */
problem: string | null, notes: Array<string>, };

export type LogicReading = {
/**
 * The first 200, with brackets wherever two connectives meet. DIMACS has none.
 */
statements: Array<LogicStatement>, omitted: number,
/**
 * Readings that may surprise.
 */
notes: Array<string>,
/**
 * What is amiss without being fatal.
 */
warnings: Array<string>,
/**
 * Only for a text with `grid:`.
 */
puzzle: LogicPuzzle | null,
/**
 * Whether the last statement is a conclusion. The clauses, steps and models are then those of
 * the premises with its negation, and the table is that of the implication.
 */
isSequent: boolean, };

/**
 * A stretch of the text, in UTF-16 units from 0, as JavaScript counts.
 */
export type LogicSource = { start: number, end: number,
/**
 * For an instance of a rule: its sentence, with the values of its indices.
 */
rule: string | null, };

export type LogicStatement = { text: string, source: LogicSource, };

export type LogicSteps = {
/**
 * One for each statement, or instance of a rule.
 */
parts: Array<LogicPart>,
/**
 * Whether the rest is left out for its length.
 */
isCut: boolean, latex: string, };

export type LogicTable = {
/**
 * The first `atoms` are the atoms. Subformulas follow, and the last is the whole.
 */
columns: Array<string>, atoms: number,
/**
 * A `0` or a `1` for each column.
 */
rows: Array<string>, };

export type LogicText = {
/**
 * A formula, rules, a sequent, DIMACS, or the link of a token game.
 */
text: string,
/**
 * The puzzle that a text with `grid:` is about.
 */
puzzle?: string, };

export type LogicUpgradeArgs = {
/**
 * A text that was saved in version 1 of the language.
 */
text: string, };

/**
 * A way to write a puzzle down.
 */
export type Notation = "grid" | "compact" | "puzzlink" | "pzprv3" | "singles";

/**
 * A game in a reply.
 */
export type OpenedGame = { board: TokenBoard, rules: TokenRules, moves: Array<string>, };

export type OpenedStudy = { name: string, rules: TokenRules, aids: Array<StudyAid>, games: number,
/**
 * None past the last.
 */
board: TokenBoard | null, };

export type PlayerProfile = { player: string,
/**
 * For a player of both games, the same in the one-token game.
 */
other_game: Likeness | null,
/**
 * From 1. Equal players share a rank, and one with too few games has none.
 */
rank: number | null,
/**
 * Whether any of the games was simulated.
 */
simulated: boolean, games: number, one_token_games: number,
/**
 * Games on a board of a study that the player has in that study already. They count as games.
 */
repeated_study_games: number, games_with_aids: number, wins: number, refutations: number, solved_without_hints: number, hints: number, backtracks: number, backtracks_per_game: Estimate | null,
/**
 * In all games.
 */
seconds: number,
/**
 * Of the games that were won or refuted.
 */
median_seconds: number | null,
/**
 * The player's own moves while some move was forced, and how many were such a move.
 */
forced_chances: number, forced_seen: number, forced_share: Estimate | null, left_out: LeftOut,
/**
 * The game whose free choices these are.
 */
rules: TokenRules,
/**
 * The name of a rule, or `random` if none beats chance or there is too little data.
 */
closest: string,
/**
 * Other rules that explain the choices nearly as well as the closest.
 */
rivals: Array<string>, enough_data: boolean, free_choices: number,
/**
 * All of this in a sentence.
 */
verdict: string,
/**
 * Says why, if another rule shows more agreement than the closest.
 */
note: string | null, agreement: Array<Agreement>, };

/**
 * The symbols in which the numbers from `first` on are written.
 */
export type PuzzleAlphabet = { first: number, symbols: Array<string>, };

export type PuzzleAuditArgs = { board: PuzzleBoard, subject: AuditSubject, };

/**
 * A puzzle with its rules.
 */
export type PuzzleBoard = { kind: PuzzleKind, width: number, height: number,
/**
 * By cell, with `null` for a blank.
 */
clues: Array<PuzzleClue | null>,
/**
 * By cell. Equal numbers make a region.
 */
regions?: Array<number>,
/**
 * The clues of the rules' other inputs, in their order, each by its own places.
 */
others?: Array<Array<PuzzleClue | null>>,
/**
 * The shape of a Sudoku's boxes, if the puzzle's own text gave one.
 */
boxes?: PuzzleSize,
/**
 * For a puzzle that was given in letters.
 */
alphabet?: PuzzleAlphabet, };

export type PuzzleBoardArgs = { board: PuzzleBoard, };

export type PuzzleBoxes = { rule: number, title: string,
/**
 * How many.
 */
boxes: number, };

export type PuzzleBreach = {
/**
 * From 1.
 */
rule: number,
/**
 * The first place where it is broken.
 */
text: string,
/**
 * In how many places.
 */
count: number,
/**
 * The cells of them all.
 */
cells: Array<number>,
/**
 * If those are cut off from the rest, the cells that cut them off.
 */
wall: Array<number>, };

/**
 * As JSON it leaves out what it does not have.
 */
export type PuzzleCellClues = {
/**
 * Whether it is black, and stops light.
 */
isBlock?: boolean,
/**
 * Whether it takes no value.
 */
isClosed?: boolean, isGrey?: boolean, isCircled?: boolean, middle?: PuzzleGlyph,
/**
 * Whether the clue in the middle is no value, and so leaves that place to one.
 */
givesWay?: boolean, corner?: string,
/**
 * Below the diagonal, and above it.
 */
split?: [string, string], };

/**
 * What an answer says of cells.
 */
export type PuzzleCells = { name: string,
/**
 * The values' words, and how they are shown, from 1 on. Both are empty for plain numbers.
 */
words: Array<string>, glyphs: Array<PuzzleGlyph>,
/**
 * Whether the value 0 stands for none, and whether a player may leave a cell so.
 */
hasNone: boolean, allowsEmpty: boolean,
/**
 * Whether thick lines part cells whose values differ.
 */
isOutlined: boolean, };

export type PuzzleClue = number | string | Array<number>;

/**
 * One clue of a puzzle.
 */
export type PuzzleClueAt = {
/**
 * A position among the inputs. Without any, it is 0 for the clues in cells.
 */
input: number,
/**
 * A position among that input's places.
 */
at: number,
/**
 * In a clue that is drawn split, which of its two fields.
 */
field: number | null, };

/**
 * Why a puzzle has no solution.
 */
export type PuzzleConflict = {
/**
 * In full sentences.
 */
text: string,
/**
 * The cells whose clues are to blame.
 */
cells: Array<Cell>,
/**
 * The cases, unless they are too many to tell.
 */
chain: Array<PuzzleLink>, };

/**
 * What stays the same throughout a game.
 */
export type PuzzleDescription = { title: string, instructions: string, look: PuzzleLook,
/**
 * `null` for a shading.
 */
values: PuzzleValues | null,
/**
 * In the order of the rules. Without any, `usesClues` and `usesRegions` tell what a board holds.
 */
inputs: Array<PuzzleInput>,
/**
 * Where this board's clues are drawn.
 */
layout: PuzzleLayout,
/**
 * What the answer marks. It has at least one of the two.
 */
cells: PuzzleCells | null, edges: PuzzleEdges | null,
/**
 * By cell: the value that the clues state, and that a player cannot change.
 */
givens: Array<number | null>,
/**
 * The default first. Empty if there is no choice.
 */
encodings: Array<string>, generates: boolean,
/**
 * Whether the rules look at clues, and at regions.
 */
usesClues: boolean, usesRegions: boolean,
/**
 * The words that can be clues, besides numbers.
 */
words: Array<string>,
/**
 * The parameters that a player may want to choose, with their values.
 */
params: Record<string, number>,
/**
 * Those that only turn a rule on or off, each with that rule as a sentence.
 */
switches: Array<[string, string]>, };

/**
 * What an answer says of edges.
 */
export type PuzzleEdges = {
/**
 * Lines from centre to centre, lines along the sides of cells, or borders between parts.
 */
kind: "between" | "around" | "borders", name: string,
/**
 * `null` if an edge is only there or not.
 */
values: PuzzleValues | null, glyphs: Array<PuzzleGlyph>,
/**
 * Whether the rules ask of parts that they be rectangles.
 */
rectangles: boolean,
/**
 * Whether its lines run straight from clue to clue, so that they are marked whole.
 */
bridges: boolean, };

export type PuzzleExplanation = { steps: Array<PuzzleStep>,
/**
 * How many more steps there are than one reply can hold.
 */
omitted: number, verdict: PuzzleVerdict, };

export type PuzzleExport = {
/**
 * Only pzprv3 holds the marks.
 */
game: PuzzleGame,
/**
 * Only Hitori has more than `grid`.
 */
to?: Notation, };

/**
 * Something that a setter must mend.
 */
export type PuzzleFlaw = { text: string,
/**
 * Row by row from 0.
 */
cells: Array<number>, };

/**
 * What a setter must still draw or mend, as far as that shows without a search.
 */
export type PuzzleFlaws = {
/**
 * A region in several pieces.
 */
split: PuzzleFlaw | null,
/**
 * The wrong number of regions, or one of the wrong size.
 */
miscounted: PuzzleFlaw | null, };

export type PuzzleForm = { "kind": "numbers", min: number, max: number, } | { "kind": "word", word: string, } | { "kind": "list" } | { "kind": "regions" } | { "kind": "pattern", pieces: Array<PuzzlePiece>, };

/**
 * A puzzle with a player's marks.
 */
export type PuzzleGame = { board: PuzzleBoard,
/**
 * By cell and then by edge, with `null` for an open one. In a shading 1 is shaded, and 0 is
 * white. A line or a border is 1, and none is 0. The edges may all be left out.
 */
values: Array<number | null>,
/**
 * In the same order: the values that a place is known not to have.
 */
ruledOut?: Array<Array<number>>,
/**
 * In the same order: the player's pencil notes. They claim nothing.
 */
notes?: Array<Array<number>>, };

export type PuzzleGlyph = { "text": string } | { "shape": string } | { "arrow": [string, PuzzleSide] } | { "list": Array<string> };

/**
 * How hard a puzzle is: the grade of the hardest step that it cannot be finished without.
 */
export type PuzzleGrade = "easy" | "medium" | "hard" | "expert";

/**
 * Clauses with one purpose.
 */
export type PuzzleGroup = { rule: number, title: string, clauses: Array<Array<number>>, };

export type PuzzleHint = { "kind": "mistake", cells: Array<number>, } | { "kind": "step", step: PuzzleStep, } | { "kind": "choice", cell: number, value: number, } | { "kind": "finished" } | { "kind": "no-solution" };

export type PuzzleHintArgs = { game: PuzzleGame,
/**
 * The places marked last, the latest first. The hint prefers to go on from them.
 */
recent: Array<number>,
/**
 * Whether the player sees the `implied` cells of the position as white without marking them.
 */
impliedKnown: boolean, };

/**
 * An `input` of the rules.
 */
export type PuzzleInput = { name: string, places: "header" | "cells" | "corners" | "edges" | "cols" | "rows",
/**
 * The field of a board that holds it. `params` is that of its kind.
 */
store: "params" | "clues" | "regions" | "others",
/**
 * Its position among a board's `others`.
 */
other: number | null,
/**
 * What a place may hold besides a blank.
 */
forms: Array<PuzzleForm>,
/**
 * The words after `drawn`, and a sign for each of its words.
 */
styles: Array<string>, signs: Array<string>, };

/**
 * A kind by its name or by its rules: one of the two.
 */
export type PuzzleKind = { name?: string, rules?: string,
/**
 * 1 for rules that were saved in that version of the language.
 */
language?: number,
/**
 * Values for the rules' `param`s.
 */
params?: Record<string, number>, };

export type PuzzleKindEntry = { name: string, title: string,
/**
 * Its rule in a line.
 */
gist: string,
/**
 * Its rules file. Hitori has none.
 */
rules: string | null,
/**
 * Some sizes to generate. Empty if it cannot make puzzles.
 */
sizes: Array<PuzzleSize>,
/**
 * Puzzles to begin with, each with one solution. There is at least one, and the first is easy.
 */
starters: Array<PuzzleBoard>, picture: PuzzleGame, };

export type PuzzleKindsArgs = Record<symbol, never>;

export type PuzzleLayout = {
/**
 * Row by row.
 */
cells: Array<PuzzleCellClues>,
/**
 * The clues on corners and on edges.
 */
onLines: Array<PuzzleOnLine>, margins: PuzzleMargins,
/**
 * Each cell's region or 0, in the maps that have thick borders and in those that have dashes.
 */
rooms: Array<Array<number>>, cages: Array<Array<number>>,
/**
 * Whether its inputs put down blocks or thick lines, which a shading must not hide.
 */
hasInk: boolean, };

/**
 * One line of an argument by contradiction. A `suppose` opens a case and takes back all that was
 * marked at its depth or deeper; a case ends in a broken rule, or in two cases one level deeper.
 */
export type PuzzleLink = {
/**
 * `suppose`, or a word for the kind of consequence or of broken rule.
 */
kind: string,
/**
 * How many cases it lies within, besides its own.
 */
depth: number,
/**
 * In full sentences.
 */
text: string,
/**
 * What it marks for the sake of the argument. A broken rule marks nothing.
 */
cells: Array<PuzzleMark>,
/**
 * The cells that it rests on.
 */
because: Array<Cell>, };

export type PuzzleLinkArgs = {
/**
 * A whole link, or its payload.
 */
link: string, };

export type PuzzleLook = { sign: PuzzleSign,
/**
 * The shape of boxes that tile the grid.
 */
boxes: PuzzleSize | null,
/**
 * Whether the two long diagonals are marked.
 */
diagonals: boolean, };

export type PuzzleMargins = { strips: Array<PuzzleStrip>, };

/**
 * A cell with its state.
 */
export type PuzzleMark = {
/**
 * The side of that cell, if it speaks of an edge. A line or a border is the value 1, and none
 * is 0.
 */
side?: PuzzleSide,
/**
 * The row, counted from 0.
 */
row: number,
/**
 * The column, counted from 0.
 */
col: number, } & ({ "state": "white" } | { "state": "shaded" } | { "state": "is", "value": number } | { "state": "is-not", "value": number });

export type PuzzleOnLine = {
/**
 * Its input, and its position among that input's places.
 */
input: number, place: number,
/**
 * In units of which a cell has 40.
 */
at: [number, number], glyph: PuzzleGlyph, isCircled: boolean, };

export type PuzzleOrder = { kind: PuzzleKind, width: number, height: number, grade: PuzzleGrade,
/**
 * In decimal: a JavaScript number cannot hold every seed.
 */
seed: string, };

export type PuzzlePiece = string | { name: string, words: Array<string>, };

/**
 * How a game stands.
 */
export type PuzzlePosition = {
/**
 * In a shading, open cells count as white.
 */
solved: boolean,
/**
 * One for each rule that is broken, in order.
 */
errors: Array<PuzzleBreach>,
/**
 * The cells that a rule still wants something done about.
 */
unfinished: Array<number>,
/**
 * The open cells that one shaded cell keeps white.
 */
implied: Array<number>,
/**
 * Where the answer has edges: the places that the errors rest on.
 */
faults: Array<number>,
/**
 * The clues that ask for nothing more, and those that an error breaks.
 */
met: Array<PuzzleClueAt>, broken: Array<PuzzleClueAt>, };

export type PuzzleReading = {
/**
 * How many puzzles the text holds, well formed or not.
 */
count: number,
/**
 * The wanted one, unless there is an error.
 */
game: PuzzleGame | null, error: ApiError | null,
/**
 * What was skipped, or read in another way than it stands.
 */
notes: Array<string>, };

/**
 * The rules that hold for a puzzle, in words.
 */
export type PuzzleRules = {
/**
 * What their comment says. Empty if there is none, or if it is that of other rules.
 */
comment: string,
/**
 * All that apply to the puzzle, except those of a shipped kind that the comment tells.
 */
sentences: Array<PuzzleSentence>, };

/**
 * The way from a puzzle through a SAT solver to its solution.
 */
export type PuzzleSat = {
/**
 * The model, by place, if there is one.
 */
solution: Array<number> | null,
/**
 * By variable, from variable 1.
 */
variables: Array<PuzzleVariable>,
/**
 * A line for each kind of variable, as `NAME: MEANING`.
 */
legend: Array<string>, groups: Array<PuzzleGroup>, dimacs: string,
/**
 * What the solver prints: its `s` and `v` lines.
 */
output: string,
/**
 * False if the solver ran out of time.
 */
decided: boolean, };

export type PuzzleSatArgs = { board: PuzzleBoard, encoding?: string, };

/**
 * A rule as it holds in one puzzle.
 */
export type PuzzleSentence = {
/**
 * Its sentence for the first place where it applies, unless it has no name.
 */
text: string | null,
/**
 * Whether it says the like of other places.
 */
hasMore: boolean,
/**
 * How it is written, if it has no name, or the name of a shipped rule that says something else.
 */
source: string | null, };

/**
 * A side of a cell.
 */
export type PuzzleSide = "top" | "right" | "bottom" | "left";

/**
 * What the answer puts in a cell.
 */
export type PuzzleSign = "shade" | "lamp" | "star" | "digit" | "bit";

export type PuzzleSize = { width: number, height: number, };

/**
 * One deduction, which holds in every solution.
 */
export type PuzzleStep = {
/**
 * The kind of reasoning, in lower case with hyphens.
 */
technique: string,
/**
 * In full sentences.
 */
text: string,
/**
 * What it settles or rules out.
 */
cells: Array<PuzzleMark>,
/**
 * The cells that it rests on.
 */
because: Array<Cell>,
/**
 * The sentences of the rules that it uses, where the technique does not imply them.
 */
rules?: Array<string>,
/**
 * For a supposition or cases, the way to the contradiction. Cases that are too many to tell
 * have none.
 */
chain?: Array<PuzzleLink>, };

/**
 * The clues of one input.
 */
export type PuzzleStrip = {
/**
 * A position among the inputs.
 */
input: number, side: PuzzleSide, isCircled: boolean, glyphs: Array<PuzzleGlyph | null>, };

export type PuzzleText = { kind: PuzzleKind,
/**
 * Puzzles in any notation, or a link to this page, which brings its own kind.
 */
text: string,
/**
 * Which of them is wanted, from 0. Past the end, it is the last.
 */
index: number, format?: Notation | null, zero?: Zero | null, };

/**
 * A puzzle as a token board, with a colour for each variable and a box for each clause.
 */
export type PuzzleTokens = { board: TokenBoard,
/**
 * By colour, from colour 1.
 */
variables: Array<PuzzleVariable>,
/**
 * Runs of boxes with one purpose, in order.
 */
groups: Array<PuzzleBoxes>, };

export type PuzzleValues = { min: number, max: number, };

export type PuzzleVariable = { name: string,
/**
 * The cell or the edge that it speaks of, as a place.
 */
cell: number | null,
/**
 * The value that it gives that place, unless it is a helper.
 */
value: number | null, };

/**
 * How many solutions a puzzle has.
 */
export type PuzzleVerdict = { "kind": "unique", grade: PuzzleGrade, solution: Array<number>, } | { "kind": "several", solutions: [Array<number>, Array<number>],
/**
 * The cells on which some two solutions differ.
 */
doubtful: Array<number>,
/**
 * The cells for which the search could not tell.
 */
undecided: Array<number>, } | { "kind": "unsolvable", conflict: PuzzleConflict, } | { "kind": "misdrawn", flaw: PuzzleFlaw, };

export type RuleFit = {
/**
 * The game that the rule is for.
 */
rules: TokenRules,
/**
 * Those with a free choice.
 */
games: number, free_choices: number, weights: Array<FeatureWeight>,
/**
 * How often the best move of a rule fitted without a game is the one played in it.
 */
held_out_accuracy: Estimate,
/**
 * The same for rules that need no fit.
 */
baselines: Array<FitBaseline>, };

export type SceneCell = { name: string,
/**
 * The corners of a region of a map, in a square of side 100.
 */
outline: Array<[number, number]>,
/**
 * The clue in a Sudoku cell.
 */
given: number | null,
/**
 * For each option, its colour on the board and what it stands for.
 */
options: Array<[number, string]>, };

export type SceneKind = "map" | "pigeons" | "queens" | "sudoku";

export type SheetFormat = "text" | "html" | "latex";

/**
 * Help that the players of a study may ask for.
 */
export type StudyAid = "hints" | "forced-moves" | "light";

export type StudyLinkArgs = {
/**
 * A whole link, or its payload.
 */
link: string,
/**
 * The board to send, counted from 0.
 */
index: number, };

export type StudyPlan = { name: string, rules: TokenRules, aids: Array<StudyAid>, games: number,
/**
 * With none, a size that suits people.
 */
colors: number | null, seed: number, };

export type TokenAdvice = { "type": "play", move: string, } | { "type": "go-back", moves: number, } | { "type": "switch-rules" };

export type TokenAid = "forced-moves" | "light" | "minimal-set";

/**
 * A board with the look of its colours. It can be sent back wherever a `BoardData` is asked for.
 */
export type TokenBoard = { paints: Array<TokenPaint>,
/**
 * The name of each colour.
 */
colors: Array<string>,
/**
 * The tokens of each box: `n` is a square of colour `n`, counted from 1, and `-n` a round.
 */
boxes: Array<Array<number>>, };

export type TokenBoardArgs = { board: BoardData, };

export type TokenCase = { token: number, parent: number | null,
/**
 * Whether the refutation of its opposite forced it.
 */
opposite: boolean, refuted: boolean, };

export type TokenChapter = { title: string,
/**
 * The part of the course that it belongs to, from 1.
 */
part: number, part_title: string, levels: Array<TokenLevel>, };

/**
 * A part of the play screen that a newcomer is spared until a level explains it.
 */
export type TokenControl = "hints" | "formula" | "forced-moves" | "matrix" | "light" | "backtrack" | "cases" | "minimal-set" | "convert";

export type TokenCourseArgs = Record<symbol, never>;

export type TokenDaily = { board: TokenBoard, grade: TokenGrade,
/**
 * If not, it has exactly one solution.
 */
infeasible: boolean,
/**
 * How many boxes make up the look-ahead that wins it.
 */
idea: number | null, };

export type TokenDailyArgs = {
/**
 * Counted from 1 January 1970.
 */
day: number, };

/**
 * How much of a run the player does.
 */
export type TokenDrill = "blame" | "forbid" | "learn" | "jump" | "solve";

export type TokenExport = { game: TokenGame, to: TokenNotation, };

/**
 * A game in a request: all that the engine needs to find the position.
 */
export type TokenGame = { board: BoardData, rules: TokenRules,
/**
 * In their text form.
 */
moves: Array<string>, };

/**
 * What a level tells the player to aim for.
 */
export type TokenGoal = "win" | "refute" | "either";

/**
 * The reasoning that a board needs, to be won or refuted.
 */
export type TokenGrade = "easy" | "medium" | "hard" | "expert";

export type TokenHint = {
/**
 * Where to look, why, and the move. `{-3}` stands for a token.
 */
stages: [string, string, string], boxes: Array<number>,
/**
 * The tokens that the reason speaks of, in order; for a forced one, with its box.
 */
chain: Array<[number, number | null]>,
/**
 * The box that a look-ahead empties.
 */
empty: number | null, advice: TokenAdvice, };

export type TokenHintArgs = {
/**
 * A token that a lesson says to keep first, although it fails.
 */
opening?: number, board: BoardData, rules: TokenRules,
/**
 * In their text form.
 */
moves: Array<string>, };

/**
 * How the solver stands between two moves.
 */
export type TokenLap = { safe: number, deadEnds: number, };

export type TokenLevel = { id: string, title: string,
/**
 * `{-3}` stands for a token, and `*stars*` mark a new term.
 */
lesson: string, moral: string, rules: TokenRules, introduces: TokenControl | null, goal: TokenGoal,
/**
 * The token that the lesson says to keep first, to pass on to `tokens.hint`.
 */
opening: number | null, unguided: boolean,
/**
 * What the player does with the board instead of playing it.
 */
task: TokenTask | null, board: TokenBoard, scene: TokenScene | null, };

export type TokenLinkArgs = {
/**
 * A whole link, or its payload.
 */
link: string, };

export type TokenLookAhead = {
/**
 * The token that is ruled out.
 */
tried: number,
/**
 * The tokens that it forces, each with its box.
 */
chain: Array<[number, number]>, empty: number, };

export type TokenNotation = "dimacs" | "formula" | "svg";

export type TokenOpeningArgs = {
/**
 * The id of a level whose task is a run.
 */
level: string, };

export type TokenPaint = {
/**
 * At most three characters, different for each colour.
 */
label: string, fill: string,
/**
 * The colour of the label.
 */
ink: string, };

/**
 * What the hints' reasoning takes to win or refute a board.
 */
export type TokenPar = { deadEnds: number,
/**
 * The moves that no last token forces, and how many of them a look-ahead settles.
 */
choices: number, lookAheads: number, };

/**
 * How a game stands.
 */
export type TokenPosition = { status: TokenStatus,
/**
 * By colour: true if its squares stay, false if its rounds do.
 */
values: Array<boolean | null>, boxes: Array<BoxState>,
/**
 * One-token rules: by box, the slots whose tokens are gone.
 */
removed: Array<Array<number>> | null,
/**
 * One-token rules: the colours left in both shapes.
 */
clashing: Array<number>,
/**
 * One-token rules: the colours that are last tokens in both shapes.
 */
deadlocks: Array<number>,
/**
 * Whether some last token demands a move.
 */
has_forced: boolean,
/**
 * Classic rules: the tokens kept, in order.
 */
trail: Array<TokenStep>,
/**
 * Classic rules: the cases tried, parents first.
 */
cases: Array<TokenCase>,
/**
 * The choice that the move `back` would refute.
 */
culprit: number | null, };

export type TokenRaceArgs = { board: BoardData, rival: TokenRival, };

export type TokenReading = { board: TokenBoard, warnings: Array<string>,
/**
 * How the text was read where books differ.
 */
notes: Array<string>, };

export type TokenRival = "random" | "dpll" | "cdcl" | "tuned";

/**
 * The two games on one board. A board can be won under both or under neither.
 */
export type TokenRules = "classic" | "one-token";

export type TokenScene = { kind: SceneKind,
/**
 * Grids are filled row by row, with so many cells in a row.
 */
columns: number, cells: Array<SceneCell>, };

export type TokenScore = {
/**
 * The parts of the cost, in the order of a tally's fields.
 */
charges: [number, number, number, number, number, number], cost: number,
/**
 * The highest cost for three stars. With no par there are no stars.
 */
par: number | null, mostForTwoStars: number | null, stars: number | null, };

export type TokenScoreArgs = { tally: TokenTally, par: TokenPar | null,
/**
 * The control that the level introduces.
 */
taught: TokenControl | null, };

export type TokenSettings = { colors: number | null, boxes: number | null, grade: TokenGrade | null, unique: boolean, infeasible: boolean, seed: number, };

/**
 * How a game stands.
 */
export type TokenStatus = "playing" | "safe" | "won" | "stuck" | "refuted";

export type TokenStep = { token: number, reason: 'choice' | 'last-token' | 'refuted' | 'finish', };

/**
 * All that has happened in one try, including what was taken back.
 */
export type TokenTally = {
/**
 * A refutation's last one too, so that its cost is its size.
 */
deadEnds: number,
/**
 * Undos and restarts, but for those that leave a dead end.
 */
undos: number,
/**
 * The positions that a hint was asked for, in however many stages.
 */
hints: number,
/**
 * The positions that the light has judged.
 */
lights: number, minimalSets: number,
/**
 * The moves that the forced-moves aid made.
 */
forced: number, };

export type TokenTask = { "type": "run", drill: TokenDrill, exercise: Exercise,
/**
 * For `tokens.opening`.
 */
level: string, } | { "type": "merge", exercise: Exercise, } | { "type": "write",
/**
 * `{-3}` stands for a token.
 */
rules: Array<string>, };

export type TokenText = {
/**
 * DIMACS, a typed formula, or a link.
 */
text: string, };

export type TokenWriteArgs = {
/**
 * The id of a level whose task is to write.
 */
level: string,
/**
 * In the order that they were written.
 */
boxes: Array<Array<number>>, };

export type TokenWriting = {
/**
 * For each rule that is done, how many boxes had been written by then.
 */
done: Array<number>,
/**
 * For the first wrong box, a case that its rule allows and that empties it. No later box is read.
 */
counterexample: Array<number> | null,
/**
 * A box that the rule which is due still needs.
 */
missing: Array<number> | null, };

export type Units = "clause" | "variable";

/**
 * The whole state of DPLL or CDCL outside a conflict. A local search needs only `step`.
 */
export type WatchBookmark = {
/**
 * How many steps have been taken.
 */
step: number, decisions: number, propagations: number, conflicts: number, trail: Array<WatchEntry>,
/**
 * The boxes that follow the board's own.
 */
learned: Array<Array<number>>,
/**
 * How many of the course's first decisions are used up, if any.
 */
followed?: number,
/**
 * With watched literals, the tokens that each box watches.
 */
watches?: Array<Array<number>>,
/**
 * With VSIDS, each colour's score and saved phase.
 */
activity?: Activity, };

export type WatchCatalogue = { examples: Array<WatchExample>,
/**
 * The built-in rules.
 */
rules: Array<WatchRule>, };

/**
 * A move on the trail: the token that it keeps, and why.
 */
export type WatchEntry = { "cause": "decision", token: number, } | { "cause": "second-try", token: number, } | { "cause": "pure", token: number, } | { "cause": "forced", token: number, box: number, };

export type WatchExample = { title: string, caption: string, board: BoardData,
/**
 * The payload of the board's link.
 */
link: string,
/**
 * One solver, or two that race.
 */
players: Array<WatchPlayer>, };

export type WatchExamplesArgs = Record<symbol, never>;

export type WatchFigure = { svg: string,
/**
 * TikZ or a table, to put in a document.
 */
latex: string,
/**
 * A LaTeX document that holds only the figure.
 */
document: string, };

export type WatchFigureArgs = {
/**
 * After how many steps.
 */
step: number, figure: FigureKind, board: BoardData, solver: WatchSolver,
/**
 * The name of a built-in rule or the text of a rule file. Default `jw`, or for token search
 * `usual`. WalkSAT has none.
 */
rule?: string,
/**
 * For the local searches and the rule `random`. Default 1.
 */
seed?: number,
/**
 * Guesses to make in the rule's place.
 */
wishes?: Array<WatchWish>,
/**
 * For DPLL and CDCL: a course's conventions.
 */
course?: Course,
/**
 * Default `tokens`.
 */
words?: Words, };

/**
 * The state of a local search.
 */
export type WatchLayout = {
/**
 * WalkSAT: the token that each colour keeps.
 */
kept: Array<number>,
/**
 * Token search: the slot that each box selects.
 */
selection: Array<number | null>,
/**
 * How many boxes are empty, or wait.
 */
cost: number, };

export type WatchLine = { "kind": "given", tokens: Array<number>, box: number, } | { "kind": "resolved", tokens: Array<number>, from: [number, number], token: number, };

/**
 * A token that a local search weighed.
 */
export type WatchOption = { token: number,
/**
 * How many boxes it would empty, or make wait.
 */
breaks: number,
/**
 * In token search, the chance that it had.
 */
chance: number | null,
/**
 * What a rule for token search gave it.
 */
score: number | null, };

export type WatchPiece = {
/**
 * For a local search, how things stand before the first of these steps.
 */
layout: WatchLayout | null,
/**
 * Never empty.
 */
steps: Array<WatchStep>,
/**
 * Where to go on from; `null` once the run has ended.
 */
next: WatchBookmark | null, };

export type WatchPlayer = { solver: WatchSolver, rule: string, };

/**
 * How the latest conflict's clause follows from the board: at the end, the empty clause.
 */
export type WatchProof = {
/**
 * How many lines come before these.
 */
skipped: number, lines: Array<WatchLine>, };

export type WatchProofArgs = {
/**
 * After how many steps.
 */
step: number, board: BoardData, solver: WatchSolver,
/**
 * The name of a built-in rule or the text of a rule file. Default `jw`, or for token search
 * `usual`. WalkSAT has none.
 */
rule?: string,
/**
 * For the local searches and the rule `random`. Default 1.
 */
seed?: number,
/**
 * Guesses to make in the rule's place.
 */
wishes?: Array<WatchWish>,
/**
 * For DPLL and CDCL: a course's conventions.
 */
course?: Course,
/**
 * Default `tokens`.
 */
words?: Words, };

export type WatchRule = {
/**
 * What to pass as `rule`. A rule file comes back without what a solver does not read.
 */
rule: string, title: string,
/**
 * What it does, as the rest of a sentence that starts with its title.
 */
habit: string, habitInLogic: string,
/**
 * The solvers that can follow it.
 */
solvers: Array<WatchSolver>, };

export type WatchRuleArgs = {
/**
 * The name of a built-in rule, or the text of a rule file.
 */
rule: string,
/**
 * The solver that is to follow it. Default `dpll`.
 */
solver?: WatchSolver, };

export type WatchRunArgs = {
/**
 * The `next` of the piece before. Default: the start.
 */
from?: WatchBookmark,
/**
 * About how many steps are wanted. Default 500, at most 5,000.
 */
steps?: number, board: BoardData, solver: WatchSolver,
/**
 * The name of a built-in rule or the text of a rule file. Default `jw`, or for token search
 * `usual`. WalkSAT has none.
 */
rule?: string,
/**
 * For the local searches and the rule `random`. Default 1.
 */
seed?: number,
/**
 * Guesses to make in the rule's place.
 */
wishes?: Array<WatchWish>,
/**
 * For DPLL and CDCL: a course's conventions.
 */
course?: Course,
/**
 * Default `tokens`.
 */
words?: Words, };

export type WatchScore = { token: number, score: number, };

export type WatchSolver = "dpll" | "cdcl" | "walksat" | "tokens";

export type WatchStep = {
/**
 * One sentence that says why.
 */
text: string, } & ({ "kind": "decide", token: number, wished: boolean,
/**
 * The moves that the rule likes best, in order.
 */
scores: Array<WatchScore>, } | { "kind": "propagate", token: number, box: number, } | { "kind": "pure", token: number, } | { "kind": "watch", box: number, from: number, token: number, } | { "kind": "reset", undone: number, } | { "kind": "conflict", box: number, } | { "kind": "backtrack", token: number, undone: number, } | { "kind": "resolve", token: number, box: number, resolvent: Array<number>, } | { "kind": "learn", box: number, tokens: Array<number>, } | { "kind": "backjump", level: number, box: number, } | { "kind": "forget", boxes: Array<number>, } | { "kind": "flip", box: number, token: number,
/**
 * Whether chance overruled the count of boxes emptied.
 */
drawn: boolean, options: Array<WatchOption>, cost: number, } | { "kind": "select", box: number, slot: number, token: number,
/**
 * Whether every token clashed, so that one was drawn.
 */
drawn: boolean, options: Array<WatchOption>,
/**
 * The boxes that gave up their token, each with its new slot, or `null` if it waits.
 */
moved: Array<[number, number | null]>, cost: number, } | { "kind": "restart", layout: WatchLayout, } | { "kind": "won" } | { "kind": "infeasible" } | { "kind": "stuck" });

export type WatchTreeArgs = {
/**
 * Each node's parent, which comes before it, and the width that it needs. The root is first.
 */
nodes: Array<[number | null, number]>, };

/**
 * If step number `step`, counted from 1, is a guess, it keeps `token`.
 */
export type WatchWish = { step: number, token: number, };

/**
 * What a text speaks of: tokens and boxes, or literals and clauses.
 */
export type Words = "tokens" | "logic";

/**
 * What `0` means in a grid.
 */
export type Zero = "blank" | "number";
