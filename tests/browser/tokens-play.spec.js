// Playing: both rules, the three views, refutations, hints and aids.

import { expect, expectAccessible, test } from "./fixtures.js";
import {
  box,
  coach,
  expectBoxes,
  fromMenu,
  IMPOSSIBLE,
  keep,
  logs,
  press,
  routeOf,
  token,
  view,
} from "./tokens-support.js";

test.use({ reducedMotion: "reduce" });

test("a newcomer lands on a board, sees what a tap would do, and wins in two @site", async ({
  page,
}) => {
  await page.goto("");
  await token(view(page), "red square").hover();
  await expect(token(view(page), "red round")).toHaveAttribute("data-preview", "going");
  await expect(box(page, 2)).toHaveAttribute("data-preview", "last");
  await expect(page.getByRole("button", { name: "Hint" })).toBeHidden();
  await keep(page, "red square", "blue square");
  await expect(coach(page)).toContainText("Solved!");
  await expect(coach(page)).not.toContainText("true");
  await expectAccessible(page);

  await press(page, "Next level");
  await keep(page, "red square", "yellow square");
  await press(page, "Finish");
  await expect(coach(page)).toContainText("Solved!");
  await page.getByRole("link", { name: "All levels" }).click();
  await expect(page.getByText(/^2 of \d+ levels solved/)).toBeVisible();
  await expectAccessible(page);
});

test("a one-token win turns into a classic one", async ({ page }) => {
  await page.goto(routeOf("(a | !b) & (!a | b) & a & (!b | c) & (!c | b)", "--rules", "one-token"));
  await token(box(page, 3), "a square, clashing").click();
  await expect(coach(page)).toContainText("last token has to stay");
  await token(box(page, 2), "b square").click();
  await expect(coach(page)).toContainText("Stuck");
  await expectAccessible(page);
  await press(page, "Take it back");
  await token(box(page, 2), "a round").click();
  await expectBoxes(page, "safe last safe open open");
  await press(page, "Tap to keep instead");
  await page.reload();
  await expect(page.getByRole("button", { name: "Tap to remove instead" })).toBeVisible();
  await token(box(page, 4), "c square").click();
  await token(box(page, 5), "b square").click();
  await token(box(page, 1), "a square").click();
  await expect(coach(page)).toContainText("c = true");
  await press(page, "See it by classic rules");
  await expect(page.getByRole("button", { name: "See it by one-token rules" })).toBeVisible();
  await expectBoxes(page, "safe safe safe safe safe");
});

test("each view can be played in, and the others follow", async ({ page }) => {
  await page.goto(routeOf("(a | b) & (!a | !b) & (b | c) & (!c | !a | b) & (c | a)"));
  await fromMenu(page, "Formula");
  await fromMenu(page, "Matrix");
  await token(view(page, "Formula"), "not a").hover();
  await expect(token(view(page, "Matrix"), "1, a square")).toHaveAttribute("data-preview", "going");
  await token(view(page, "Formula"), "not a").click();
  await expectBoxes(page, "last safe open safe last");
  await expectAccessible(page);
  await token(view(page, "Matrix"), "2, b square").click();
  await expect(token(view(page, "Formula"), "not b, removed")).toBeVisible();
  await keep(page, "c square");
  await press(page, "See it by one-token rules");
  await expect(box(page, 3).locator("[data-state=removed]")).toHaveCount(1);
  await expect(coach(page)).toContainText("Solved!");
});

test("refuting both sides wins an impossible board, with a checked proof", async ({ page }) => {
  await page.goto(routeOf(IMPOSSIBLE));
  await keep(page, "a square", "b square");
  await expect(coach(page)).toContainText("Box 5 is empty");
  await press(page, "Backtrack");
  await fromMenu(page, "Cases");
  await expect(page.getByRole("img", { name: "1 refuted. Open: a round." })).toBeVisible();
  await keep(page, "b square");
  await expect(coach(page)).toContainText("Proof checked by the engine: 2 dead ends");
  await press(page, "Show a minimal set");
  await expect(coach(page)).toContainText("Boxes 1, 2, 4 and 5 cannot be won together");
  await expect(view(page).locator(".tk-box[data-mark]")).toHaveCount(4);
  expect((await logs(page)).map(({ outcome }) => outcome)).toEqual(["refuted"]);
});

test("the keyboard alone plays, undoes, redoes and moves on", async ({ page }) => {
  await page.goto("#/tokens/level/last-token");
  await expect(view(page)).toBeVisible();
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  const focused = page.locator(":focus");
  while ((await view(page).locator(":focus").count()) === 0) await keys("Tab");
  await keys("ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight");
  await expect(focused).toHaveAccessibleName("blue round");
  await expect(focused).toHaveAccessibleDescription(/Removes 2 tokens.*box 1 down to a last token/);
  await keys("Enter");
  await expect(page.locator("#announcer")).toContainText("Kept blue round. 1 of 4 boxes safe.");
  await keys("u");
  await expectBoxes(page, "open open last open");
  await keys("y");
  await expectBoxes(page, "last open safe open");
  await keys("Home", "Space");
  await expectBoxes(page, "safe last safe open");
  await keys("ArrowRight", "Enter", "End", "Enter");
  await expect(focused).toHaveAccessibleName("Next level");
  await keys("Enter");
  await expect(page.getByRole("heading", { name: "One shape only" })).toBeVisible();
});

test("the win check and the hints lead out of a lost position, and all is logged", async ({
  page,
}) => {
  await page.goto(routeOf("(!a | b) & (!a | !b) & (a | c) & (!c | b)"));
  await fromMenu(page, "Win check");
  await expect(page.getByRole("button", { name: "Win check: Can win" })).toBeVisible();
  await keep(page, "a square");
  await expect(page.getByRole("button", { name: "Win check: Lost" })).toBeVisible();
  for (const step of ["Hint", "Why?", "Show the move"]) await press(page, step);
  await expect(coach(page)).toContainText("Go back to before move 1.");
  await press(page, "Do it");
  await expectBoxes(page, "open open open open");
  await press(page, "Forced moves");
  await keep(page, "a round");
  await expect(coach(page)).toContainText("Solved!");

  const [{ events, aids, outcome, player }] = await logs(page);
  const story = events.map(({ type, move, aid }) => (move ?? type) + (aid ? "*" : ""));
  expect(story.join(" ")).toBe("r1 hint hint hint undo* s1 r3* r2*");
  expect([aids, outcome]).toEqual([["light", "forced-moves"], "won"]);
  expect(player).toMatch(/^player-[0-9a-f]{6}$/);
  await press(page, "Undo");
  await expectBoxes(page, "open open open open");
});

test("hints asked for in a hurry never trip over forced moves", async ({ page }) => {
  await page.goto("#/tokens/level/odd-ring");
  await press(page, "Forced moves");
  await expect(async () => {
    await page.keyboard.type("hhhh", { delay: 40 });
    await expect(coach(page)).toContainText("Proved impossible!", { timeout: 1 });
  }).toPass({ intervals: [0] });
  await expect(page.locator(".toast")).toHaveCount(0);
});

test("on a board too hard for the time, the win check says that it does not know", async ({
  page,
}) => {
  const numbers = [...Array(13).keys()];
  const holes = numbers.slice(1);
  const apart = (p) =>
    numbers.slice(0, p).flatMap((q) => holes.map((h) => `!p${p}h${h} | !p${q}h${h}`));
  const pigeons = numbers.flatMap((p) => [holes.map((h) => `p${p}h${h}`).join(" | "), ...apart(p)]);
  await page.goto(routeOf(pigeons.join("\n")));
  await page.locator(".tk-more").click();
  await page.locator("dialog .tk-chip", { hasText: "Win check" }).click();
  await expect(page.locator(".tk-light")).toHaveText("Unknown");
  await page.keyboard.press("h");
  await expect(page.locator(".tk-coach")).toContainText("does not know");
});

/** How many pixels of an element's content are out of sight. */
const overflow = (locator) =>
  locator.evaluate((it) => it.scrollWidth - it.clientWidth + it.scrollHeight - it.clientHeight);

test("a board of the size of SATLIB's uf50 is seen whole on a laptop", async ({ page }) => {
  const clause = (_, at) => [0, 7, 19].map((step) => `x${(at + step) % 50}`).join(" | ");
  await page.goto(routeOf(Array.from({ length: 218 }, clause).join("\n")));
  await expect(page.locator(".tk-box")).toHaveCount(218);
  await expect.poll(() => overflow(page.locator(".tk-board"))).toBe(0);
});
