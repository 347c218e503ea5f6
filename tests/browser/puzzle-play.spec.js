// Each way of answering, on kinds that declare their inputs. Points are counted in cells from the
// grid's top left, so [0.5, 0.5] is the middle of r1c1.

import { readFileSync } from "node:fs";
import { doubleTap, expect, expectAccessible, test } from "./fixtures.js";
import { cell, expectCells, grid, press, region } from "./hitori-helpers.js";

test.use({ hasTouch: true, viewport: { width: 375, height: 553 } });

const file = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const main = (page) => page.getByRole("main");
const view = (page, name) => main(page).getByRole("link", { name, exact: true }).click();
const lines = (page) => grid(page).locator(".pz-edge[data-mark=line]");
const crosses = (page) => grid(page).locator(".pz-edge[data-mark=none]");
const solved = (page) => expect(region(page, "Solved")).toBeVisible();

/** Opens the puzzle in a text, for a kind's name or its rules. */
async function open(page, kind, text) {
  await page.goto("#/about");
  const link = await page.evaluate(
    async ([kind, text]) => {
      const { ask } = await import(new URL("js/shell/engine.js", location.href).href);
      return ask("puzzle.link", (await ask("puzzle.read", { kind, text, index: 0 })).game);
    },
    [kind.includes(" ") ? { rules: kind } : { name: kind }, text],
  );
  await page.goto(`#/puzzles/play/${link}`);
  await expect(main(page)).toContainText(/Exactly one solution|Several solutions/);
}

async function onScreen(page, points) {
  await page.evaluate(() => scrollTo(0, 0));
  const { x, y, width } = await cell(page, 0).boundingBox();
  return points.map(([right, down]) => ({ x: x + right * width, y: y + down * width }));
}

/** A finger that is seen only at these points, as in a quick drag. */
async function drag(page, ...points) {
  const browser = await page.context().newCDPSession(page);
  for (const [index, point] of (await onScreen(page, points)).entries()) {
    const type = index === 0 ? "touchStart" : "touchMove";
    await browser.send("Input.dispatchTouchEvent", { type, touchPoints: [point] });
  }
  await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await browser.detach();
}

async function tap(page, point) {
  const [{ x, y }] = await onScreen(page, [point]);
  await page.touchscreen.tap(x, y);
}

async function expectControlsInView(page) {
  await page.evaluate(() => scrollTo(0, 0));
  await expect(page.getByRole("button", { name: "Hint" })).toBeInViewport({ ratio: 1 });
}

test("a loop is drawn along the sides, with crosses, errors and hints @site", async ({ page }) => {
  await open(page, "slitherlink", "2 4\n2 1 2 -\n2 - - 1\n");
  await expectControlsInView(page);
  await page.waitForTimeout(1200);
  await expect(page.getByRole("timer")).toHaveText("0:00");
  await tap(page, [3.5, 2]);
  await drag(page, [4, 2], [4, 1]);
  await expect(main(page)).toContainText("break the rule that the 1 at r2c4 has that many sides");
  await expect(cell(page, 7)).toHaveAccessibleName(/^1, clue broken, right: a line breaks a rule/);
  await press(page, "Hint");
  await expect(region(page, "Hint")).toContainText(/marks? (is|are) wrong/);
  await expectAccessible(page);
  await drag(page, [4, 1], [4, 2]);
  await tap(page, [3.5, 2]);
  await expect(lines(page)).toHaveCount(0);

  await drag(page, [3, 0], [0, 0], [0, 2]);
  await expectCells(page, "[data-clue=met]", [0, 1]);
  await page.reload();
  await expect(lines(page)).toHaveCount(5);
  await expect(crosses(page)).toHaveCount(1);
  await press(page, "Undo");
  await expect(lines(page)).toHaveCount(0);
  await drag(page, [3, 0], [0, 0], [0, 2], [3, 2], [3, 0]);
  await solved(page);

  await view(page, "Explain");
  await press(page, "To the end");
  await expect(lines(page).first()).toBeAttached();
  await view(page, "See it as SAT");
  await page.locator(".pz-clause").first().focus();
  await expect(page.locator(".pz-caption")).toContainText(/r\dc\d has (a|no) line/);
  await view(page, "As tokens");
  await expect(main(page)).toContainText("Every box keeps a token");
});

test("a loop through the cells is drawn by keys, a mouse and a hint, in two tabs", async ({
  page,
}) => {
  await open(page, "masyu", "3 3\nb - -\n- - -\n- - b\n");
  await expect(cell(page, 0)).toHaveAccessibleName(/^black circle/);
  await press(page, "Hint");
  await expect(region(page, "Hint")).toContainText(/Look at r(1c1|3c3)\./);
  for (const name of ["Why?", "Show the move", "Make the move"]) await press(page, name);
  await expect(lines(page)).not.toHaveCount(0);
  await press(page, "Undo");

  const second = await page.context().newPage();
  await second.goto(page.url());
  await expect(grid(second)).toBeVisible();
  await cell(page, 0).focus();
  for (const way of ["Right", "Right", "Down", "Down"])
    await page.keyboard.press(`Shift+Arrow${way}`);
  await expect(cell(page, 2)).toHaveAccessibleName(/bottom: a line, left: a line/);
  await expect(lines(second)).toHaveCount(4);
  const points = [
    [2.5, 2.5],
    [0.5, 2.5],
    [1.5, 2.5],
    [1.5, 1.5],
    [1.5, 2.5],
    [0.5, 2.5],
    [0.5, 0.5],
  ];
  for (const [index, { x, y }] of (await onScreen(page, points)).entries()) {
    await page.mouse.move(x, y);
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
  await solved(page);
});

test("a rectangle is dragged out, replaces those under it, and goes at a tap", async ({ page }) => {
  await open(page, "shikaku", "2 3\n4 - -\n- - 2\n");
  await drag(page, [0.5, 0.5], [2.5, 0.5]);
  await expect(main(page)).toContainText("the 4 at r1c1 is a rectangle of that area");
  await tap(page, [1.5, 0.5]);
  await expect(lines(page)).toHaveCount(0);
  await drag(page, [0.5, 0.5], [2.5, 0.5]);
  await drag(page, [1.5, 1.5], [0.5, 0.5]);
  await solved(page);
  await expectCells(page, ".pz-cell[data-room]", [0, 1, 3, 4]);
});

test("runs are painted, and the clues outside fade and stay in view", async ({ page }) => {
  const text = ["2 30", ...Array(29).fill("1"), "0", "29", "0"].join("\n");
  await page.setViewportSize({ width: 320, height: 553 });
  await open(page, "nonogram", text);
  await expect(page.getByRole("button", { name: "Move" })).toBeInViewport({ ratio: 1 });
  await expectControlsInView(page);
  await drag(page, [0.5, 0.5], [2.5, 0.6], [5.5, 1.4]);
  await expectCells(page, "[data-mark=shaded]", [0, 1, 2, 3, 4, 5]);
  await expect(page.locator(".pz-clue[data-clue=met]")).toHaveCount(6);
  await expect(cell(page, 0)).toHaveAccessibleName(/top clue 1, left clue 29$/);
  await doubleTap(cell(page, 30), "finger");
  await expect(cell(page, 30)).toHaveAccessibleName(/dotted/);

  await cell(page, 0).focus();
  await page.keyboard.press("End");
  await expect(cell(page, 29)).toBeInViewport();
  await expect(cell(page, 0)).not.toBeInViewport();
  await expect(page.locator(".pz-clue", { hasText: "29" })).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
});

test("sums are written from a keypad that stays in view", async ({ page }) => {
  await open(page, "kakuro", "3 3\n- 4, 6,\n,3 0 0\n,7 0 0\n");
  await expectControlsInView(page);
  await expect(page.getByRole("group", { name: "Keypad" }).getByRole("button")).toHaveCount(10);
  await expect(cell(page, 3)).toHaveAccessibleName(/^wall, across 3,/);
  for (const [index, digit] of Object.entries({ 4: "1", 5: "2", 7: "3", 8: "4" })) {
    await cell(page, index).tap();
    await press(page, digit);
  }
  await solved(page);
});

test("a user's kinds play too: bridges, and words with clues on edges", async ({ page }) => {
  await open(page, file("../../examples/kinds/hashi.sat"), "3 4\n2 - - 3\n- - - -\n- - - 1\n");
  await press(page, "Hint");
  await press(page, "Why?");
  await expect(region(page, "Hint")).toContainText("has that many bridges");
  await drag(page, [0.5, 0.5], [1.5, 0.5]);
  await drag(page, [3.5, 0.5], [0.5, 0.5]);
  await expect(cell(page, 1)).toHaveAccessibleName(/right: 2 bridges, left: 2 bridges/);
  await tap(page, [3.5, 1]);
  await solved(page);

  const rules = `input same(edges): {e} drawn "●"
    grid: piece in {sun, moon} drawn {"○", "▲"}
    rule "a dot joins equals": forall x in same: piece(first(ends(x))) == piece(last(ends(x)))`;
  await open(page, rules, "1 2\ne\n");
  await expect(cell(page, 0)).toHaveAccessibleName(/^blank, black circle at the right/);
  await press(page, "moon");
  await cell(page, 1).tap();
  await page.keyboard.press("s");
  await expect(main(page)).toContainText("break the rule that a dot joins equals");
  await page.keyboard.press("m");
  await solved(page);
});

test("a rule without a sentence is not quoted as a formula", async ({ page }) => {
  await open(page, "input clue(cells): numbers\ngrid: ink\n!ink(1, 1) & ink(1, 2)", "1 3\n- - 1\n");
  await press(page, "Hint");
  for (const name of ["Why?", "Show the move"]) await press(page, name);
  await expect(region(page, "Hint")).toContainText("since the rules say so");
  await tap(page, [0.5, 0.5]);
  await expect(page.locator(".pz-errors")).toHaveText("r1c1 breaks one of the rules.");
});

test("a stored game of lines opens with its marks", async ({ page }) => {
  await page.goto("#/about");
  await page.evaluate(
    (all) => {
      for (const [key, save] of Object.entries(all))
        localStorage.setItem(key, JSON.stringify(save));
    },
    JSON.parse(file("../stored/puzzle-saves-declared.json")),
  );
  await page.goto("#/puzzles/slitherlink");
  await expect(lines(page)).toHaveCount(3);
  await expect(crosses(page)).toHaveCount(1);
  await page.goto("#/puzzles/nonogram");
  await expect(cell(page, 3)).toHaveAccessibleName(/dotted.*top clue 1, left clue 1$/);
});
