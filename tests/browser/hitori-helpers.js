// What the Hitori tests do again and again. Cells are counted row by row from 0.

import { expect } from "./fixtures.js";

export const REFERENCE = "11214\n15543\n14132\n25335\n42511";
export const REFERENCE_SHADED = [0, 3, 7, 10, 16, 18, 24];

export const grid = (page) => page.getByRole("grid").first();
export const cell = (page, index) => grid(page).locator(`[data-cell="${index}"]`);
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const visit = (page, name) =>
  page.getByRole("navigation", { name: "Hitori" }).getByRole("link", { name, exact: true }).click();
export const region = (page, name) => page.getByRole("region", { name, exact: true });

/** The cells that match a selector, such as `[data-mark=shaded]`. */
export const cellsWith = (within, selector) =>
  within.locator(selector).evaluateAll((all) => all.map((one) => Number(one.dataset.cell)));

export const expectCells = (page, selector, cells) =>
  expect.poll(() => cellsWith(grid(page), selector)).toEqual(cells);

/** Opens a puzzle as a player would paste it. */
export async function paste(page, text) {
  if (!/#\/hitori(\?|$)/.test(page.url())) await page.goto("#/hitori");
  await press(page, "New");
  await press(page, "Paste…");
  await page.getByLabel("The puzzle, in any notation").fill(text);
  await replacingGrid(page, () => press(page, "Play it"));
}

export async function order(page, width, height, grade, seed) {
  await press(page, "New");
  await page.getByLabel("Width").fill(String(width));
  await page.getByLabel("Height").fill(String(height));
  await page.getByLabel("Seed").fill(seed);
  await page.getByRole("radio", { name: grade }).check();
  await press(page, "Make a puzzle");
}

/** Does something that leads to another grid, and waits for that. */
export async function replacingGrid(page, action) {
  const old = await grid(page).elementHandle();
  await action();
  await page.waitForFunction((element) => !element.isConnected, old);
  await expect(grid(page)).toBeVisible();
}

export async function clickCells(page, cells) {
  for (const index of cells) await cell(page, index).click();
}
