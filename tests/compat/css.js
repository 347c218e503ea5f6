// Finds what is too new in a style sheet.

import postcss from "postcss";
import parseValue from "postcss-value-parser";
import { data, lacking } from "./floor.js";

/** @import { Identifier } from "@mdn/browser-compat-data" */

const { properties, selectors, types, "at-rules": atRules } = data.css;

/** A browser that ignores these loses some polish or speed, and nothing else. */
const HARMLESS = new Set([
  "-webkit-tap-highlight-color",
  "accent-color",
  "contain-intrinsic-height",
  "contain-intrinsic-width",
  "content-visibility",
  "cursor",
  "font-family",
  "forced-color-adjust",
  "overflow-clip-margin",
  "print-color-adjust",
  "resize",
  "scrollbar-width",
  "text-decoration",
  "text-wrap",
]);

/** Where MDN files the functions. */
const FAMILIES = [types, types.color, types.gradient, types.image, types["basic-shape"]];

/**
 * @param {string} text
 * @returns {string[]} Each as `LINE: what`.
 */
export function tooNewInCss(text) {
  /** @type {string[]} */
  const findings = [];
  postcss.parse(text).walk((node) => {
    if (ancestors(node).some((outer) => outer.type === "atrule" && outer.name === "supports")) {
      return;
    }
    for (const [name, feature, prefix] of featuresOf(node)) {
      const browsers = lacking(feature, prefix).join(", ");
      if (browsers) findings.push(`${node.source?.start?.line}: ${name} is not in ${browsers}`);
    }
    if (node.type === "rule" && ancestors(node).some((outer) => outer.type === "rule")) {
      const bare = node.selectors.find((selector) => /^[a-z]/i.test(selector));
      if (bare) findings.push(`${node.source?.start?.line}: write "& ${bare}" for Safari 16.5`);
    }
  });
  return findings;
}

/**
 * @param {postcss.AnyNode} node
 * @returns {postcss.AnyNode[]}
 */
function ancestors(node) {
  const parent = /** @type {postcss.AnyNode | undefined} */ (node.parent);
  return parent ? [parent, ...ancestors(parent)] : [];
}

/**
 * @param {postcss.AnyNode} node
 * @returns {Generator<[name: string, feature: Identifier | undefined, prefix?: string]>}
 */
function* featuresOf(node) {
  if (node.type === "atrule") {
    yield [`@${node.name}`, atRules[node.name]];
    for (const [, name] of node.params.matchAll(/\(([a-z-]+)/g)) {
      yield [name, atRules[node.name]?.[name]];
    }
  } else if (node.type === "rule") {
    for (const [pseudo, name] of node.selector.matchAll(/::?([a-z][a-z-]*)/g)) {
      yield [pseudo, selectors[name]];
    }
  } else if (node.type === "decl" && !HARMLESS.has(node.prop)) {
    const property = properties[node.prop];
    const hasTwin = node.parent?.some(
      (other) => other.type === "decl" && other.prop === `-webkit-${node.prop}`,
    );
    const prefix = hasTwin ? "-webkit-" : undefined;
    yield [node.prop, property, prefix];
    /** @type {parseValue.Node[]} */
    const parts = [];
    parseValue(node.value).walk((part) => void parts.push(part));
    for (const part of parts) {
      const { value } = part;
      if (part.type === "word") {
        yield [`${node.prop}: ${value}`, property?.[value], prefix];
        const amount = parseValue.unit(value);
        if (amount) yield [`the unit ${amount.unit}`, types.length[amount.unit]];
      } else if (part.type === "div" && value === "/") {
        yield ["a text for screen readers (write var(--unspoken))", property?.alt_text];
      } else if (part.type === "function") {
        const feature = FAMILIES.find((family) => family[value])?.[value];
        yield [`${value}()`, feature ?? types["easing-function"][`${value}-function`]];
        if (part.nodes[0]?.value === "from") yield [`${value}(from …)`, feature?.relative_syntax];
      }
    }
  }
}
