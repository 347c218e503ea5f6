// The same screens on the kinds that come from rules files.

import { readFileSync } from "node:fs";
import { expect, expectAccessible, PHONE, test } from "./fixtures.js";
import { cell, clickCells, expectCells, press, region, replacingGrid } from "./hitori-helpers.js";

const main = (page) => page.getByRole("main");
const view = (page, name) => main(page).getByRole("link", { name, exact: true }).click();

async function paste(page, kind, text) {
  await page.goto(`#/puzzles/${kind}`);
  await press(page, "New");
  await press(page, "Paste…");
  await page.getByLabel("The puzzle, in any notation").fill(text);
  await replacingGrid(page, () => press(page, "Play it"));
}

test("a stored Sudoku is pencilled, hinted, won, explained and seen as SAT @site", async ({
  page,
}) => {
  const saves = readFileSync(new URL("../stored/puzzle-saves-v1.json", import.meta.url), "utf8");
  await page.setViewportSize(PHONE);
  await page.goto("#/about");
  await page.evaluate((all) => {
    for (const [key, save] of Object.entries(all)) localStorage.setItem(key, JSON.stringify(save));
  }, JSON.parse(saves));
  await page.goto("#/puzzles/sudoku");
  await expect(cell(page, 2)).toHaveAccessibleName(/^blank, notes 2 3, not 4, on trial/);
  await press(page, "Keep");
  await cell(page, 0).click();
  await page.keyboard.type("3");
  await expect(cell(page, 0)).toHaveText("1");
  await cell(page, 4).click();
  await page.keyboard.type("p343p");
  await expect(cell(page, 4)).toHaveAccessibleName(/^blank, notes 4,/);
  await press(page, "4");
  await expect(main(page)).toContainText(/row 2 holds one 4/i);
  await expect(cell(page, 5)).toHaveAccessibleName(/breaks a rule/);
  await press(page, "Hint");
  await expect(region(page, "Hint")).toContainText("No solution has r2c1 as 4.");
  await expectAccessible(page);
  await press(page, "Clear it");

  const solution = "1234341221434321";
  for (const index of [2, 4, 7, 9, 10, 12]) {
    await cell(page, index).click();
    await page.keyboard.type(solution[index]);
  }
  await press(page, "Hint");
  for (const name of ["Why?", "Show the move", "Make the move"]) await press(page, name);
  await expect(region(page, "Solved")).toContainText("3 hints");

  await view(page, "Explain");
  await press(page, "To the end");
  await expect(page.getByRole("gridcell")).toHaveText([...solution]);
  await view(page, "See it as SAT");
  await page.locator(".pz-clause").first().hover();
  await expect(page.locator(".pz-caption")).toContainText(/r\dc\d is (not )?\d/);
  await expect(region(page, "The solution").getByRole("gridcell")).toHaveText([...solution]);
  await view(page, "As tokens");
  await expect(main(page)).toContainText("Every box keeps a token");
});

test("lamps light their lines, and Binairo needs its 0s too", async ({ page }) => {
  await paste(page, "akari", ". . .\n. 4 .\n. . .");
  await clickCells(page, [4, 1]);
  await expectCells(page, "[data-lit]", [0, 1, 2]);
  await clickCells(page, [3, 5, 7]);
  await expect(region(page, "Solved")).toBeVisible();

  await paste(page, "binairo", ". 1 0 1\n1 0 1 0\n0 1 1 0\n1 0 0 .");
  await clickCells(page, [15, 15]);
  await expect(page.locator("#announcer")).toHaveText("r4c4 1.");
  await cell(page, 0).click();
  await expect(region(page, "Solved")).toBeVisible();
});

test("a Star Battle is set by dragging, its link opens, and its rules can be changed", async ({
  page,
}) => {
  await page.goto("#/puzzles/starbattle");
  await view(page, "Editor");
  for (const side of ["Width", "Height"]) await page.getByLabel(side).fill("4");
  await page.getByLabel("Stars").fill("1");
  for (const row of [1, 2, 3]) {
    await cell(page, 4 * row).hover();
    await page.mouse.down();
    for (const col of [1, 2, 3]) await cell(page, 4 * row + col).hover();
    await page.mouse.up();
  }
  // With rows for regions, the two ways to place four stars are mirror images.
  await expect(page.locator("[aria-busy=false]")).toContainText("8 cells are in doubt");
  await press(page, "Export");
  await page.goto(await page.getByLabel("Link", { exact: true }).inputValue());
  await expect(region(page, "The rules")).toContainText("Stars never touch");
  await clickCells(page, [1, 7, 8, 14]);
  await expect(region(page, "Solved")).toBeVisible();

  await press(page, "Change the rules");
  const rules = page.getByRole("textbox").first();
  await expect(rules).toHaveValue(/Star Battle/);
  await rules.fill(`${await rules.inputValue()}\nrule "the corner stays empty": !star(1,1)`);
  await press(page, "Play the puzzle");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Star Battle variant");
  await expect(region(page, "The rules").getByRole("listitem")).toHaveText([
    "The corner stays empty.",
  ]);
  await page.reload();
  await cell(page, 0).click();
  await expect(main(page).locator(".pz-errors")).toContainText("the corner stays empty");
});

test("a pasted game ID brings its rules, and a bad clue is named", async ({ page }) => {
  await paste(page, "binairo", "4x4:BaAAaAaaAaAAaAaa");
  await expect(region(page, "The rules")).not.toContainText("No two rows");
  await cell(page, 0).click();
  await expect(region(page, "Solved")).toBeVisible();

  await paste(page, "sudoku", "2x3x:a4d1_5_6r5_3_6d1a");
  await page.reload();
  await expect(main(page)).toContainText("both long diagonals");
  await expect(page.locator(".pz-diagonals")).toHaveCount(1);
  await press(page, "New");
  await press(page, "Paste…");
  await page.getByLabel("The puzzle, in any notation").fill("1...\n..5.\n....\n....");
  await expect(page.getByRole("dialog")).toContainText(/r2c3 holds 5/i);
});
