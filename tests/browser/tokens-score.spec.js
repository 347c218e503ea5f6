// Par, stars, bests, races and the daily board, and the ways round them that must not work.

import { expect, expectAccessible, PHONE, test } from "./fixtures.js";
import {
  box,
  coach,
  expectBoxes,
  fromMenu,
  IMPOSSIBLE,
  keep,
  otherTab,
  press,
  pressAndReload,
  routeOf,
  saved,
  stored,
  token,
  view,
  withSaves,
} from "./tokens-support.js";

test.use({ reducedMotion: "reduce", permissions: ["clipboard-read", "clipboard-write"] });

/** Keeping a's squares leads to a dead end, and its rounds to a win. */
const TRAP = "(!a | b) & (!a | !b) & (a | c) & (!c | b)";

const bar = (page) => page.locator(".tk-score");
const expectCost = (page, cost) => expect(bar(page)).toHaveAttribute("data-cost", String(cost));
const expectStars = (page, count) =>
  expect(coach(page).getByRole("img", { name: `${count} of 3 stars` })).toBeVisible();
const forced = (page) => page.getByRole("button", { name: "Forced moves" });

function followHints(page) {
  return expect(async () => {
    await page.keyboard.type("hhhh", { delay: 30 });
    await expect(coach(page)).toHaveAttribute("data-tone", "won", { timeout: 1 });
  }).toPass({ intervals: [0] });
}

test("each slip and each help costs 1, and nothing wipes the slate", async ({ page }) => {
  await page.goto(routeOf(TRAP));
  await expect(bar(page)).toHaveText("A slip or hint costs a star");
  await keep(page, "a square", "b square");
  await expectCost(page, 1);
  await press(page, "Restart");
  await expectBoxes(page, "open open open open");
  await keep(page, "c square");
  await press(page, "Undo");
  await expectCost(page, 2);
  for (const step of ["Hint", "Why?"]) await press(page, step);
  await page.reload();
  await press(page, "Hint");
  await expect(page.getByRole("button", { name: "Why?" })).toBeVisible();
  await expectCost(page, 3);
  await fromMenu(page, "Win check");
  await keep(page, "a round");
  await expectCost(page, 5);

  await page.goto(`${routeOf(TRAP, "--rules", "one-token")}?game=fresh`);
  await expect(token(view(page), "a round, clashing")).toBeVisible();
  await expect(page.getByRole("button", { name: "Win check" })).toBeHidden();
  await bar(page).click();
  await expect(page.getByRole("row", { name: "win checks" })).toContainText("2");
  await expectAccessible(page);
  await page.getByRole("switch", { name: "Show scores" }).click();
  await page.keyboard.press("Escape");
  await expect(bar(page)).toBeHidden();
  await token(box(page, 1), "a round").click();
  await token(box(page, 2), "a round").click();
  await expect(coach(page)).toContainText("Stuck");
  await press(page, "More");
  await page.getByRole("switch", { name: "Show scores" }).click();
  await expectCost(page, 6);
});

test("a second try can set a best, but stepping back through a win cannot", async ({ page }) => {
  await page.goto("#/tokens/level/reference");
  await keep(page, "red square");
  await press(page, "Undo");
  await expectCost(page, 1);
  await keep(page, "purple round", "yellow square", "red square", "blue square");
  await expect(coach(page)).toContainText("1 undo. Three stars allow none.");
  await press(page, "Undo");
  await expect(bar(page)).toHaveText("Restart to play for stars");
  await press(page, "Restart");
  for (let move = 0; move < 4; move++) await press(page, "Redo");
  await expectStars(page, 2);
  await press(page, "Try again");
  await expectCost(page, 0);
  await keep(page, "purple round", "yellow square", "red square", "blue square");
  await expect(coach(page)).toContainText("Try 2: a new best.");
  await expectAccessible(page);
  await page.getByRole("link", { name: "All levels" }).click();
  await expect(page.getByRole("link", { name: /3 of 3 stars Bailleux’s board/ })).toBeVisible();
  await page.getByRole("switch", { name: "Show scores" }).click();
  await expect(page.getByRole("img", { name: /stars/ })).toHaveCount(0);
});

test("a game from a link with moves earns nothing", async ({ page }) => {
  const link = stored("token-link-v1.txt").trim();
  await page.goto(link.slice(link.indexOf("#")));
  await keep(page, "red square", "blue square");
  await expect(coach(page)).toContainText("Solved!");
  await expect(page.getByRole("img", { name: /stars/ })).toHaveCount(0);
});

test("a refutation is scored by its size, and raced move for move", async ({ page }) => {
  await page.goto(routeOf(IMPOSSIBLE));
  await fromMenu(page, "Race a solver");
  await expectAccessible(page);
  await page.getByRole("button", { name: /^CDCL/ }).click();
  await keep(page, "a square", "b square");
  await expect(page.locator(".tk-lane").last()).toHaveText(/^CDCL.*dead ends 1, moves 2$/);
  await press(page, "Backtrack");
  await keep(page, "b square");
  await expect(coach(page)).toContainText("2 dead ends. A tie with CDCL: 4 moves each.");
  await expectStars(page, 3);
});

test("the tuned rule is a rival", async ({ page }) => {
  await page.goto(routeOf(IMPOSSIBLE));
  await fromMenu(page, "Race a solver");
  await page.getByRole("button", { name: /^Tuned/ }).click();
  await keep(page, "a square", "b square");
  await expect(page.locator(".tk-lane").last()).toHaveText(/^Tuned.*dead ends 1, moves 2$/);
});

test("Forced moves stays on, goes on after a reload, and runs in one tab only", async ({
  page,
}) => {
  await page.goto("#/tokens/level/odd-ring");
  await forced(page).click();
  const chain = "(a | b) & (!a | !b) & (!a | c) & (!c | d) & (!d | e) & (!e | f) & (!f | !c)";
  await page.goto(routeOf(chain));
  await expect(forced(page)).toHaveAttribute("aria-pressed", "true");
  await keep(page, "a square");
  await page.reload();
  await expect(coach(page)).toContainText("is empty");
  await press(page, "Undo");
  await expectBoxes(page, "open open open open open open open");
  const tab = await otherTab(page, page.url());
  await expectCost(tab, 1);
  await keep(page, "a square");
  for (const each of [page, tab]) {
    await expect(coach(each)).toContainText("is empty");
    await expectCost(each, 2);
    await expect(each.locator(".toast")).toHaveCount(0);
  }
});

test("a Sudoku that falls to one switch earns one star, and then waits", async ({ page }) => {
  await page.goto("#/tokens/level/sudoku");
  await forced(page).click();
  await expect(coach(page)).toContainText(/\d+ automatic moves/);
  await expectStars(page, 1);
  await pressAndReload(page, "Try again");
  await expect(page.getByRole("button", { name: "Play them for me" })).toBeVisible();
  await expect(forced(page)).toHaveAttribute("aria-pressed", "true");
  await expectCost(page, 0);
});

test("a result shows the true values whole, and the rest on request", async ({ page }) => {
  await page.setViewportSize(PHONE);
  const falses = Array.from({ length: 30 }, (_, at) => `!x${at}`);
  await page.goto(routeOf(["rain", "sun", ...falses].join(" & ")));
  await forced(page).click();
  await expect(coach(page).getByRole("img", { name: /square|round/ })).toHaveCount(2);
  await expect(coach(page)).toBeInViewport({ ratio: 1 });
  await press(page, "All values");
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(32);
});

test.describe("the daily board", () => {
  test.use({ timezoneId: "Pacific/Auckland", viewport: PHONE });

  test("follows the player's date, and keeps a streak and a result", async ({ page, browser }) => {
    test.slow();
    await page.clock.setFixedTime("2026-12-27T12:00:00Z");
    await page.goto("#/tokens/daily");
    await expect(page).toHaveURL(/daily\/2026-12-28$/);
    await expect(page.getByRole("heading", { name: "Monday 28 December" })).toBeVisible();
    const stranger = await browser.newPage({ timezoneId: "America/Lima" });
    await stranger.clock.setFixedTime("2026-12-29T01:00:00Z");
    await stranger.goto(new URL("#/tokens/daily", page.url()).href);
    await expect(view(stranger)).toHaveText(await view(page).textContent());
    await stranger.close();
    await forced(page).click();
    await followHints(page);

    await page.clock.setFixedTime("2026-12-28T12:00:00Z");
    await page.goto("#/tokens/daily/2027-01-01");
    await expect(page).toHaveURL(/daily\/2026-12-29$/);
    await followHints(page);
    await expect(coach(page)).toContainText("Streak: 2 days.");
    await press(page, "Copy result");
    expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
      /^tokensat daily board, 2026-12-29\n★☆☆ \d+ hints\nStreak: 2 days\nhttp.*daily\/2026-12-29$/,
    );

    await page.clock.setFixedTime("2026-12-30T12:00:00Z");
    await page.goto("#/tokens/levels");
    await expect(page.getByText("Best streak: 2 days")).toBeVisible();
    await expectAccessible(page);
    await page.goto("#/tokens/daily/2026-02-30");
    await expect(page.getByRole("alert")).toContainText("named by its date");
  });
});

test("scorecards of version 1 open, and are in a backup", async ({ page }) => {
  await page.clock.setFixedTime("2026-12-25T21:00:00Z");
  const saves = JSON.parse(stored("token-scores-v1.json"));
  await withSaves(page, saves);
  await page.goto("#/tokens/levels");
  await expect(page.getByText("1-day streak")).toBeVisible();
  await expect(page.getByRole("row", { name: "medium" })).toContainText("0 of 1");
  await page.getByRole("link", { name: /2 of 3 stars Bailleux’s board/ }).click();
  await expectCost(page, 1);
  await page.goto("#/about/data");
  const [, backup] = await saved(page, "Export everything");
  for (const key of Object.keys(saves)) expect(backup).toContain(key.replace("tokensat:", ""));
});
