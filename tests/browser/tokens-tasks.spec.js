// The course's second part: writing boxes, blaming, merging, learning and jumping.

import { expect, expectAccessible, PHONE, test } from "./fixtures.js";
import {
  box,
  coach,
  otherTab,
  press,
  pressAndReload,
  stored,
  token,
  view,
  withSaves,
} from "./tokens-support.js";

test.use({ reducedMotion: "reduce", viewport: PHONE, hasTouch: true });

/** Builds a box of these tokens, and hands it in. */
async function build(page, action, ...names) {
  for (const name of names) await token(view(page, "Tokens to choose from"), name).click();
  await press(page, action);
}

async function pick(page, ...numbers) {
  for (const number of numbers) await box(page, number).getByRole("button").last().click();
}

const says = (page, words) => expect(coach(page)).toContainText(words);

test("a written box is checked at once, and the finished board can be played", async ({ page }) => {
  await page.goto("#/tokens/level/just-when");
  await build(page, "Add box", "red square", "blue round");
  await says(page, "That forbids too much");
  await expectAccessible(page);
  await build(page, "Add box", "red round", "blue square");
  await says(page, "Rule 1 is written");
  await build(page, "Add box", "red square", "yellow square");
  await says(page, "Rule 2 is written");
  await build(page, "Add box", "blue square", "yellow square");
  await says(page, "Add another");
  await page.reload();
  await expect(view(page).locator(".tk-box")).toHaveCount(3);
  await build(page, "Add box", "blue round", "yellow round");
  await press(page, "Play your board");
  await expect(page.getByRole("heading", { name: "4 boxes, 3 colours" })).toBeVisible();
  await page.goto("#/tokens/levels");
  await expect(page.getByText(/^1 of \d+ levels solved/)).toBeVisible();
});

test("blame is traced back to the choices, and a box forbids them", async ({ page }) => {
  await page.goto("#/tokens/level/never-again");
  await token(box(page, 5), "orange round").click();
  await says(page, "forced by box 2");
  for (const name of ["red square", "yellow square"]) await press(page, `${name}, by choice`);
  await press(page, "Check");
  await says(page, "is not to blame");
  await expectAccessible(page);
  for (const name of ["red square", "blue round"]) await press(page, `${name}, by choice`);
  await press(page, "Check");
  await says(page, "Build the box");
  await build(page, "Learn", "blue square", "yellow round");
  await says(page, "Well done!");
});

test("merges are refused for their reason, and end in an empty box", async ({ page }) => {
  await page.goto("#/tokens/level/merge-twins");
  await pick(page, 1, 4);
  await says(page, "clash on two colours");
  await pick(page, 2);
  await says(page, "go into the new box");
  await press(page, "Merge");
  await says(page, "A token is missing");
  await expectAccessible(page);
  await build(page, "Merge", "red square");
  await says(page, "Box 5 is new");
  await pick(page, 5, 1);
  await says(page, "do not clash");
  await pick(page, 5, 3, 4);
  await says(page, "go into the new box");
  await build(page, "Merge", "red round");
  await pick(page, 6, 5);
  await press(page, "Merge");
  await says(page, "Well done!");
});

test("a box is learned no sooner than the first UIP, one jump is right, and slips cost", async ({
  page,
}) => {
  await page.goto("#/tokens/level/jump");
  await press(page, "Learn");
  await says(page, "go on until one is left");
  await pick(page, 6);
  await says(page, "Merged");
  await pick(page, 5);
  await expect(view(page, "In hand").getByRole("img", { name: "orange round" })).toBeVisible();
  await press(page, "Learn");
  await press(page, "Jump to level 3");
  await says(page, "jump further");
  await press(page, "Jump to level 2");
  await says(page, "2 wrong steps. Three stars allow none.");
  await press(page, "Undo");
  await press(page, "Jump to level 2");
  await says(page, "2 wrong steps.");
  await pressAndReload(page, "Try again");
  await press(page, "Hint");
  await page.reload();
  for (const step of ["Hint", "Do it"]) await press(page, step);
  await says(page, "Merged");
  await pick(page, 5);
  await expect(view(page, "In hand").getByRole("img", { name: "orange round" })).toBeVisible();
  for (const step of ["Learn", "Jump to level 2"]) await press(page, step);
  await says(page, "1 hint. Three stars allow none. Try 2: a new best.");
  await page.getByRole("link", { name: "All levels" }).click();
  await expect(page.getByRole("link", { name: /2 of 3 stars The long way back/ })).toBeVisible();
});

test("hints finish each kind of task, and Undo reopens it", async ({ page }) => {
  test.slow();
  for (const level of ["party", "alibi", "never-again", "merge-alone", "cdcl"]) {
    await page.goto("about:blank");
    await page.goto(`#/tokens/level/${level}`);
    await expect(async () => {
      await page.keyboard.type("hh", { delay: 60 });
      await expect(coach(page)).toContainText("Well done!", { timeout: 1 });
    }).toPass({ intervals: [0] });
    await press(page, "Undo");
    await expect(coach(page)).not.toContainText("Well done!");
    await expect(page.locator(".toast")).toHaveCount(0);
  }
});

test("stored steps open, wrong ones are set aside, and another tab follows", async ({ page }) => {
  const damaged = { "tokensat:tokens/task/party": { version: 1, data: { steps: ["9 x"] } } };
  await withSaves(page, { ...JSON.parse(stored("token-task-saves-v1.json")), ...damaged });
  for (const [level, words] of [
    ["party", "Tap tokens to fill a box"],
    ["merge", "Box 5 is new"],
    ["learn", "Merged"],
    ["if-then", "Rule 1 is written"],
  ]) {
    await page.goto(`#/tokens/level/${level}`);
    await says(page, words);
  }
  const other = await otherTab(page, page.url());
  await build(other, "Add box", "blue round", "yellow round");
  await says(page, "Rule 2 is written");
});
