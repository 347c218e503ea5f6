import { readFileSync } from "node:fs";
import { expect, expectAccessible, test } from "./fixtures.js";
import { press, view } from "./tokens-support.js";

const editor = (page) => page.getByRole("textbox", { name: "A formula, rules or DIMACS" });
const verdict = (page) => page.getByRole("region", { name: "Verdict" });
const lit = (page) => page.locator(".wb-marks mark");
const look = (page, name) => page.getByRole("radio", { name, exact: true }).check();

test("a formula is read, converted, tabled and solved as it is typed @site", async ({ page }) => {
  await page.goto("#/tokens/own");
  await editor(page).fill("# é 🙂\n(a & b) | (c & d)\nd");
  await page.getByRole("button", { name: "implies" }).click();
  await expect(page.getByRole("status")).toContainText("Line 3");
  await expect(page.locator(".wb-results")).toHaveAttribute("inert");
  await page.keyboard.type("a | b & c");
  const statements = page.getByRole("list", { name: "Statements" }).getByRole("listitem");
  await expect(statements).toHaveText(["(a ∧ b) ∨ (c ∧ d)", "d → (a ∨ (b ∧ c))"]);
  await expect(page.getByRole("status")).toContainText("Line 3");
  await expect(verdict(page)).toContainText("Exactly 6 models");

  await view(page, "Preview").locator(".tk-box").first().hover();
  await expect(lit(page)).toHaveText("(a & b) | (c & d)");
  await look(page, "CNF");
  await page.mouse.move(0, 0);
  await expect(page.locator(".wb-clause").first()).toHaveText("a ∨ c");
  await page.getByLabel("CNF by").focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("End");
  await expect(lit(page)).toHaveText("d → a | b & c");
  await expectAccessible(page);

  await page.getByLabel("CNF by").selectOption("tseitin");
  await expect(page.locator(".wb-size")).toContainText("helpers");
  await expect(verdict(page).getByRole("listitem")).toHaveText([/^a /, /^b /, /^c /, /^d /]);
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "DIMACS")]);
  expect(readFileSync(await file.path(), "utf8")).toMatch(/^p cnf [5-9] /m);
  await look(page, "Steps");
  await expect(page.locator(".wb-steps")).toContainText("t1");
  await look(page, "Truth table");
  await expect(page.locator(".wb-table tbody tr")).toHaveCount(16);
  await expect(page.locator(".wb-table tbody tr.wb-true")).toHaveCount(6);
  await expectAccessible(page);

  await press(page, "Watch");
  await expect(page.locator(".watch-board .tk-box").first()).toBeVisible();
  await page.goBack();
  await expect(page.getByLabel("CNF by")).toHaveValue("tseitin");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 320, height: 568 }, hasTouch: true });

  test("an example is drawn, and rules that clash are named", async ({ page }) => {
    await page.goto("#/logic");
    await press(page, "Examples and files");
    await page.getByRole("link", { name: /queens/i }).click();
    await expect(verdict(page)).toContainText("Exactly 92 models");
    const queens = verdict(page).getByRole("img", { name: "true" });
    const board = await verdict(page).getByRole("table").innerHTML();
    await press(page, "Next model");
    await expect(queens).toHaveCount(8);
    expect(await verdict(page).getByRole("table").innerHTML()).not.toBe(board);

    const rules = await editor(page).inputValue();
    const resize = (n) => editor(page).fill(rules.replace(/param n = \d+/, `param n = ${n}`));
    // The same parts with few clauses, since axe takes minutes over those of eight queens.
    await resize(4);
    await expect(verdict(page)).toContainText("Exactly 2 models");
    await expectAccessible(page);

    await resize(3);
    await expect(verdict(page)).toContainText("Unsatisfiable");
    await verdict(page).getByRole("listitem").filter({ hasText: "row 2" }).first().tap();
    await expect(page.locator(".wb-peek")).toContainText("exactly 1");
    await expect(page.locator(".wb-peek")).toBeInViewport();
    await expectAccessible(page);
  });
});

test("a link holds the text, and opening one loses no draft", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("#/logic");
  await editor(page).fill('"<b>p</b>" | !"<b>p</b>"');
  await expect(verdict(page)).toContainText("Valid");
  await press(page, "Share");
  await expect(page.getByText("Link copied")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await editor(page).fill("mine");
  const mine = page.url();

  await page.goto(link);
  await expect(page.getByRole("list", { name: "Statements" })).toContainText("<b>p</b>");
  await editor(page).fill("theirs");
  await page.reload();
  await expect(editor(page)).toHaveValue("theirs");
  await page.goto(mine);
  await expect(editor(page)).toHaveValue("mine");

  const stored = readFileSync(new URL("../stored/logic-link-v1.txt", import.meta.url), "utf8");
  await page.goto(stored.slice(stored.indexOf("#")).trim());
  await expect(editor(page)).toHaveValue(/p → q/);
  await expect(page.getByRole("radio", { name: "One-token" })).toBeChecked();
  await page.goto(link.slice(0, -3));
  await expect(page.getByRole("alert")).toContainText("link is damaged");
});

test("rules with a grid are solved on a puzzle, which can be played", async ({ page }) => {
  await page.goto("#/logic/example/sudoku");
  const puzzle = page.getByLabel("A puzzle for these rules");
  await expect(verdict(page).getByRole("row").nth(1)).toHaveText("11243");
  const clues = await puzzle.inputValue();
  await puzzle.fill("");
  await expect(page.getByText("type or paste one")).toBeVisible();
  await puzzle.fill(clues);
  await press(page, "Play the puzzle");
  await expect(page.getByRole("gridcell")).toHaveCount(16);
  await page.goBack();
  await press(page, "Make one");
  await expect(page.getByRole("gridcell")).toHaveCount(36);
});

test("a sequent is answered, and a text with two meanings is refused", async ({ page }) => {
  await page.goto("#/logic");
  await editor(page).fill("r, p -> q, p |- q");
  await expect(verdict(page).getByRole("heading")).toHaveText("Entailed");
  await expect(verdict(page).getByRole("listitem")).toHaveText(["p -> q", "p"]);
  await editor(page).fill("p -> q, q |- p");
  await expect(verdict(page)).toContainText("Exactly 1 counter-model");
  await expect(verdict(page).getByRole("listitem")).toHaveText(["p = false", "q = true"]);
  await expectAccessible(page);
  await editor(page).fill("rain | T");
  await expect(page.getByRole("status")).toContainText("vars: T");
});

test("a draft from before sequents keeps its meaning", async ({ page }) => {
  await page.addInitScript(() => {
    const data = { text: "rain | T", rules: "classic" };
    localStorage.setItem("tokensat:tokens/draft/old", JSON.stringify({ version: 2, data }));
  });
  await page.goto("#/logic/old");
  await expect(editor(page)).toHaveValue('rain | "T"');
  await expect(verdict(page)).toContainText("Exactly 3 models");
});
