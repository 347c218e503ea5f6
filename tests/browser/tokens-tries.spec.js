// Several games on one board, and the days of the daily board.

import { expect, expectAccessible, test } from "./fixtures.js";
import {
  box,
  coach,
  expectBoxes,
  keep,
  press,
  routeOf,
  stored,
  token,
  view,
  withSaves,
} from "./tokens-support.js";

test.use({ reducedMotion: "reduce", timezoneId: "UTC", viewport: { width: 375, height: 553 } });

const LEVEL = "#/tokens/level/reference";
/** The same board, two moves from a win. */
const GIVEN = stored("token-link-v1.txt")
  .trim()
  .replace(/^[^#]*/, "");
const WIN = ["purple round", "yellow square", "red square", "blue square"];

async function hint(page) {
  await press(page, "Hint");
  await expect(page.getByRole("button", { name: "Why?" })).toBeVisible();
}

function followHints(page) {
  return expect(async () => {
    await page.keyboard.type("hhhh", { delay: 30 });
    await expect(coach(page)).toHaveAttribute("data-tone", "won", { timeout: 1 });
  }).toPass({ intervals: [0] });
}

test("a link with moves ends nobody's try, but its hints count", async ({ page }) => {
  await page.goto(LEVEL);
  await keep(page, WIN[0]);
  await page.goto(GIVEN);
  await hint(page);
  await keep(page, ...WIN.slice(2));
  await expect(coach(page)).toContainText("Solved!");
  await expect(coach(page).getByRole("img", { name: /stars/ })).toHaveCount(0);
  await page.goto(LEVEL);
  await keep(page, ...WIN.slice(1));
  await expect(coach(page)).toContainText("1 hint. Three stars allow none.");
});

test("each game on a board keeps its own score", async ({ page }) => {
  const route = routeOf("(a | b) & (!a | !b)");
  const play = async (name, ...moves) => {
    await page.goto(`${route}?game=${name}`);
    await keep(page, ...moves);
  };
  await play("first", "a square");
  await hint(page);
  await play("second", "a square", "b round");
  await expect(coach(page)).toContainText("1 hint. Three stars allow none.");
  await play("first", "b round");
  await expect(coach(page)).toContainText("1 hint. Three stars allow none. Try 2.");
  await play("third", "a square", "b round");
  await expect(coach(page)).toContainText("No dead end, undo or hint. Try 3: a new best.");
  await play("second");
  await expect(coach(page)).toContainText("1 hint. Three stars allow none.");
  await expect(coach(page)).not.toContainText("Try 3");
});

test("no game with a hint is flawless, even where hints are free", async ({ page }) => {
  await page.goto(LEVEL);
  await keep(page, ...WIN);
  await expect(coach(page)).toContainText("Flawless");
  await press(page, "Undo");
  await followHints(page);
  await expect(coach(page)).not.toContainText("Flawless");
  await page.goto("#/tokens/level/last-token");
  await expect(view(page)).toBeVisible();
  await followHints(page);
  await expect(coach(page)).toContainText(/\d+ hints?\./);
});

test("going back costs 1 however far it goes, and nothing after a dead end", async ({ page }) => {
  await page.goto(routeOf("(!a | b) & (!b | c) & (!c | !a) & (a | !b) & (a | !c)"));
  const undo = async (...names) => {
    for (const name of names) {
      await press(page, "Undo");
      await expect(token(view(page), `${name}, kept`)).toHaveCount(0);
      await page.reload();
    }
  };
  await keep(page, "a square", "b square", "c square");
  await undo("c square", "b square", "a square");
  await keep(page, "a round", "b round");
  await undo("b round", "a round");
  await expectBoxes(page, "open open open open open");
  await keep(page, "a round", "b round", "c round");
  await expect(coach(page)).toContainText("1 dead end, 1 undo. Three stars allow none.");
});

test("a daily board counts by one-token rules, ends on its idea, and gives way at midnight", async ({
  page,
}) => {
  test.slow();
  await page.clock.setFixedTime("2026-12-29T22:00:00Z");
  await page.goto("#/tokens/daily");
  await expect(page.getByText("Look for three boxes")).toBeVisible();
  await expect(view(page).locator(".tk-box")).toHaveCount(14);
  await press(page, "More");
  await press(page, "Play by one-token rules");
  await expect(token(view(page), "clashing")).toBeVisible();
  await followHints(page);
  await expect(coach(page)).toContainText("Streak: 1 day.");
  const [, empty] = /would empty box (\d+)/.exec(await coach(page).textContent());
  const drawn = coach(page).locator(".tk-step");
  await expect(drawn).toHaveCount(3);
  const letters = (within) => within.locator(".tk-token").allTextContents();
  expect(await letters(drawn.last())).toEqual(await letters(box(page, Number(empty))));
  await press(page, "Step by step");
  await expect(page.getByRole("dialog").getByText("is empty")).toHaveCount(2);
  await expectAccessible(page);

  await page.goto("#/tokens/levels");
  await expect(page.getByText("Done. The next one")).toBeVisible();
  await page.clock.setFixedTime("2026-12-30T07:00:00Z");
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await expect(page.getByRole("link", { name: "Play today’s board" })).toBeVisible();
  await page.getByRole("link", { name: /^Tue.*finished/ }).click();
  await expect(page.getByRole("button", { name: "Today’s board" })).toBeVisible();
});

test("a day of an earlier release opens as it was, and a late day says so", async ({ page }) => {
  await page.clock.setFixedTime("2026-12-26T12:00:00Z");
  await withSaves(page, JSON.parse(stored("token-scores-v1.json")));
  await page.goto("#/tokens/daily/2026-12-25");
  await expect(view(page).locator(".tk-box")).toHaveCount(28);
  await expect(coach(page)).toContainText("6 hints. Three stars allow none.");
  await page.goto("#/tokens/daily/2026-12-24");
  await expect(view(page).locator(".tk-box")).toHaveCount(14);
  await followHints(page);
  await expect(coach(page)).toContainText("Played late, so it adds to no streak.");
  await page.goto("#/tokens/levels");
  await expect(page.getByRole("link", { name: /^Thu ?late/ })).toBeVisible();
  await expect(page.getByText("1-day streak")).toBeVisible();
});
