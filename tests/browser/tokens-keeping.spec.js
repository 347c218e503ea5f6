// Getting boards in and out, and losing nothing: saves, links, the editor and endless boards.

import { readFileSync } from "node:fs";
import { expect, expectAccessible, test, tokensat } from "./fixtures.js";
import {
  coach,
  expectBoxes,
  keep,
  logLines,
  press,
  routeOf,
  stored,
  token,
  view,
  withSaves,
} from "./tokens-support.js";

test.use({ reducedMotion: "reduce", permissions: ["clipboard-read", "clipboard-write"] });

const withStoredSaves = (page, changes) =>
  withSaves(page, { ...JSON.parse(stored("token-saves-v1.json")), ...changes });

test("a reload keeps the position and what can be redone, as one game in the log", async ({
  page,
}) => {
  await page.goto("#/tokens/level/reference");
  await keep(page, "purple round");
  await page.reload();
  await expectBoxes(page, "safe safe safe safe last open open");
  await press(page, "Restart");
  await expectBoxes(page, "open open open open open open open");
  await page.reload();
  await press(page, "Redo");
  await keep(page, "yellow square", "red square", "blue square");
  await expect(coach(page)).toContainText("Solved!");

  // Stepping back through a win and forward again makes no second game.
  for (const step of ["Undo", "Undo", "Redo", "Redo", "Undo", "Undo"]) await press(page, step);
  await expectBoxes(page, "safe safe safe safe safe last last");
  await page.reload();
  await press(page, "Redo");
  await expectBoxes(page, "safe safe safe safe safe safe last");
  expect(await logLines(page)).toEqual(["s3 restart redo r4 r1 r2 won"]);
  await keep(page, "blue square");
  await expect
    .poll(() => logLines(page))
    .toEqual(["s3 restart redo r4 r1 r2 won", "s3 r4 r1 r2 won"]);
});

test("saves of version 1 open", async ({ page }) => {
  await withStoredSaves(page);
  await page.goto("#/tokens");
  await expect(page.getByText(/^2 of \d+ levels solved/)).toBeVisible();
  await page.getByRole("link", { name: "Endless boards" }).click();
  await expectBoxes(page, "safe safe last last");
  await expect(view(page, "Formula")).toBeVisible();
  await expect(page.getByRole("button", { name: "Win check: Lost" })).toBeVisible();
  await press(page, "Undo");
  await expectBoxes(page, "open open open open");
});

test("a damaged save gives a message and harms no other", async ({ page }) => {
  const board = {
    colors: ["red", "blue"],
    boxes: [
      [1, -2],
      [-1, 2],
    ],
  };
  await withStoredSaves(page, {
    "tokensat:tokens/game/level/first-tap": {
      version: 1,
      data: { board, rules: "classic", moves: ["r9"] },
    },
    "tokensat:tokens/game/level/safe-boxes": { version: 1, data: null },
  });
  for (const [level, boxes] of [
    ["first-tap", "open open"],
    ["safe-boxes", "open open open open"],
  ]) {
    await page.goto(`#/tokens/level/${level}`);
    await expect(page.getByText(`${level}) is damaged`)).toBeVisible();
    await expectBoxes(page, boxes);
  }
  await page.goto("#/tokens/endless");
  await expectBoxes(page, "safe safe last last");
});

test("links hold the moves, work on the command line, and say when they are damaged", async ({
  page,
}) => {
  const link = stored("token-link-v1.txt").trim();
  const route = link.slice(link.indexOf("#"));
  await page.goto(route);
  await expectBoxes(page, "safe safe safe safe safe last last");
  await keep(page, "red square");
  await page.reload();
  await press(page, "More");
  await expectAccessible(page);
  await press(page, "Copy link with my moves");
  await expect(page.getByText("Link copied.")).toBeVisible();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(tokensat(["tokens", "play", copied], "r2")).toContain("You win!");

  await page.goto(route.slice(0, -15));
  await expect(page.getByRole("alert")).toContainText("This link is damaged");
  // The link still stands for its own position, and the game played from it is not lost.
  await page.goto(route);
  await expectBoxes(page, "safe safe safe safe safe last last");
  await press(page, "Resume my game");
  await expectBoxes(page, "safe safe safe safe safe safe last");
  expect(tokensat(["tokens", "play", page.url()], "r1\nr2")).toContain("You win!");
});

test("the editor shows errors in place, keeps names as text, and exports", async ({ page }) => {
  await page.goto("#/tokens/own");
  await page.getByRole("textbox").fill("(a | b) &\n(a | | c)");
  await expect(page.getByRole("status")).toContainText("Line 2, column 6.");
  await expectAccessible(page);

  const dimacs = "c var 1 <img src=x> {2}\np cnf 2 2\n1 -2 0\n2 0\n";
  const drop = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "mine.cnf"));
    return transfer;
  }, dimacs);
  await page.getByRole("textbox").dispatchEvent("drop", { dataTransfer: drop });
  await expect(view(page, "Preview").getByRole("img")).toHaveCount(3);
  await press(page, "Play");
  await keep(page, "x2 square", "<img src=x> {2} square");
  await expect(coach(page)).toContainText("<img src=x> {2} = true");
  for (const [item, expected] of [
    ["Export DIMACS", dimacs],
    ["Export SVG", "&lt;img src=x&gt;"],
  ]) {
    await press(page, "More");
    const [file] = await Promise.all([page.waitForEvent("download"), press(page, item)]);
    expect(readFileSync(await file.path(), "utf8")).toContain(expected);
  }
});

test("boards with no boxes, or with an empty one, are over at once", async ({ page }) => {
  await page.goto(routeOf("true"));
  await expect(coach(page)).toContainText("Solved!");
  await page.goto(routeOf("(a | a | !a) & ()"));
  await expect(coach(page)).toContainText("Proved impossible!");
});

test("an endless board follows its settings and survives a reload", async ({ page }) => {
  await page.goto("#/tokens/endless");
  await press(page, "New board");
  await page.getByRole("radio", { name: "Easy" }).check();
  await page.getByRole("radio", { name: "None" }).check();
  await expectAccessible(page);
  await press(page, "Play");
  await expect(page.getByRole("heading", { name: "Easy board" })).toBeVisible();
  const tokens = await view(page).textContent();
  await page.reload();
  await expect(view(page)).toHaveText(tokens);
  await press(page, "Forced moves");
  await expect(coach(page)).toContainText("Proved impossible!");
  await press(page, "Another board");
  await expect(view(page)).not.toHaveText(tokens);
  await expect(token(view(page), /square|round/)).toBeVisible();
  await page.goBack();
  await expect(coach(page)).toContainText("Proved impossible!");
});
