import { readFileSync } from "node:fs";
import { expect, expectAccessible, PHONE, test, tokensat } from "./fixtures.js";
import { cellsWith, paste, press, REFERENCE, region, visit } from "./hitori-helpers.js";
import { stored, withSaves } from "./tokens-support.js";

const example = (name) => readFileSync(new URL(`../../examples/${name}`, import.meta.url), "utf8");

async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.getByText("Drop a CNF here").dispatchEvent("drop", { dataTransfer });
}

test("a CNF dropped on a puzzle gets the command's report, with its grid @site", async ({
  page,
}) => {
  await page.setViewportSize(PHONE);
  await paste(page, REFERENCE);
  await visit(page, "See it as SAT");
  const report = region(page, "Audit report");
  await drop(page, "weak.cnf", example("hitori1-weak.cnf"));
  await expect(report).toContainText("Too weak");
  await expect(report).toContainText("Rule 3: the white cells are not connected");
  expect(await cellsWith(report, "[data-error]")).not.toEqual([]);
  await expectAccessible(page);

  await page.getByText("Variables and rules").click();
  await page.getByLabel("Rules to leave out").fill("connectivity");
  await expect(report).toContainText("Pass");
  await page.getByLabel("Rules to leave out").fill("");
  await page.getByLabel("Or paste it").fill(tokensat(["hitori", "encode", "-"], REFERENCE));
  await expect(report).toContainText("exactly the puzzle's solutions");
  await page.getByRole("switch", { name: "A true variable means" }).check();
  await expect(report).toContainText("would pass with --true-means shaded");
});

test("the workbench audits a CNF against its text, and follows each edit", async ({ page }) => {
  await page.goto("#/logic");
  const editor = page.getByRole("textbox", { name: "A formula, rules or DIMACS" });
  const report = region(page, "Audit report");
  await editor.fill('rule "<b>one</b>": p | q');
  await page.getByRole("radio", { name: "Audit" }).check();
  await drop(page, "mine.cnf", "p cnf 2 1\n-1 0\n");
  await expect(report.getByRole("heading")).toHaveText([/^Too weak/, /^Too strong/]);
  await expect(report.getByRole("listitem")).toHaveText([
    "Rule 1: <b>one</b>",
    "Line 2: -1 0 (not p)",
  ]);
  await expect(editor).toHaveValue(/one/);
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Save the report")]);
  expect(readFileSync(await file.path(), "utf8")).toMatch(
    /^too weak: .*\n {2}p = false, q = false\n/,
  );
  await expectAccessible(page);

  await editor.fill("!p & (q | !q)");
  await expect(report).toContainText("Pass");
  await page.getByLabel("Or paste it").fill("p cnf 2 1\n1 ? 0");
  await expect(report).toContainText("Line 2, column 3 of the CNF");
});

test("the numbering comes first, and what was typed or linked outlasts a game", async ({
  page,
}) => {
  const link = stored("logic-link-v1.txt");
  const editor = page.getByRole("textbox", { name: "A formula, rules or DIMACS" });
  const cnf = page.getByLabel("Or paste it");
  await page.goto(link.slice(link.indexOf("#")).trim());
  await expect(editor).toHaveValue(/p → q/);
  await page.goto("#/about");
  await page.goto("#/logic");
  await expect(editor).toHaveValue(/p → q/);

  await page.goto("#/logic/example/syllogism");
  await page.getByRole("radio", { name: "Audit" }).check();
  await expect(region(page, "Numbering").getByRole("listitem")).toHaveText(["1 p", "2 q", "3 r"]);
  await cnf.fill("p cnf 3 1\n1 0");
  await press(page, "Play");
  await expect(editor).toBeHidden();
  await page.goBack();
  await expect(cnf).toHaveValue("p cnf 3 1\n1 0");
  await expect(region(page, "Audit report")).toContainText("Too strong");

  await paste(page, REFERENCE);
  await visit(page, "See it as SAT");
  await expect(cnf).toHaveValue("");
  await cnf.fill("1 2 0");
  await visit(page, "Play");
  await visit(page, "See it as SAT");
  await expect(cnf).toHaveValue("1 2 0");
  await cnf.scrollIntoViewIfNeeded();
  await expect(region(page, "Numbering").getByRole("listitem").last()).toHaveText(
    /^25 r5c5 shaded/,
  );
});

test("a stored CNF opens with its settings", async ({ page }) => {
  await withSaves(page, JSON.parse(stored("audit-saves-v1.json")));
  await page.goto("#/logic/audited?view=audit");
  await expect(region(page, "Numbering").getByRole("listitem")).toHaveText(["2 p", "3 q"]);
  await expect(region(page, "Audit report")).toContainText("Pass");
  await expect(page.getByText("mine.cnf")).toBeVisible();
});
