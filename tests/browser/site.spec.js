// What only the static site does.

import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "./fixtures.js";
import { SITE, startWebSpace } from "./hosts.js";

const keptOffline = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

/** The gallery of puzzles has only links. */
const firstControl = (page) =>
  page.getByRole("main").locator("button, .pz-gallery a").filter({ visible: true }).first();

const AREAS = ["tokens", "puzzles", "puzzles/masyu", "logic", "watch", "practice", "lab"];

test("the first load of any area is under 1 MB gzipped", async ({ browser }) => {
  const space = await startWebSpace();
  for (const area of AREAS) {
    const context = await browser.newContext({ serviceWorkers: "block" });
    const files = new Set();
    context.on("request", (request) => files.add(request.url().slice(space.url.length)));
    const page = await context.newPage();
    await page.goto(`${space.url}index.html#/${area}`, { waitUntil: "networkidle" });
    await expect(firstControl(page)).toBeVisible();
    await context.close();
    const sizes = [...files].map((file) => gzipSync(readFileSync(join(SITE, file))).length);
    const total = sizes.reduce((sum, size) => sum + size);
    console.log(`${area}: ${files.size} files, ${Math.round(total / 1000)} kB gzipped`);
    expect.soft(total).toBeLessThan(1_000_000);
  }
  space.stop();
});

test("each operation is answered by the part of the engine that the page asks", async ({
  page,
}) => {
  const types = readFileSync(join(SITE, "../web/js/api.d.ts"), "utf8");
  const ops = [...types.matchAll(/^ {2}"(.+)": \{ args:/gm)].map(([, op]) => op);
  const stored = join(SITE, "../tests/stored");
  const requests = readdirSync(stored)
    .filter((name) => name.startsWith("api-") && !name.includes("errors"))
    .flatMap((name) => readFileSync(join(stored, name), "utf8").trim().split("\n"))
    .filter((request) => ops.includes(JSON.parse(request).op))
    .concat(ops.map((op) => JSON.stringify({ op })));
  expect(requests.length).toBeGreaterThan(100);
  await page.goto("#/about");
  const refused = await page.evaluate(async (requests) => {
    const { send } = await import("./js/shell/worker-transport.js");
    const refused = [];
    for (const request of requests) {
      const { op } = JSON.parse(request);
      const { error } = await send(request, { op, seconds: 60 });
      // Only the right part can object to the arguments, which the page's own operations may change.
      // It also refuses the samples' DIMACS that has fewer clauses than its header declares.
      const objections = [`bad arguments to ${op}`, "the file seems cut short"];
      if (error && !objections.some((start) => error.message.startsWith(start))) {
        refused.push(`${op}: ${error.message}`);
      }
    }
    return refused;
  }, requests);
  expect(refused).toEqual([]);
});

test("after one visit, every screen works with the web space gone", async ({ page }) => {
  const space = await startWebSpace();
  await page.goto(`${space.url}#/about`);
  await keptOffline(page);
  space.stop();
  for (const area of AREAS) {
    await page.goto(`${space.url}index.html?from=${area}#/${area}`);
    await expect(firstControl(page)).toBeVisible();
    await expect(page.getByText("This cannot be opened")).toBeHidden();
  }
});

test("a new version is picked up, and saves stay", async ({ page }, testInfo) => {
  const folder = testInfo.outputPath("site");
  cpSync(SITE, folder, { recursive: true });
  const space = await startWebSpace(folder);
  await page.goto(`${space.url}#/about`);
  await keptOffline(page);
  await page.getByRole("button", { name: "Switch to the dark theme" }).click();

  const edit = (name, old, fresh) =>
    writeFileSync(join(folder, name), readFileSync(join(folder, name), "utf8").replace(old, fresh));
  edit("js/shell/about.js", "Ways in", "New ways in");
  edit("service-worker.js", 'version: "', 'version: "next');
  // After a reload the new version may be ready first, and then takes over without asking.
  await page.evaluate(async () => {
    await (await navigator.serviceWorker.ready).update();
  });
  await page.getByRole("button", { name: "Reload" }).click();
  await expect(page.getByText("New ways in")).toBeVisible();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await expect
    .poll(() => page.evaluate(() => caches.keys()))
    .toEqual([expect.stringContaining("next")]);
  space.stop();
});

test("a long search lets other requests by, and cancelling it ends its worker", async ({
  page,
}) => {
  await page.goto("#/about");
  const pigeons = [...Array(15).keys()];
  const holes = pigeons.slice(1);
  const text = pigeons
    .flatMap((p) => [
      holes.map((h) => `p${p}h${h}`).join("|"),
      ...pigeons.slice(0, p).flatMap((q) => holes.map((h) => `!p${p}h${h}|!p${q}h${h}`)),
    ])
    .join("\n");
  const closed = [];
  page.on("worker", (worker) => worker.on("close", () => closed.push(worker)));

  const outcome = await page.evaluate(async (text) => {
    const { ask } = await import("./js/shell/engine.js");
    const { board } = await ask("tokens.read", { text });
    const search = new AbortController();
    const long = ask("tokens.minimal-set", { board }, { signal: search.signal, seconds: 600 });
    await ask("tokens.course", {});
    search.abort();
    return long.catch((error) => error.name);
  }, text);
  expect(outcome).toBe("AbortError");
  await expect.poll(() => closed.length).toBe(1);
});
