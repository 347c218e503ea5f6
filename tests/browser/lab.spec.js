import { expect, expectAccessible, PHONE, test, tokensat } from "./fixtures.js";
import { keep, logs, press, saved, stored, token, view } from "./tokens-support.js";

const STORED_LINK = stored("study-link-v1.txt");
const STORED_PROGRESS = stored("study-progress-v1.json");
const STUDY = STORED_LINK.slice(STORED_LINK.indexOf("#")).trim();

const heading = (page) => page.getByRole("heading", { level: 1 });

function simulate(rule, games) {
  const flags = `--rule ${rule} --games ${games} --noise 0.1 --colors 8 --seed 1`;
  return tokensat(["lab", "simulate", ...flags.split(" ")])
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

async function openLabWith(page, games) {
  await page.goto("#/about");
  await page.evaluate((all) => {
    for (const data of all) {
      localStorage.setItem(`tokensat:tokens/log/${data.id}`, JSON.stringify({ version: 1, data }));
    }
  }, games);
  await page.goto("#/lab");
}

const analyze = (log) => JSON.parse(tokensat(["lab", "analyze", "-", "--json"], log)).players;

test("a newcomer is invited to a round of boards, which can be left and resumed", async ({
  page,
}) => {
  await page.setViewportSize(PHONE);
  await page.goto("#/lab");
  await expect(heading(page)).toHaveText("Which solver do you play like?");
  await expect(page.getByText("The log stays on this device")).toBeVisible();
  await expectAccessible(page);

  await press(page, "Play 6 quick boards");
  await expect(page.getByRole("button", { name: /3 of 3 stars/ })).toBeVisible();
  await token(view(page), /square/).click();
  await expect(token(view(page), /kept/)).toBeVisible();
  await press(page, "Skip");
  await expect(heading(page)).toHaveText("Board 2 of 6");
  await page.getByRole("link", { name: "Lab" }).click();
  await expect(page.getByText("1 of 20 free choices")).toBeVisible();
  await expectAccessible(page);

  await press(page, "Go on with board 2 of 6");
  for (const number of [2, 3, 4, 5, 6]) {
    await expect(heading(page)).toHaveText(`Board ${number} of 6`);
    await press(page, "Skip");
  }
  await expect(page.getByRole("button", { name: "Play 6 more boards" })).toBeVisible();
});

test("a player sees their rule, and watches a solver that plays like them @site", async ({
  page,
}) => {
  const games = simulate("moms", 15);
  await openLabWith(page, [...games, { ...games[0], id: "bad", outcome: "refuted" }]);
  await expect(heading(page)).toHaveText("You play like MOMS");
  await expect(page.getByText("1 game is damaged")).toBeVisible();
  const [{ agreement }] = analyze(games.map((game) => JSON.stringify(game)).join("\n"));
  const { agreed, choices, expected, above_chance } = agreement[1];
  const row = page.getByRole("listitem").filter({ hasText: "Best match" });
  await expect(row).toContainText(`MOMSBest matchYou chose as it would ${agreed} of ${choices}`);
  await expect(row).toContainText(`Luck alone would match ${Math.round(expected)}`);
  await expect(page.getByText("dynamic largest individual sum")).toBeVisible();
  await page.getByText("The statistics").first().click();
  await expect(page.getByRole("row", { name: "MOMS" })).toContainText(
    `${Math.round(100 * above_chance.value)}%`,
  );
  await expectAccessible(page);
  await page.setViewportSize(PHONE);
  await expectAccessible(page);

  const [, rule] = await saved(page, "Save rule.json");
  expect(tokensat(["lab", "simulate", "--rule", "-", "--games", "1"], rule)).toContain('"won"');
  await press(page, "Watch a solver that plays like you");
  await expect(page).toHaveURL(/#\/watch\/1\./);
  await expect(page.getByRole("main")).toContainText("Plays like you");
});

test("a random player is given no rule", async ({ page }) => {
  await openLabWith(page, simulate("random", 12));
  await expect(heading(page)).toHaveText("You play in a way of your own");
});

test("a log larger than one request is judged by its latest games, and exported whole", async ({
  page,
}) => {
  // Characters of three bytes, so that a count of characters would not do.
  const padded = simulate("dlis", 30).map((game) => ({ ...game, study: "€".repeat(40_000) }));
  await openLabWith(page, padded);
  await expect(page.getByText("from your latest 12 games")).toBeVisible();
  const [, log] = await saved(page, "Export");
  expect(analyze(log)[0].games).toBe(30);
});

test("the log is deleted only once that is confirmed", async ({ page }) => {
  await openLabWith(page, simulate("jw", 2));
  await press(page, "Delete");
  await press(page, "Cancel");
  expect(await logs(page)).toHaveLength(2);
  await press(page, "Delete");
  await press(page, "Delete the log");
  await expect(page.getByText("No games yet.")).toBeVisible();
  expect(await logs(page)).toEqual([]);
});

test("a study is played in order, survives reloads, and ends in its own log", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await openLabWith(page, [{ ...simulate("jw", 1)[0], study: "week-3" }]);
  await page.goto(STUDY);
  await page.getByLabel("Pseudonym").fill("<b>owl");
  await expectAccessible(page);
  await press(page, "Start");
  await page.getByRole("button", { name: /under a new name/ }).click();
  await keep(page, "red square");
  await expect.poll(async () => (await logs(page)).length).toBe(2);
  await page.reload();
  await keep(page, "blue round");
  await press(page, "Next board");
  await page.reload();
  await expect(heading(page)).toHaveText("Board 2 of 2");
  await expectAccessible(page);
  await press(page, "Skip");
  await press(page, "Skip it");

  await expect(page.getByText("You solved 1 of 2")).toBeVisible();
  await expectAccessible(page);
  const [name, log] = await saved(page, "Save your log");
  expect(name).toBe("week-3-_b_owl.jsonl");
  expect(analyze(log)).toMatchObject([
    { player: "<b>owl", games: 2, wins: 1, forced_seen: 2, simulated: false },
  ]);

  await press(page, "Another player’s turn");
  await press(page, "A new player");
  await expect(page.getByLabel("Pseudonym")).toHaveValue(/^player-/);
});

test("stored progress in a study is resumed", async ({ page }) => {
  await page.goto("#/about");
  const key = `tokensat:lab/study/${STUDY.slice(-8)}`;
  await page.evaluate((entry) => localStorage.setItem(...entry), [key, STORED_PROGRESS]);
  await page.goto("#/lab");
  await page.getByRole("link", { name: "week-3" }).click();
  await expect(heading(page)).toHaveText("Board 2 of 2");
});

test("a study link from the page holds its boards and its aids", async ({ page }) => {
  await page.goto("#/lab");
  await press(page, "Make a study link");
  await page.getByLabel("Name of the study").fill(" ");
  await press(page, "Make the link");
  await expect(page.getByRole("alert")).toContainText("1 to 60 characters");
  await page.getByLabel("Name of the study").fill("<i>Logic</i>");
  await page.getByLabel("Boards").fill("3");
  await page.getByLabel("Size").selectOption("6");
  await page.getByRole("switch", { name: "Hints" }).check();
  await expectAccessible(page);
  await press(page, "Make the link");
  const link = await page.getByRole("textbox", { name: "Study link" }).inputValue();
  expect(analyze(tokensat(["lab", "simulate", link]))[0].games).toBe(3);

  await page.getByRole("link", { name: "Try it" }).click();
  await expect(heading(page)).toHaveText("<i>Logic</i>");
  await press(page, "Start");
  await expect(view(page).locator(".tk-box")).toHaveCount(18);
  await expect(page.getByRole("button", { name: "Hint" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Forced moves" })).toHaveCount(0);
});

test("a study link that was cut short says so", async ({ page }) => {
  await page.goto(STUDY.slice(0, -12));
  await expect(page.getByRole("alert")).toContainText("This link is damaged");
});

test("the report of the command line is accessible, also on a phone", async ({ page }) => {
  const log = ["jw", "random"].flatMap((rule) => simulate(rule, 8));
  const lines = log.map((game) => JSON.stringify(game)).join("\n");
  await page.setViewportSize(PHONE);
  await page.setContent(tokensat(["lab", "analyze", "-", "--report", "-"], lines));
  await expect(page.getByText("No rule beats chance")).toBeVisible();
  await expectAccessible(page);
});

test("each game has its own findings, and a one-token rule races in token search", async ({
  page,
}) => {
  await openLabWith(page, [...simulate("moms", 15), ...simulate("gsat", 25)]);
  await page.getByText("Classic (15)").click();
  await expect(heading(page)).toHaveText("You play like MOMS");
  await page.getByText("One-token (25)").click();
  await expect(heading(page)).toHaveText("You play like GSAT");
  await expect(page.getByText("…clash with unsafe boxes?")).toBeVisible();
  await expectAccessible(page);
  await press(page, "Race it against token search");
  await expect(page.getByRole("region", { name: "Token search (Plays like you)" })).toBeVisible();
  await expect(page.getByRole("region", { name: "Token search", exact: true })).toBeVisible();
});
