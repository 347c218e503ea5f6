// "Your data", and the store when it is old, full or forbidden.

import { expect, expectAccessible, PHONE, test } from "./fixtures.js";
import {
  coach,
  expectBoxes,
  keep,
  logLines,
  press,
  saved,
  stored,
  withSaves,
} from "./tokens-support.js";

test.use({ reducedMotion: "reduce" });

const samples = ["token-saves-v1.json", "token-and-study-saves-v1.json", "hitori-saves-v1.json"];
const VERSION_1 = Object.assign({}, ...samples.map((name) => JSON.parse(stored(name))));

async function importText(page, text) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    press(page, "Import a file"),
  ]);
  await chooser.setFiles({ name: "mine.json", mimeType: "text/plain", buffer: Buffer.from(text) });
  return page.getByRole("status");
}

/** What the samples hold, reached as a user would. */
async function expectSamples(page) {
  const open = async (text) => {
    await page.goto("#/about/data");
    await page.getByRole("listitem").filter({ hasText: text }).getByRole("link").click();
  };
  await open("7 boxes, 4 colours, classic rules, 3 moves");
  await expectBoxes(page, "safe safe safe safe safe safe last");
  await open("Easy board");
  await expectBoxes(page, "safe safe last last");
  await open("rain");
  await expect(page.getByRole("textbox").first()).toHaveValue("(rain | sun) & !rain");
  await page.goto("#/hitori");
  await expect(page.getByRole("gridcell")).toHaveCount(6);
  await page.goto("#/lab");
  await expect(page.getByLabel("Pseudonym")).toHaveValue("owl");
  await page.getByRole("link", { name: "week-3" }).click();
  await expectBoxes(page, "safe last open");
}

test("all saves go to another browser, merge with its own, and lose nothing", async ({ page }) => {
  await withSaves(page, VERSION_1);
  await page.setViewportSize(PHONE);
  await page.goto("#/tokens");
  await page.getByRole("link", { name: "Export or import" }).click();
  const [name, file] = await saved(page, "Export everything");
  expect(name).toMatch(/^tokensat-\d{4}-\d\d-\d\d\.json$/);
  await expectSamples(page);

  await withSaves(page, {});
  await page.evaluate(() => localStorage.clear());
  await withSaves(page, { "tokensat:tokens/solved": { version: 1, data: ["matrix"] } });
  await page.goto("#/tokens/level/reference");
  await keep(page, "red round");
  await page.goto("#/about/data");
  await expect(await importText(page, file)).toContainText("1 kept beside a different one");
  await expectAccessible(page);
  await expect(await importText(page, file)).toHaveText(/^Imported mine.json: \d+ already here.$/);
  await expect(page.getByRole("listitem").filter({ hasText: "1 move" })).toHaveCount(2);
  expect(await logLines(page)).toHaveLength(7);
  await page.goto("#/tokens");
  await expect(page.getByText(/^3 of \d+ levels solved/)).toBeVisible();
});

test("a bad file changes nothing, a stored export opens, and what is removed comes back", async ({
  page,
}) => {
  const file = stored("export-v1.json");
  await page.goto("#/lab");
  await page.getByRole("link", { name: "Your data" }).click();
  const before = await page.evaluate(() => ({ ...localStorage }));
  for (const [text, cause] of [
    ["", "it is empty"],
    ["p cnf 1 1\n1 0\n", "neither an export of this page nor a play log"],
    [file.slice(0, 900), "damaged or cut short"],
    [file.replace('"version": 1', '"version": 2'), "newer version"],
    [`${stored("log-v1.jsonl")}{"id"`, "line 3 of this play log"],
  ]) {
    await expect(await importText(page, text)).toContainText(cause);
  }
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual(before);

  await expect(await importText(page, file)).not.toContainText("set aside");
  await expect(await importText(page, stored("log-v1.jsonl"))).toContainText("2 saves added");
  await expect(page.getByRole("main").getByRole("link", { name: /^Hitori/ })).toHaveCount(2);
  await press(page, "Remove Easy board");
  await expect(page.getByRole("link", { name: "Easy board" })).toBeHidden();
  await page.reload();
  await press(page, "Restore");
  await expectSamples(page);
});

test("with full storage the game goes on, says so, and can be exported", async ({ page }) => {
  await withSaves(page, JSON.parse(stored("token-saves-v1.json")));
  await page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size >= 1; key++) {
      try {
        localStorage[key] = "x".repeat(size);
      } catch {
        size /= 2;
      }
    }
  });
  await page.goto("#/tokens/level/reference");
  await keep(page, "purple round", "yellow square", "red square", "blue square");
  await press(page, "Export");
  const [, file] = await saved(page, "Export everything");
  expect(JSON.parse(JSON.parse(file).saves["tokens/solved"]).data).toContain("reference");
  await page.goBack();
  await expect(coach(page)).toContainText("Solved!");

  // An old save that had no room in its new form is still there.
  await page.reload();
  await page.goto("#/tokens/endless");
  await expectBoxes(page, "safe safe last last");
});

test("a save that an earlier release has set aside is taken back", async ({ page }) => {
  const key = "tokens/game/level/reference";
  const save = JSON.parse(JSON.parse(stored("export-v1.json")).saves[key]);
  await withSaves(page, { [`tokensat:unreadable/${key}`]: save });
  await page.goto("#/tokens/level/reference");
  await press(page, "Redo");
  await expectBoxes(page, "safe safe safe safe safe last last");
});
