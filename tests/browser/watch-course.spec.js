import { readFileSync } from "node:fs";
import { expect, expectAccessible, test } from "./fixtures.js";
import { control, expectStep, menu, pigeons, routeOf, sentence, traceOf } from "./watch-support.js";

test("a course's run matches the terminal's, stays in the link, and ends in the empty clause", async ({
  page,
}) => {
  const formula = pigeons(2);
  const flags = "--order p1h1 --phase false --watched --after-conflict flip --words logic";
  const told = traceOf(formula, "cdcl", flags.split(" "));
  await page.goto(routeOf(formula, "solver=cdcl"));
  await control(page, "Conventions").click();
  await page.getByLabel("Order of variables").fill("<b>");
  await control(page, "Apply").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("no variable <b>");
  await page.getByLabel("Order of variables").fill("p1h1");
  await menu(page, "A decision’s value").selectOption("false");
  await menu(page, "After learning").selectOption("flip");
  await page.getByLabel("Watched literals").check();
  await expectAccessible(page);
  await control(page, "Apply").click();
  await control(page, "Step").click();
  await page.getByLabel("Logic", { exact: true }).check();
  await expect(sentence(page)).toHaveText(told[0]);
  await expect(page).toHaveURL(/order=p1h1.*words=logic&step=1$/);
  await page.reload();
  for (const text of told.slice(0, -1)) {
    await expect(sentence(page)).toHaveText(text);
    await control(page, "Step").click();
  }
  await expect(page.locator(".watch-refutation li").last()).toContainText("⊥");
  await expect(page.locator(".watch-lane")).not.toContainText(/box|token|guess|colour/i);
  await expectAccessible(page);

  await control(page, "Figures").click();
  await expect(page.locator(".watch-preview svg")).toContainText("⊥");
  await menu(page, "Figure").selectOption("tree");
  await expect(page.locator(".watch-preview svg")).toContainText("¬p1h1");
  const saved = page.waitForEvent("download");
  await control(page, "LaTeX").click();
  expect(readFileSync(await (await saved).path(), "utf8")).toContain("\\begin{tikzpicture}");
});

test("watches move on the board, and back", async ({ page }) => {
  await page.goto(routeOf("(a | b | c) & (a | !c)", "decide=-a&watched=true&words=logic&step=2"));
  const watched = page.getByRole("group", { name: "Clause 1" }).locator("[data-watched]");
  await expect(watched).toHaveText(["b", "c"]);
  await control(page, "Step back").click();
  await expect(watched).toHaveText(["a", "b"]);
});

test("a stored link with conventions opens at its step", async ({ page }) => {
  const link = readFileSync(new URL("../stored/watch-course-link-v1.txt", import.meta.url), "utf8");
  await page.goto(link.slice(link.indexOf("#")).trim());
  await expectStep(page, 9);
  await expect(sentence(page)).toContainText("the decision red has failed, so undo 2 literals");
});
