// Browser tests run against `tokensat play`. The static site, under a sub-path, is the same page on
// another engine, so it gets its own tests and one flow for each area: those with `@site` in the title.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

/** @param {string} program */
export const onPath = (program) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);

/** How to start `CHROMIUM`, or else the one on the path. The headless shell takes a third less time. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? onPath("chromium-headless-shell") ?? onPath("chromium"),
  args: ["--disable-gpu", "--disable-quic"],
};

const isCi = process.env.CI === "true";

export default defineConfig({
  testDir: "tests/browser",
  forbidOnly: isCi,
  workers: isCi ? 2 : 1,
  // A test that passes only on its second try is listed as flaky.
  retries: isCi ? 1 : 0,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: { launchOptions, viewport: { width: 1280, height: 800 }, actionTimeout: 20_000 },
  projects: [
    // CI runs both projects, and each flow once.
    { name: "server", testIgnore: "site.spec.js", grepInvert: isCi ? /@site/ : undefined },
    { name: "site", grep: /@site|site\.spec\.js/ },
  ],
});
