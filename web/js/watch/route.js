// Watch's addresses: `#/watch` to pick a board, and `#/watch/PAYLOAD?QUERY` for one. The query holds
// all else that a run depends on, so a link shows everyone the same step.

/** @import { Course, WatchSolver, WatchWish, Words } from "../api.js" */

/**
 * @typedef {object} Player
 * @property {WatchSolver} solver
 * @property {string} rule The name of a built-in rule, or the text of a rule file.
 *
 * @typedef {object} Setup
 * @property {Player[]} players One, or two that race.
 * @property {Course} course The conventions of DPLL and CDCL.
 * @property {Words} words
 * @property {number} seed
 * @property {WatchWish[]} wishes
 * @property {number} step
 */

/** @type {Record<WatchSolver, string>} */
export const SOLVER_TITLES = {
  dpll: "DPLL",
  cdcl: "CDCL",
  walksat: "WalkSAT",
  tokens: "Token search",
};

export const MAX_SEED = 2 ** 32 - 1;

/** The query's keys for the solver and the rule of each player. */
const PLAYER_KEYS = [
  ["solver", "rule"],
  ["rival", "rival-rule"],
];

/**
 * The query's keys for a course, which are the command line's flags. Each has its field, and the
 * values that it may have if they are few.
 * @type {Record<string, [field: keyof Course, values?: (string | boolean)[]]>}
 */
export const COURSE_KEYS = {
  order: ["order"],
  phase: ["phase", [true, false]],
  decide: ["decide"],
  units: ["units", ["clause", "variable"]],
  pure: ["pure", [true]],
  "pure-first": ["pureFirst", [true]],
  learn: ["learn", ["uip", "decisions"]],
  "after-conflict": ["afterConflict", ["backjump", "flip", "restart"]],
  watched: ["watched", [true]],
  restarts: ["restarts"],
};

/**
 * The rule that goes without saying.
 * @param {WatchSolver} solver
 * @param {Course} course
 */
export function usualRule(solver, { order, phase }) {
  if (solver === "tokens") return "usual";
  return order === undefined && phase === undefined ? "jw" : "first";
}

/** @param {Player} player */
export const takesRule = ({ solver }) => solver !== "walksat";

/** @param {Player} player */
export const isLocal = ({ solver }) => solver === "walksat" || solver === "tokens";

/**
 * The way into Watch from any screen, to pass to `navigate` or use as an `href`.
 * @param {string | undefined} link The payload of a board's link. Without it the visitor picks one.
 * @param {Partial<Setup>} [setup]
 */
export function watchRoute(link, setup = {}) {
  const { players = [], course = {}, words = "tokens", seed = 1, wishes = [], step = 0 } = setup;
  const query = new URLSearchParams();
  players.forEach((player, at) => {
    const [solverKey, ruleKey] = PLAYER_KEYS[at];
    query.set(solverKey, player.solver);
    // A rule file has line breaks only between its values.
    const rule = player.rule.replace(/\s*\n\s*/g, "");
    if (takesRule(player) && rule !== usualRule(player.solver, course)) query.set(ruleKey, rule);
  });
  writeCourse(query, course);
  if (words !== "tokens") query.set("words", words);
  if (seed !== 1) query.set("seed", String(seed));
  for (const { step, token } of wishes) query.append("guess", `${step}.${token}`);
  if (step > 0) query.set("step", String(step));
  const search = String(query);
  return `#/watch${link ? `/${link}` : ""}${search && `?${search}`}`;
}

/**
 * @param {URLSearchParams} query
 * @returns {Setup} Its rules are not checked.
 */
export function readSetup(query) {
  const keys = query.has("rival") ? PLAYER_KEYS : PLAYER_KEYS.slice(0, 1);
  const course = readCourse(query);
  return {
    players: keys.map(([solverKey, ruleKey]) => {
      const solver = readSolver(query.get(solverKey) ?? "dpll");
      return { solver, rule: query.get(ruleKey) ?? usualRule(solver, course) };
    }),
    course,
    words: readChoice(query, "words", /** @type {Words[]} */ (["tokens", "logic"])) ?? "tokens",
    seed: readNumber(query, "seed", MAX_SEED) ?? 1,
    wishes: query.getAll("guess").map(readWish),
    step: readNumber(query, "step", Number.MAX_SAFE_INTEGER) ?? 0,
  };
}

/**
 * @param {URLSearchParams} query
 * @param {Course} course
 */
export function writeCourse(query, course) {
  for (const [key, [field]] of Object.entries(COURSE_KEYS)) {
    // The engine spells out what is not set, as null or as a flag that is off.
    const value = course[field] ?? undefined;
    if (value !== undefined && (value !== false || key === "phase")) query.set(key, String(value));
  }
}

/**
 * @param {URLSearchParams} query
 * @returns {Course} Its names are not checked.
 */
export function readCourse(query) {
  const given = Object.entries(COURSE_KEYS).filter(([key]) => query.has(key));
  const fields = given.map(([key, [field, values]]) => {
    if (field === "restarts") return [field, readNumber(query, key, MAX_SEED, 1)];
    return [field, values ? readChoice(query, key, values) : query.get(key)];
  });
  return Object.fromEntries(fields);
}

/**
 * @template Value
 * @param {URLSearchParams} query
 * @param {string} key
 * @param {Value[]} values
 */
function readChoice(query, key, values) {
  const chosen = values.find((value) => String(value) === query.get(key));
  if (chosen !== undefined || !query.has(key)) return chosen;
  throw new Error(`this link's ${key} must be ${values.join(" or ")}`);
}

/** @param {string} name */
function readSolver(name) {
  if (Object.hasOwn(SOLVER_TITLES, name)) return /** @type {WatchSolver} */ (name);
  const known = Object.keys(SOLVER_TITLES).join(", ");
  throw new Error(`this link names an unknown solver: expected one of ${known}`);
}

/**
 * @param {URLSearchParams} query
 * @param {string} key
 * @param {number} most
 */
function readNumber(query, key, most, least = 0) {
  const text = query.get(key);
  if (text === null) return undefined;
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new Error(`this link's ${key} must be a whole number from ${least} to ${most}`);
}

/** @param {string} text */
function readWish(text) {
  const [, step, token] = /^(\d{1,15})\.(-?\d{1,3})$/.exec(text) ?? [];
  if (!step) throw new Error("a guess in this link must read STEP.TOKEN, such as 4.-2");
  return { step: Number(step), token: Number(token) };
}
