import { readFileSync } from "node:fs";
import { expect, expectAccessible, PHONE, test, tokensat } from "./fixtures.js";
import {
  cell,
  clickCells,
  expectCells,
  grid,
  order,
  paste,
  press,
  REFERENCE,
  REFERENCE_SHADED,
  region,
  replacingGrid,
  visit,
} from "./hitori-helpers.js";

const SHADED = "[data-mark=shaded]";
const stored = (name) => readFileSync(new URL(`../stored/${name}`, import.meta.url), "utf8");

test("the mouse wins a puzzle, and the next one follows", async ({ page }) => {
  await paste(page, REFERENCE);
  await expect(page.getByText("Exactly one solution")).toBeVisible();
  await clickCells(page, REFERENCE_SHADED);
  await expect(region(page, "Solved")).toContainText("no hints");
  await expectAccessible(page);
  await replacingGrid(page, () => press(page, "A harder one"));
  await expect(page.getByRole("heading", { name: "5×5 Medium" })).toBeVisible();
});

test("the keyboard alone wins", async ({ page }) => {
  await paste(page, REFERENCE);
  while (!(await cell(page, 0).evaluate((it) => it === document.activeElement))) {
    await page.keyboard.press("Tab");
  }
  const [right, down, left] = ["ArrowRight", "ArrowDown", "ArrowLeft"];
  const keys = [
    "Space",
    right,
    "c",
    "End",
    left,
    "s",
    down,
    left,
    "Enter",
    down,
    "Home",
    "x",
    down,
    right,
    "s",
    right,
    "s",
    "z",
    right,
    "s",
    "Control+End",
    "s",
  ];
  for (const key of keys) await page.keyboard.press(key);
  await expect(page.locator("#announcer")).toContainText("r5c5 shaded. Solved!");
  await expect(cell(page, 1)).toHaveAccessibleName("1, circled, row 1, column 2");
});

test.describe("on a phone", () => {
  test.use({ viewport: PHONE, hasTouch: true });

  test("the first screen holds the grid and the rules, and taps mark", async ({ page }) => {
    await page.goto("#/hitori");
    for (const part of [grid(page), region(page, "The rules")]) {
      await expect(part).toBeInViewport({ ratio: 1 });
    }
    for (const index of [0, 2, 2, 4, 4, 4]) await cell(page, index).tap();
    await page.getByRole("radio", { name: "Circle" }).tap();
    await cell(page, 12).tap();
    await expectCells(page, SHADED, [0]);
    await expectCells(page, "[data-mark=white]", [2, 12]);
    await expectAccessible(page);
  });

  test("a large grid scrolls at a usable size, and can be seen whole", async ({ page }) => {
    await page.goto("#/hitori");
    await replacingGrid(page, () => order(page, 25, 25, "Easy", "1"));
    expect((await cell(page, 0).boundingBox()).width).toBeGreaterThan(24);
    await expect(cell(page, 624)).not.toBeInViewport();
    await press(page, "Whole grid");
    await expect(cell(page, 624)).toBeInViewport();
  });
});

test("shaded is the darker cell in both themes", async ({ page }) => {
  await page.goto("#/hitori");
  await cell(page, 0).click();
  const lightness = (index) =>
    cell(page, index).evaluate((it) =>
      Number(getComputedStyle(it).backgroundColor.match(/\d+/g)[1]),
    );
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await expect.poll(async () => (await lightness(1)) - (await lightness(0))).toBeGreaterThan(60);
  }
});

test("errors name their rule and show the cut-off region", async ({ page }) => {
  await paste(page, REFERENCE);
  await clickCells(page, [2, 6, 10]);
  await expect(page.getByRole("main")).toContainText("Rule 3: one piece");
  await expectCells(page, "[data-error=cut-off]", [0, 1, 5]);
  await expectCells(page, "[data-error=wall]", [2, 6, 10]);
  await cell(page, 3).click();
  for (const index of [23, 24]) await cell(page, index).click({ button: "right" });
  await expect(page.getByRole("main")).toContainText(/Rule 1: no repeats.*Rule 2: no touching/);
  await expectCells(page, "[data-error=touching]", [2, 3]);
  await expectCells(page, "[data-error=repeated]", [23, 24]);
  await expectAccessible(page);
});

test("a drag, a restart and a trial are each undone at once", async ({ page }) => {
  await paste(page, REFERENCE);
  await cell(page, 0).click();
  await cell(page, 20).hover();
  await page.mouse.down({ button: "right" });
  for (const index of [21, 22]) await cell(page, index).hover();
  await page.mouse.up({ button: "right" });
  await press(page, "Restart");
  await expectCells(page, "[data-mark]", []);
  await press(page, "Undo");
  await expectCells(page, "[data-mark]", [0, 20, 21, 22]);
  await press(page, "Undo");
  await expectCells(page, "[data-mark]", [0]);

  await press(page, "Trial");
  await clickCells(page, [3, 7]);
  await expectCells(page, "[data-trial]", [3, 7]);
  await press(page, "Discard");
  await expectCells(page, "[data-mark]", [0]);
  await press(page, "Trial");
  await press(page, "Redo");
  await press(page, "Keep");
  await expectCells(page, `${SHADED}:not([data-trial])`, [0, 3]);
});

test("a seed gives the puzzle of the command line @site", async ({ page }) => {
  const seed = "18446744073709551557";
  const printed = tokensat([
    "hitori",
    "generate",
    "--size",
    "9x8",
    "--grade",
    "hard",
    "--seed",
    seed,
  ]);
  await page.goto("#/hitori");
  await replacingGrid(page, () => order(page, 9, 8, "Hard", seed));
  await expect(page.getByRole("gridcell")).toHaveText(printed.trim().split(/\s+/).slice(2));
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain(seed);
});

test("generation can be cancelled, and leaves the game as it was @site", async ({ page }) => {
  await paste(page, REFERENCE);
  await press(page, "New");
  await page.getByRole("radio", { name: "6", exact: true }).check();
  // Both in one task, so that no engine is quick enough to finish in between.
  await page.locator("dialog form").evaluate((form) => {
    form.requestSubmit();
    form.querySelector("[role=status] button").click();
  });
  await expect(page.getByText("Cancelled.")).toBeVisible();
  await press(page, "Close");
  await cell(page, 0).click();
  await expect(page.locator("#announcer")).toHaveText("r1c1 shaded.");
  await expect(page.getByRole("gridcell")).toHaveCount(25);
});

test("moves, undo and options survive a reload and reach another tab", async ({
  page,
  context,
}) => {
  await paste(page, REFERENCE);
  await clickCells(page, [0, 3]);
  await press(page, "Options");
  await page.getByRole("switch", { name: "Show the clock" }).uncheck();
  await page.reload();
  await expectCells(page, SHADED, [0, 3]);
  await expect(page.getByRole("timer")).toBeHidden();
  const other = await context.newPage();
  await other.goto(page.url());
  await press(other, "Undo");
  await expectCells(page, SHADED, [0]);
});

test("a link carries the marks, and loses no game", async ({ page }) => {
  await paste(page, REFERENCE);
  await cell(page, 0).click();
  await press(page, "Share");
  const field = page.getByLabel("Link", { exact: true });
  const bare = await field.inputValue();
  await page.getByRole("switch", { name: "With my marks" }).check();
  await expect(field).not.toHaveValue(bare);
  const link = await field.inputValue();
  await expectAccessible(page);
  await press(page, "Close");
  await cell(page, 3).click();

  await page.goto(
    stored("hitori-link-v1.txt")
      .trim()
      .replace(/^[^#]*/, ""),
  );
  await expect(page.getByRole("gridcell")).toHaveText(["1", "1", "35", "", "0", "1296"]);
  await page.goto(link.slice(0, -3));
  await expect(page.getByRole("alert")).toContainText("This link is damaged");
  await page.goto(link);
  await expectCells(page, SHADED, [0]);
  await press(page, "Open mine");
  await expectCells(page, SHADED, [0, 3]);

  await press(page, "New");
  await expectAccessible(page);
  await page.getByRole("button", { name: /^3×2/ }).click();
  await expectCells(page, "[data-mark=white]", [1, 3]);
});

test("stored saves open, and a damaged one harms no other", async ({ page }) => {
  const saves = JSON.parse(stored("hitori-saves-v1.json"));
  const [{ data }] = Object.values(saves);
  saves["tokensat:hitori/game/bad"] = { version: 1, data: { ...data, moves: ["#0", "#99"] } };
  await page.goto("#/about");
  await page.evaluate((all) => {
    for (const [key, save] of Object.entries(all)) localStorage.setItem(key, JSON.stringify(save));
  }, saves);
  await page.goto("#/hitori");
  await expect(page.getByText("(hitori/game/bad) is damaged")).toBeVisible();
  await expectCells(page, "[data-mark=white]", [2, 3, 5]);
  await expectCells(page, "[data-trial]", [3]);
  await expectCells(page, "[data-repeating]", [0, 1]);
  await expect(page.getByRole("timer")).toContainText("10:");
  await press(page, "Redo");
  await expect(region(page, "Solved")).toContainText("2 hints");
  expect(
    await page.evaluate(() =>
      Object.keys(localStorage).filter((key) => /^tokensat:(hitori|puzzle)\/game\//.test(key)),
    ),
  ).toHaveLength(1);
  await visit(page, "Editor");
  await expect(region(page, "Verdict")).toContainText("No solution");
});

test("pasting takes every notation, and says what it cannot take", async ({ page }) => {
  for (const notation of ["puzzlink", "singles", "pzprv3", "grid"]) {
    await paste(page, tokensat(["hitori", "convert", "-", "--to", notation], "123\n321"));
    await expect(page.getByRole("gridcell")).toHaveText([..."123321"]);
    await paste(page, "1");
  }
  await press(page, "New");
  await press(page, "Paste…");
  const [text, result] = [
    page.getByLabel("The puzzle, in any notation"),
    page.getByRole("dialog").getByRole("status"),
  ];
  await text.fill("1 ".repeat(101));
  await expect(result).toContainText("limited to puzzles of 100×100");
  await text.fill("5 7\n0 5");
  await expect(result).toContainText("Line 2, column 1");
  await page.getByLabel("0 means").selectOption("blank");
  await expect(result).toHaveText("A puzzle of 2×2.");
});
