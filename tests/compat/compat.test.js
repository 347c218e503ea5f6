// The page uses nothing that its oldest browsers lack. Each test first shows that its check can fail.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { tooNewInCss } from "./css.js";
import { data, lacking } from "./floor.js";
import { tooNewInScripts, tooNewNames } from "./scripts.js";

function findings(pattern, check) {
  const files = readdirSync("web", { recursive: true }).filter((name) => pattern.test(name));
  assert.ok(files.length > 0);
  return files.flatMap((name) =>
    check(readFileSync(join("web", name), "utf8")).map((found) => `web/${name}: ${found}`),
  );
}

test("style sheets", () => {
  for (const sheet of [
    "a { --ink: light-dark(#000, #fff) }",
    "a { color: rgb(from red r g b) }",
    "a { user-select: none }",
    "a { width: 2rlh; height: 1cap }",
    'a { content: "!" / "" }',
    "a { justify-content: safe center }",
    "a { b { top: 0 } }",
    "a:popover-open { top: 0 }",
    "@starting-style { a { top: 0 } }",
  ]) {
    assert.notDeepEqual(tooNewInCss(sheet), [], sheet);
  }
  assert.deepEqual(findings(/\.css$/, tooNewInCss), []);
});

test("scripts", () => {
  const folder = mkdtempSync(join(tmpdir(), "tokensat-new-"));
  const uses = [
    "AbortSignal.any([]);",
    "new URLSearchParams().size;",
    "new Highlight();",
    "requestIdleCallback(() => {});",
    "Promise.withResolvers();",
    "/a/v;",
  ];
  writeFileSync(join(folder, "new.js"), uses.join("\n"));
  const caught = tooNewInScripts(folder, "dom");
  rmSync(folder, { recursive: true });
  assert.equal(caught.length, uses.length, caught.join("\n"));
  assert.deepEqual(tooNewInScripts("web/js", "dom"), []);
  assert.deepEqual(tooNewInScripts("web/workers", "webworker"), []);
});

test("elements and events", () => {
  assert.deepEqual(tooNewNames('h("search", { onscrollend: f })'), ["<search>", "scrollend"]);
  assert.deepEqual(findings(/\.(js|html)$/, tooNewNames), []);
});

test("the WebAssembly that this Rust writes", () => {
  const known = {
    "bulk-memory": "bulk-memory-operations",
    multivalue: "multi-value",
    "mutable-globals": "api",
    "nontrapping-fptoint": "non-trapping-float-to-int-conversions",
    "reference-types": "reference-types",
    "sign-ext": "sign-extension-operations",
  };
  assert.notDeepEqual(lacking(data.webassembly["tail-calls"]), []);
  const target = ["--print", "cfg", "--target", "wasm32-unknown-unknown"];
  const features = [...String(execFileSync("rustc", target)).matchAll(/target_feature="(.*)"/g)];
  assert.ok(features.length > 0);
  for (const [, name] of features) {
    const feature = data.webassembly[known[name]];
    assert.ok(feature, `rustc now uses ${name}: add MDN's name for it above`);
    assert.deepEqual(lacking(feature), [], name);
  }
});
