// What was typed into an audit, kept for each text or puzzle that it is compared with.

import { Kind } from "../shell/store.js";

/** The fields as they were typed. `file` names the file that the CNF came from, if one did. */
export const BLANK = { cnf: "", file: "", offset: "", map: "", without: "", negated: false };

/** A longer CNF is a file that the user still has, and would crowd out saved games. */
const LONGEST = 200_000;

/** @param {typeof BLANK} submission */
export const isKeepable = ({ cnf, map }) => cnf.length + map.length <= LONGEST;

/** Its id is `logic-` and a draft's, or `puzzle-` and a board's. @type {Kind<typeof BLANK>} */
export const submissions = new Kind("audit/cnf", {
  isWellFormed: (data) =>
    Object.entries(BLANK).every(([name, value]) => typeof data[name] === typeof value),
});
