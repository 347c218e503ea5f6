// The oldest browsers that the page works in. `.too-old` in web/css/shell.css tells older ones so.

import { createRequire } from "node:module";

/** @import { CompatData, Identifier } from "@mdn/browser-compat-data" */

/** @type {CompatData} MDN's record of which browser has which feature. */
export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** @type {[import("@mdn/browser-compat-data").BrowserName, string][]} */
const FLOOR = [
  ["safari_ios", "16.5"],
  ["chrome", "120"],
  ["firefox", "126"],
];

/**
 * The oldest browsers that lack a feature. One that MDN does not record is taken to be old.
 * @param {Identifier | undefined} feature
 * @param {string} [prefix] A vendor's prefix that is written beside the plain name.
 * @returns {string[]}
 */
export function lacking(feature, prefix) {
  const support = feature?.__compat?.support;
  if (!support) return [];
  const lacks = FLOOR.filter(([browser, floor]) => {
    /** @param {string | false | undefined} version */
    const isReached = (version) =>
      /^≤?\d/.test(String(version)) &&
      String(version).replace("≤", "").localeCompare(floor, "en", { numeric: true }) <= 0;
    return ![support[browser] ?? []].flat().some((range) => {
      const isPlain = !range.flags && !range.alternative_name;
      const isWritten = !range.prefix || range.prefix === prefix;
      const isCurrent = isReached(range.version_added) && !isReached(range.version_removed);
      return isPlain && isWritten && isCurrent;
    });
  });
  return lacks.map((browser) => browser.join(" "));
}
