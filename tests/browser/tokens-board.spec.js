// A board that stays still and whole, pictures to play in, and words that agree with the lesson.

import { expect, expectAccessible, test } from "./fixtures.js";
import {
  coach,
  expectBoxes,
  fromMenu,
  keep,
  press,
  routeOf,
  token,
  view,
} from "./tokens-support.js";

test.use({ reducedMotion: "reduce", viewport: { width: 390, height: 800 }, hasTouch: true });

const rectangles = (locator) =>
  locator.evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));

/** Where the boxes lie, once the board has been fitted to its room. */
async function places(page) {
  await expect(view(page)).toHaveAttribute("style", /--tk-row/);
  await page.evaluate(() => new Promise((done) => setTimeout(done, 200)));
  return rectangles(view(page).locator(".tk-box"));
}

/** Taps the picture at these points, in hundredths of its side. */
async function tapPicture(page, ...points) {
  const { x, y, width, height } = await page.locator(".tk-scene > svg").boundingBox();
  const unit = Math.min(width, height) / 104;
  for (const [across, down] of points) {
    await page.mouse.click(
      x + width / 2 + (across - 50) * unit,
      y + height / 2 + (down - 50) * unit,
    );
  }
}

test("no box moves for a dead end, a case or a hint", async ({ page }) => {
  await page.goto("#/tokens/level/odd-ring");
  const start = await places(page);
  await expect(coach(page)).toContainText("Close every case with an empty box");
  await keep(page, "red square", "blue square");
  expect(await places(page)).toEqual(start);
  await press(page, "Backtrack");
  for (const step of ["Hint", "Why?"]) await press(page, step);
  expect(await places(page)).toEqual(start);
  await press(page, "Tree");
  await expect(view(page, "Tree").getByRole("img")).toHaveAccessibleName(/^1 refuted/);
});

test("a sign is not struck out, and an operator stays inside a wrapped clause", async ({
  page,
}) => {
  const long = "alpha | !bravo | charlie | delta | echo | foxtrot | golf | hotel | india";
  await page.goto(routeOf(`(${long}) & (bravo | alpha)`));
  await fromMenu(page, "Formula");
  await keep(page, "bravo square");
  const removed = token(view(page, "Formula"), "not bravo, removed");
  await expect(removed).toHaveText("¬bravo");
  await expect(removed.locator("span")).toHaveText("bravo");
  const clause = view(page, "Formula").locator(".tk-box").first();
  const [[outer], terms] = [await rectangles(clause), await rectangles(clause.locator(".tk-term"))];
  expect(terms.at(-1).top).toBeGreaterThan(terms[0].top);
  for (const term of terms.slice(0, -1)) expect(term.right + 14).toBeLessThan(outer.right);
});

test("a map is painted with a finger, shows a clash, and wins when it is right", async ({
  page,
}) => {
  await page.goto("#/tokens/level/map");
  await tapPicture(page, [50, 50]);
  await press(page, "blue");
  await tapPicture(page, [50, 18], [82, 50]);
  await expect(page.locator(".tk-raised")).toHaveCount(2);
  await expectAccessible(page);
  await press(page, "Take it back");
  await expect(page.locator(".tk-raised")).toHaveCount(0);
  await tapPicture(page, [50, 85]);
  await press(page, "yellow");
  await tapPicture(page, [82, 50], [18, 50]);
  const painted = "Map: A red, B blue, C yellow, D blue, E yellow";
  await expect(page.getByRole("img", { name: painted })).toBeVisible();
  await expect(page.getByRole("button", { name: "Next level" })).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBe(0);
});

test("four queens win in four taps, and one Undo takes back the last", async ({ page }) => {
  await page.goto("#/tokens/level/queens");
  await tapPicture(page, [37, 12], [87, 37], [12, 62], [62, 87]);
  await expect(coach(page)).toContainText("Solved!");
  await press(page, "Undo");
  await expect(page.locator(".tk-piece[data-state=taken]")).toHaveCount(3);
  await expect(page.locator(".tk-piece[data-state=out]")).toHaveCount(0);
});

test("a Sudoku's digits can be hit, and a cell with two says so", async ({ page }) => {
  await page.goto("#/tokens/level/sudoku");
  await places(page);
  const sides = (await rectangles(page.locator(".tk-target"))).flatMap((it) => [
    it.width,
    it.height,
  ]);
  expect(Math.min(...sides)).toBeGreaterThan(30);
  await keep(page, "b3 square", "b4 square");
  await expect(coach(page)).toContainText("A cell has two digits");
  await expect(page.getByRole("img", { name: "b 3 and 4 (in conflict)" })).toBeVisible();
});

test("Take it back goes as far as it takes to win", async ({ page }) => {
  await page.goto("#/tokens/level/formula");
  await keep(page, "red square", "yellow square");
  await press(page, "Take it back");
  await expectBoxes(page, "open open open open open");
  await expect(coach(page)).toContainText("2 moves back");
});

test("hints and the win check agree with the lessons on backtracking", async ({ page }) => {
  await page.goto("#/tokens/level/backtrack");
  for (const step of ["Hint", "Why?", "Show the move", "Do it"]) await press(page, step);
  await expect(token(view(page), "red square, kept")).toBeVisible();
  for (const step of ["Hint", "Why?"]) await press(page, step);
  await expect(coach(page)).toContainText("down to its last token");
  await page.goto("#/tokens/level/impossible");
  await expect(page.getByRole("heading", { name: "Impossible" })).toBeVisible();
  await fromMenu(page, "Win check");
  await expect(page.getByRole("button", { name: "Win check: No win" })).toBeVisible();
});
