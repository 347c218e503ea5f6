// The course as one path: every level fits a small phone, shows only what has been met, and forgives
// a double tap.

import { doubleTap, expect, test } from "./fixtures.js";
import { box, coach, fromMenu, keep, press, token, view } from "./tokens-support.js";

test.use({ reducedMotion: "reduce", viewport: { width: 375, height: 553 }, hasTouch: true });

const named = (page, name) => page.getByRole("button", { name, exact: true });
const score = (page) => page.locator(".tk-score");

/** Runs in the page: opens each level, and lists what is out of sight or has to be scrolled to. */
async function misfits({ routes, mayScroll }) {
  const frame = () => new Promise(requestAnimationFrame);
  const found = [];
  for (const route of routes) {
    const before = document.querySelector(".tk-play");
    location.hash = route;
    const isUp = () => document.querySelector(".tk-play:has(.tk-speech) .tk-board[style]");
    while (before?.isConnected || !isUp()) await frame();
    for (let wait = 0; wait < 3; wait++) await frame();
    const isOut = (element) => {
      const { top, right, bottom, left } = element.getBoundingClientRect();
      return top < 0 || left < 0 || right > innerWidth || bottom > innerHeight;
    };
    const scrolls = (it) =>
      it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1;
    // Under a picture the boxes are only its small print.
    const whole =
      ".tk-lesson, .tk-bench, .tk-table:not(:has(.tk-scene)) .tk-board, .tk-task .tk-board";
    const faults = [
      ...[...document.querySelectorAll(".tk-tools > *, .tk-coach, .tk-title .button")].filter(
        isOut,
      ),
      ...[...document.querySelectorAll(`html, .site-nav${mayScroll ? "" : `, ${whole}`}`)].filter(
        scrolls,
      ),
    ];
    found.push(...faults.map((it) => `${route}: ${it.className || it.tagName}`));
  }
  return found;
}

async function levelRoutes(page) {
  await page.goto("#/tokens/levels");
  await expect(page.getByRole("heading", { name: "After the course" })).toBeAttached();
  return page.locator(".tk-levels > a").evaluateAll((all) => all.map((it) => it.hash));
}

test("every level shows its lesson, its board, Undo and Hint at once", async ({ page }) => {
  test.slow();
  const routes = await levelRoutes(page);
  expect(routes.length).toBeGreaterThan(50);
  expect(await page.evaluate(misfits, { routes })).toEqual([]);
});

test("the bars still fit with text twice as large, and on a phone on its side", async ({
  page,
}) => {
  const routes = ["first-tap", "long-look", "sudoku", "jump"].map((id) => `#/tokens/level/${id}`);
  await page.goto("#/tokens/levels");
  await page.setViewportSize({ width: 667, height: 331 });
  expect(await page.evaluate(misfits, { routes, mayScroll: true })).toEqual([]);
  await page.setViewportSize({ width: 375, height: 553 });
  await page.evaluate(() => document.documentElement.style.setProperty("font-size", "200%"));
  expect(await page.evaluate(misfits, { routes, mayScroll: true })).toEqual([]);
});

test("Back and All levels return to the player's place, and the course leads into Practice", async ({
  page,
}) => {
  await page.goto("#/tokens/levels");
  const tile = page.getByRole("link", { name: "The guest list" });
  await tile.scrollIntoViewIfNeeded();
  const top = await page.evaluate(() => scrollY);
  await tile.click();
  await expect(named(page, "Add box")).toBeVisible();
  await page.goBack();
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(top);
  await page.goto("#/tokens/level/timetable");
  await page.getByRole("link", { name: "All levels" }).click();
  await expect(page.getByRole("link", { name: "The exam timetable" })).toBeInViewport();
  await page.keyboard.press("Enter");
  await expect(async () => {
    await page.keyboard.type("hh", { delay: 60 });
    await expect(named(page, "On to Practice")).toBeVisible({ timeout: 1 });
  }).toPass({ intervals: [0] });
  await press(page, "On to Practice");
  await expect(page).toHaveURL(/#\/practice$/);
});

test("a newcomer's screen has no race, cases, matrix or win check until they ask", async ({
  page,
}) => {
  await page.goto("#/tokens/level/impossible");
  await expect(page.locator(".tk-tools > :visible")).toHaveText([
    "Undo",
    "Redo",
    "Restart",
    "Hint",
    "Forced moves",
  ]);
  await expect(page.getByText(/Race|Cases|Matrix|Win check/).locator("visible=true")).toHaveCount(
    0,
  );
  await fromMenu(page, "Matrix");
  await expect(view(page, "Matrix")).toBeVisible();
  await page.goto("#/tokens/level/cases");
  await expect(view(page, "Cases")).toBeVisible();
  await page.goto("#/tokens/level/never-again");
  await token(box(page, 1), "red round").click();
  await expect(coach(page)).toHaveText(/was chosen\.$/);
});

test("the stars say what would cost one, and a kept token stays bright", async ({ page }) => {
  await page.goto("#/tokens/level/reference");
  await expect(score(page)).toHaveAccessibleName("3 of 3 stars A slip or hint costs a star");
  const red = token(view(page), "red square");
  const paint = await red.evaluate((it) => getComputedStyle(it).backgroundColor);
  await keep(page, "red square");
  await expect(red).toHaveCSS("background-color", paint);
  await press(page, "Undo");
  await expect(score(page)).toHaveAccessibleName("2 of 3 stars 2 more slips cost a star");
  await press(page, "Hint");
  await expect(score(page)).toHaveAccessibleName("2 of 3 stars A slip or hint costs a star");
});

test("Redo goes out when a new try leaves nothing to redo", async ({ page }) => {
  await page.goto("#/tokens/level/reference");
  await keep(page, "purple round", "yellow square", "red square", "blue square");
  await press(page, "Restart");
  await expect(named(page, "Redo")).toBeEnabled();
  await press(page, "Hint");
  await expect(named(page, "Redo")).toBeDisabled();
});

test("a second tap on the right box costs nothing, be it quick or slow", async ({ page }) => {
  for (const hand of ["finger", "mouse"]) {
    await page.goto(`#/tokens/level/learn?game=${hand}`);
    const right = box(page, 5).getByRole("button").last();
    await doubleTap(right, hand, () => expect(coach(page)).toContainText("Merged"));
    await expect(coach(page)).toContainText("Merged");
    await right.press("Enter");
    await expect(coach(page)).toContainText("merged already");
    await expect(score(page).locator(".tk-stars")).toHaveAccessibleName("3 of 3 stars");
  }
});

test("a token that both boxes hold goes in once, from either copy or both", async ({ page }) => {
  await page.goto("#/tokens/level/merge-twins");
  for (const number of [1, 2]) await box(page, number).getByRole("button").last().click();
  const copies = view(page, "Tokens to choose from").getByRole("button", { name: "red square" });
  const made = view(page, "New box").getByRole("img");
  for (const [copy, count] of [
    [0, 1],
    [1, 1],
    [0, 1],
    [1, 0],
  ]) {
    await copies.nth(copy).click();
    await expect(made).toHaveCount(count);
  }
});

test("a board stays whole above a hint and above its result", async ({ page }) => {
  const hidden = () =>
    page
      .locator(".tk-board")
      .evaluateAll((all) => Math.max(...all.map((it) => it.scrollHeight - it.clientHeight)));
  for (const id of ["formula", "matrix", "finale"]) {
    await page.goto(`#/tokens/level/${id}`);
    await expect(coach(page)).toHaveAttribute("data-tone", "plain");
    while ((await coach(page).getAttribute("data-tone")) !== "won") {
      await page.keyboard.press("h", { delay: 30 });
      await expect.poll(hidden, { message: id, intervals: [20] }).toBeLessThan(2);
    }
    await expect.poll(hidden, { message: id }).toBeLessThan(2);
  }
});
