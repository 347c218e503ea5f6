// Studies that meet other studies, other tabs and other players.

import { doubleTap, expect, test, tokensat } from "./fixtures.js";
import {
  coach,
  expectBoxes,
  keep,
  logLines,
  logs,
  otherTab,
  press,
  saved,
  stored,
  token,
  view,
  withSaves,
} from "./tokens-support.js";

test.use({ reducedMotion: "reduce" });

const routeIn = (link) => link.slice(link.indexOf("#")).trim();
const STUDY = routeIn(stored("study-link-v1.txt"));
const heading = (page) => page.getByRole("heading", { level: 1 });

async function handIn(page) {
  const [, log] = await saved(page, "Save your log");
  return JSON.parse(tokensat(["lab", "analyze", "-", "--json"], log)).players;
}

/** The study's own link asks who has come. */
async function resume(page) {
  await page.goto(STUDY);
  await press(page, "Yes, go on");
}

async function start(page, name) {
  await page.getByLabel("Pseudonym").fill(name);
  await press(page, "Start");
}

async function skip(page) {
  await press(page, "Skip");
  await press(page, "Skip it");
}

test("a study keeps its board through practice, a namesake and a new pseudonym", async ({
  page,
}) => {
  const namesake = tokensat(["lab", "study", "--name", "week-3", "--games", "1", "--seed", "1"]);
  await page.goto(STUDY);
  await doubleTap(page.getByRole("button", { name: "Start" }), "mouse", () => view(page).waitFor());
  await keep(page, "red square");

  await page.goto("#/lab");
  await page.getByLabel("Pseudonym").fill("fox");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: /under a new name/ }).click();
  await press(page, "Play 6 quick boards");
  await token(view(page), /square/).click();
  await expect(token(view(page), /kept/)).toBeVisible();
  await page.goto(routeIn(namesake));
  await press(page, "Start");
  await skip(page);
  await expect(page.getByText("You solved 0 of 1")).toBeVisible();

  await resume(page);
  await keep(page, "blue round");
  await press(page, "Next board");
  await expect(heading(page)).toHaveText("Board 2 of 2");
  await skip(page);
  await expect(page.getByText("You solved 1 of 2")).toBeVisible();
  expect(await handIn(page)).toMatchObject([{ player: "fox", games: 2, wins: 1 }]);
  expect((await logLines(page)).slice(0, 2)).toEqual(["r1 s2 won", "unfinished"]);
  expect((await logs(page)).map(({ player }) => player)).toEqual(Array(4).fill("fox"));
});

test("old tabs neither undo a win nor turn the study back", async ({ page }) => {
  await page.goto(STUDY);
  const atWelcome = await otherTab(page, STUDY, { frozen: true });
  await expect(heading(atWelcome)).toHaveText("week-3");
  await press(page, "Start");
  await keep(page, "red square");
  const [moving, skipping] = [
    await otherTab(page, page.url(), { frozen: true }),
    await otherTab(page, page.url(), { frozen: true }),
  ];
  for (const tab of [moving, skipping]) await expectBoxes(tab, "safe last");
  await keep(page, "blue round");

  await press(moving, "Undo");
  await expect(moving.getByText("went on in another tab")).toBeVisible();
  await expect(coach(moving)).toContainText("Solved!");
  await press(page, "Next board");
  await keep(page, "red square");
  await skip(skipping);
  await press(atWelcome, "Start");
  for (const tab of [skipping, atWelcome]) await expectBoxes(tab, "safe last open");
  expect(await logLines(page)).toEqual(["r1 s2 won", "r1 unfinished"]);
});

test("saves of version 1 go on, and the next player starts with nothing", async ({ page }) => {
  await withSaves(page, JSON.parse(stored("token-and-study-saves-v1.json")));
  await resume(page);
  await expectBoxes(page, "safe last open");
  await keep(page, "yellow square", "blue round");
  await press(page, "Finish the study");
  // Of four games under this name, one is another study's and one a board's second record.
  await expect(page.getByText("You solved 2 of 2")).toBeVisible();
  const owl = [{ player: "owl", games: 2, wins: 2, repeated_study_games: 0 }];
  expect(await handIn(page)).toMatchObject(owl);

  await press(page, "Another player’s turn");
  await press(page, "A new player");
  await start(page, "owl");
  await press(page, "No, I will pick another");
  await start(page, "hare");
  await expectBoxes(page, "last open");
  await page.goto("#/lab");
  await expect(page.getByText("No games yet.")).toBeVisible();
  await expect(heading(page)).toHaveText("Which solver do you play like?");

  await press(page, "Another player’s turn");
  await press(page, "owl");
  await expect(page.getByText("6 games so far.")).toBeVisible();
  await page.getByRole("link", { name: "week-3" }).click();
  expect(await handIn(page)).toMatchObject(owl);
});

const gamesByPlayer = async (page) => {
  const lines = await logLines(page);
  return (await logs(page)).map(({ player }, at) => `${player}: ${lines[at]}`);
};

test("a phone is handed over in mid-study, and back", async ({ page }) => {
  await page.goto(STUDY);
  await start(page, "owl");
  await keep(page, "red square");
  const owlsBoard = page.url();
  await press(page, "More");
  await press(page, "Another player’s turn");
  await doubleTap(page.getByRole("button", { name: "A new player" }), "mouse", () =>
    page.getByLabel("Pseudonym").waitFor(),
  );
  await start(page, "hare");
  await expectBoxes(page, "last open");
  await keep(page, "red square", "blue round");

  await page.goto(owlsBoard);
  await expect(heading(page)).toHaveText("Are you hare?");
  await page.goBack();
  await expect(coach(page)).toContainText("Solved!");
  await page.goto(STUDY);
  await press(page, "Another player’s turn");
  await press(page, "owl");
  await press(page, "Yes, go on");
  await page.reload();
  await expectBoxes(page, "safe last");
  expect(await gamesByPlayer(page)).toEqual(["owl: r1 unfinished", "hare: r1 s2 won"]);
});

test("the next pseudonym renames nobody's games, and an old tab touches only its own player's", async ({
  page,
}) => {
  await page.goto(STUDY);
  await start(page, "owl");
  await keep(page, "red square");
  const playing = await otherTab(page, "#/tokens/level/reference", { frozen: true });
  await keep(playing, "purple round");
  const old = [];
  for (let count = 0; count < 3; count++) old.push(await otherTab(page, "#/lab", { frozen: true }));
  const [deleting, confirming, renaming] = old;
  for (const tab of old) await expect(tab.getByText("2 games so far.")).toBeVisible();
  await press(confirming, "Delete");

  await page.goto("#/lab");
  await page.getByLabel("Pseudonym").fill("hare");
  await page.keyboard.press("Enter");
  await press(page, "A new player");
  await expect(page.getByText("No games yet.")).toBeVisible();
  await keep(playing, "yellow square");
  await expect(page.getByLabel("Pseudonym")).toHaveValue("hare");

  await press(deleting, "Delete");
  await press(confirming, "Delete the log");
  await renaming.getByLabel("Pseudonym").fill("fox");
  await renaming.keyboard.press("Enter");
  for (const tab of old) await expect(tab.getByText("now the turn of hare")).toBeVisible();
  const owls = ["owl: r1 unfinished", "owl: s3 unfinished"];
  expect(await gamesByPlayer(page)).toEqual([...owls, "hare: s3 r4 unfinished"]);
  await press(deleting, "Delete");
  await expect(deleting.getByRole("dialog")).toContainText("Delete 1 game of hare?");
  await press(deleting, "Delete the log");
  await expect.poll(() => gamesByPlayer(page)).toEqual(owls);
});
