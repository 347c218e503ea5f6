// The gallery, the editor on every sort of input, and what comes with a link.

import { readFileSync } from "node:fs";
import { expect, expectAccessible, PHONE, test, tokensat } from "./fixtures.js";
import { cell, clickCells, expectCells, grid, press, region } from "./hitori-helpers.js";
import { stored } from "./tokens-support.js";

const example = (name) =>
  readFileSync(new URL(`../../examples/kinds/${name}.sat`, import.meta.url), "utf8");
const card = (page, title) =>
  page.getByRole("listitem").filter({ has: page.getByRole("link", { name: title, exact: true }) });
const verdict = (page) => page.locator("[aria-busy=false]");
const choose = (page, name) => page.getByRole("radio", { name, exact: true }).check();

async function resize(page, width, height = width) {
  await page.getByLabel("Width").fill(String(width));
  await page.getByLabel("Height").fill(String(height));
  await expect(page.getByRole("gridcell")).toHaveCount(width * height);
  await expect(verdict(page)).toBeVisible();
}

/** With one report of the pointer at each of some cells, as in a quick drag. */
async function drag(page, first, ...rest) {
  await cell(page, first).hover();
  await page.mouse.down();
  for (const index of rest) await cell(page, index).hover();
  await page.mouse.up();
}

async function exported(page) {
  await press(page, "Export");
  const text = await page.getByLabel("The puzzle as text").inputValue();
  await press(page, "Close");
  return text;
}

async function setOwn(page, rules) {
  await page.goto("#/logic");
  await page.getByRole("textbox").first().fill(rules);
  await press(page, "Set one");
  await expect(page.getByRole("heading", { name: "Editor" })).toBeVisible();
}

test("Puzzles opens on a gallery, which shows the game in progress @site", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await page.goto("#/puzzles");
  await expect(page.locator(".pz-miniature")).toHaveCount(15);
  await expect(card(page, "Slitherlink")).toContainText("Draw one loop");
  await expectAccessible(page);
  await card(page, "Nonogram").click();
  await cell(page, 0).click();
  await page.goBack();
  await expect(page.getByRole("listitem").first()).toContainText(/Nonogram.*5×5 Easy, 1 of 25/);
  await card(page, "Nonogram").click();
  await expectCells(page, "[data-mark=shaded]", [0]);
  await page.getByRole("link", { name: "All puzzles" }).click();
  await expect(page.getByRole("heading", { name: "In progress" })).toBeVisible();
});

test("a half-drawn Star Battle is told what it lacks, and a region in pieces fails", async ({
  page,
}) => {
  await page.goto("#/puzzles/starbattle/edit");
  await drag(page, 5, 9);
  await expect(verdict(page)).toContainText("2 of 5 regions are drawn");
  await expect(verdict(page)).toContainText("The region at r1c1 is in 2 pieces");
  await press(page, "Make each piece a region");
  await expect(verdict(page)).toContainText("3 of 5 regions are drawn");
  await expectAccessible(page);

  await choose(page, "Extend one");
  await cell(page, 0).click();
  await page.keyboard.type("1112211112314413114131155");
  await expect(verdict(page)).toContainText("is in 2 pieces");
  await expectCells(page, "[data-light=wrong]", [14, 19]);
  await press(page, "Play it");
  await expect(page.getByRole("link", { name: "Not a proper puzzle: see why" })).toBeVisible();
});

test("lists, clues outside, pairs and cages are set, and read back as they were set", async ({
  page,
}) => {
  await page.goto("#/puzzles/nonogram/edit");
  await resize(page, 3, 2);
  await cell(page, 0).click();
  await page.keyboard.type("2\n0");
  await expect(region(page, "Still missing")).toContainText("2 of 3 columns have their numbers");
  await page.keyboard.type("1\n1 1\n1");
  await expect(verdict(page)).toContainText("Exactly one solution");
  expect(await exported(page)).toBe("2 3\n2\n0\n1\n1 1\n1\n");

  await page.goto("#/puzzles/skyscrapers/edit");
  await resize(page, 2);
  await grid(page).locator('.pz-clue[data-side=right][data-at="1"]').click();
  await press(page, "2");
  await expect(verdict(page)).toContainText("Exactly one solution");
  await expect(page.getByRole("gridcell")).toHaveText([..."1221"]);

  await page.goto("#/puzzles/kakuro/edit");
  await resize(page, 3);
  await cell(page, 1).click();
  await page.keyboard.type("4 3 ,3 0");
  await cell(page, 6).click();
  await choose(page, "Across");
  await press(page, "4");
  await drag(page, 4, 5, 8, 7);
  await expect(verdict(page)).toContainText("Exactly one solution");
  expect(await exported(page)).toMatch(/^3 3\n\. +4, +3,\n,3 +0 +0\n,4 +0 +0\n$/);

  await page.goto("#/puzzles/killer/edit");
  await drag(page, 0, 1);
  await drag(page, 4, 12);
  await choose(page, "Totals");
  await cell(page, 0).click();
  await page.keyboard.type("3");
  await expect(region(page, "Still missing").getByRole("listitem")).toHaveText([
    "11 cells are in no cage.",
    "1 of 2 cages has its total.",
  ]);
  await page.reload();
  await expect(verdict(page)).toContainText("Several solutions");
  expect(tokensat(["puzzle", "solve", "--rules", "killer", "-"], await exported(page))).toMatch(
    /^(1 2|2 1)/,
  );
});

test("an invented kind is set on its corners, listed and printed", async ({ page }) => {
  await setOwn(page, example("creek"));
  await resize(page, 2, 1);
  await cell(page, 0).click({ position: { x: 6, y: 6 } });
  await page.keyboard.type("1");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.type("0");
  await expect(verdict(page)).toContainText("Exactly one solution");
  await expectCells(page, "[data-mark=shaded]", [0]);

  await page.evaluate(() => {
    window.print = () => document.body.classList.add("printed");
  });
  await press(page, "Export");
  await press(page, "Print");
  await expect(page.locator("body.printed")).toBeAttached();
  await page.emulateMedia({ media: "print" });
  await expect(page.locator(".pz-paper svg text")).toHaveText(["1", "0"]);
  await expect(page.locator(".pz-paper")).toContainText("The white cells are connected.");
  await expect(page.getByRole("main")).toBeHidden();
  await page.emulateMedia({ media: "screen" });

  await page.goto("#/puzzles");
  await expect(card(page, "Creek")).toContainText(/Shade some cells.*Draft, 2×1/);
});

test("a player is not told of faults in the words of the rules", async ({ page }) => {
  await page.goto("#/puzzles/sudoku/edit");
  await resize(page, 7, 6);
  await expect(verdict(page)).toHaveText("These rules need a square grid, and this one is 7×6.");
  await page.reload();
  await resize(page, 6);
  await expect(verdict(page)).toContainText("Set a puzzle");

  await page.getByRole("main").getByRole("link", { name: "Play", exact: true }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Sudoku 9×9");

  await page.goto("#/puzzles/akari/edit");
  await cell(page, 0).click();
  await page.keyboard.type("7");
  await expect(verdict(page)).toHaveText(/^r1c1 holds 7, which the rules cannot take\.$/i);

  await page.goto("#/puzzles/binairo/edit");
  await page.getByRole("switch", { name: "No two rows are the same" }).uncheck();
  await cell(page, 0).click();
  await page.keyboard.type("1");
  await press(page, "Play it");
  await expect(region(page, "The rules")).toContainText("as many 0s as 1s");
  await expect(page.getByRole("main")).not.toContainText(/distinct|No two rows/);
});

test("a link's marks stand beside the opener's own, and its win is not theirs", async ({
  page,
  browser,
}) => {
  const linkWithMarks = async (tab) => {
    await press(tab, "Share");
    const field = tab.getByLabel("Link", { exact: true });
    const bare = await field.inputValue();
    await tab.getByRole("switch", { name: "With my marks" }).check();
    await expect(field).not.toHaveValue(bare);
    const link = await field.inputValue();
    await press(tab, "Close");
    return link;
  };
  await page.goto("#/puzzles/killer");
  await cell(page, 0).click();
  await page.keyboard.type("p12");
  const sender = await browser.newPage({ baseURL: page.url().split("#")[0] });
  await sender.goto("#/puzzles/killer");
  await cell(sender, 1).click();
  await sender.keyboard.type("p34");
  await page.goto(await linkWithMarks(sender));
  await expect(cell(page, 1)).toHaveAccessibleName(/notes 3 4/);
  await press(page, "Open mine");
  await expect(cell(page, 0)).toHaveAccessibleName(/notes 1 2/);

  await page.goto(
    stored("puzzle-link-notes.txt")
      .trim()
      .replace(/^[^#]*/, ""),
  );
  await expect(cell(page, 1)).toHaveAccessibleName(/notes 2 4/);

  await sender.goto("#/hitori");
  await expect(sender.getByRole("gridcell")).toHaveCount(25);
  await clickCells(sender, [0, 3, 7, 10, 16, 18, 24]);
  await page.goto(await linkWithMarks(sender));
  await sender.close();
  await expect(region(page, "Solved")).toContainText("It came with the puzzle.");
  await expect(region(page, "Solved")).not.toContainText("hints");
  await press(page, "Solve it myself");
  await expectCells(page, "[data-mark]", []);
  await page.goto("#/puzzles");
  await expect(card(page, "Hitori")).not.toContainText("solved");
});
