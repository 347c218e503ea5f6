// Finds what is too new in the page's scripts. The language is held to ES2023 by web/tsconfig.json.
// For the browser's interfaces, `tsc` checks the scripts once more, against declarations from which
// all that is too new has been taken out.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { data, lacking } from "./floor.js";

const MODULES = resolve(import.meta.dirname, "../../node_modules");
const LIBS = join(MODULES, `@typescript/typescript-${process.platform}-${process.arch}/lib`);

/** A declaration, from the link to MDN that ends its comment up to its name. */
const DECLARED =
  /(docs\/Web\/API\/(\w+)\/(\w+)\)\s*\*\/\s*(?:readonly |get |var |function |declare \w+ )?)(\w+)/g;

/** @param {string} lib */
function oldDeclarations(lib) {
  return readFileSync(join(LIBS, `lib.${lib}.d.ts`), "utf8")
    .replace(DECLARED, (whole, lead, owner, member, name) =>
      lacking(data.api[owner]?.[member]).length ? `${lead}tooNew_${name}` : whole,
    )
    .replace(/^declare var (\w+):/gm, (whole, name) =>
      lacking(data.api[name]).length ? `declare var tooNew_${name}:` : whole,
    );
}

/**
 * @param {string} folder
 * @param {"dom" | "webworker"} lib
 * @returns {string[]} What `tsc` misses there.
 */
export function tooNewInScripts(folder, lib) {
  const scratch = mkdtempSync(join(tmpdir(), "tokensat-compat-"));
  const project = {
    extends: resolve("web/tsconfig.json"),
    compilerOptions: { lib: ["es2023"], skipLibCheck: true },
    include: ["old.d.ts", resolve(folder)],
  };
  writeFileSync(join(scratch, "old.d.ts"), oldDeclarations(lib));
  writeFileSync(join(scratch, "tsconfig.json"), JSON.stringify(project));
  const run = spawnSync(join(MODULES, ".bin/tsc"), ["-p", scratch], { encoding: "utf8" });
  rmSync(scratch, { recursive: true });
  if (run.error) throw run.error;
  return `${run.stdout}${run.stderr}`.split("\n").filter(Boolean);
}

/**
 * Elements and events, whose names are only strings to `tsc`.
 * @param {string} text
 * @returns {string[]}
 */
export function tooNewNames(text) {
  const tags = [...text.matchAll(/(?:\bh\(\s*"|^\s*<)(\w+)/gm)].map(([, tag]) => tag);
  const events = [...text.matchAll(/(?:addEventListener\(\s*"|[{,]\s+on)([a-z]+)[":]/g)];
  /** @param {string} name */
  const isNewEvent = (name) => {
    // A phone does without a right click, and without a last warning before a tab closes.
    if (name === "contextmenu" || name === "beforeunload") return false;
    const sources = Object.keys(data.api).flatMap((api) => data.api[api][`${name}_event`] ?? []);
    return sources.length > 0 && sources.every((source) => lacking(source).length > 0);
  };
  return [
    ...tags.filter((tag) => lacking(data.html.elements[tag]).length).map((tag) => `<${tag}>`),
    ...events.map(([, name]) => name).filter(isNewEvent),
  ];
}
