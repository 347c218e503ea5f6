import { readFileSync } from "node:fs";
import { expect, expectAccessible, PHONE, test } from "./fixtures.js";
import {
  control,
  expectStep,
  menu,
  openExample,
  pigeons,
  routeOf,
  sentence,
  traceOf,
} from "./watch-support.js";

const RULE = readFileSync(new URL("../stored/rule-v1.json", import.meta.url), "utf8");

async function skipTo(page, stop) {
  await menu(page, "Stop at").selectOption({ label: stop });
  await control(page, "Skip to the next stop").click();
}

async function loadRule(page, text) {
  const chooser = page.waitForEvent("filechooser");
  await control(page, "Load a rule file").click();
  await (await chooser).setFiles({
    name: "rule.json",
    mimeType: "application/json",
    buffer: Buffer.from(text),
  });
}

test("the keyboard steps forward and back through the terminal's story, and it is spoken", async ({
  page,
}) => {
  const story = traceOf(pigeons(2), "cdcl");
  expect(story.length).toBeGreaterThan(10);
  await page.goto(routeOf(pigeons(2), "solver=cdcl"));
  await expectStep(page, 0);
  for (const text of story) {
    await page.keyboard.press("ArrowRight");
    await expect(sentence(page)).toHaveText(text);
  }
  await expect(control(page, "Step")).toBeDisabled();
  await page.keyboard.press("ArrowLeft");
  await expect(page.locator("#announcer")).toHaveText(`Step ${story.length - 1}. ${story.at(-2)}`);
  await page.keyboard.press("Home");
  await expectStep(page, 0);
  await expect(page.locator(".tk-box")).toHaveCount(9);
});

test("DPLL runs to the end and draws its whole tree", async ({ page }) => {
  await openExample(page, "Guess and follow");
  await menu(page, "Speed").selectOption("30");
  await control(page, "Run").click();
  await expect(sentence(page)).toContainText("the board is won");
  await expect(page.locator(".tk-box:not([data-state=safe])")).toHaveCount(0);
  await expect(page.locator(".watch-end.conflict")).toHaveCount(3);
  await expect(page.locator(".watch-end.won")).toHaveCount(1);
  await expectAccessible(page);
});

test("CDCL shows the cut, the resolutions, the new box and the backjump @site", async ({
  page,
}) => {
  await openExample(page, "Learning from a conflict");
  await skipTo(page, "Each new box");
  await expectStep(page, 13);
  const graph = page.getByRole("group", { name: "Implication graph" }).getByRole("img").first();
  await expect(graph).toHaveAccessibleName(
    /cross the cut from green square and purple square. The first UIP is purple/,
  );
  await expect(page.locator(".watch-resolutions li")).toHaveCount(3);
  await expect(page.locator(".tk-extra .tk-token")).toHaveText(["P", "G"]);
  await expectAccessible(page);
  await control(page, "Step").click();
  await expect(page.locator(".watch-levels small")).toHaveText([
    "level 1",
    "level 2, undone",
    "level 3, undone",
  ]);
  await expect(page.getByRole("group", { name: "Box 13, last token" })).toBeVisible();
  await page.getByLabel("Logic", { exact: true }).check();
  await expect(page.locator(".tk-extra .tk-term")).toHaveText(["¬purple", "¬green"]);
});

test("a guess in the rule's place changes the run, survives a reload and can be undone", async ({
  page,
}) => {
  await openExample(page, "Learning from a conflict");
  await page
    .getByRole("group", { name: "Box 8" })
    .getByRole("button", { name: "purple square" })
    .click();
  await expect(sentence(page)).toContainText("you chose to keep the squares of purple");
  await expect(page).toHaveURL(/guess=1\.5&step=1$/);
  await page.reload();
  await expect(sentence(page)).toContainText("you chose");
  await control(page, "Undo my guesses").click();
  await expectStep(page, 0);
  await page.getByRole("button", { name: /^Guess blue square/ }).click();
  await expect(sentence(page)).toContainText("you chose to keep the squares of blue");
  await expect(control(page, "Step")).toBeFocused();
});

test("a player takes over DPLL's position", async ({ page }) => {
  await openExample(page, "Guess and follow");
  await skipTo(page, "Each conflict");
  await expect(sentence(page)).toContainText("Conflict");
  await control(page, "Step").click();
  await expect(sentence(page)).toContainText("instead");
  const states = () =>
    page
      .locator(".tk-as-tokens .tk-box")
      .evaluateAll((boxes) => boxes.map((box) => box.dataset.state));
  const watched = await states();
  await control(page, "Take over").click();
  await expect(page.locator(".tokens-screen")).toBeVisible();
  await expect.poll(states).toEqual([...watched, "safe"]);
  await expect(page.locator("#toasts")).toContainText("holds what DPLL has refuted");
  await page.goBack();
  await expect(sentence(page)).toContainText("instead");
});

test("the local searches plot the cost that their boards show", async ({ page }) => {
  await openExample(page, "A walk downhill");
  for (const solver of ["WalkSAT", "Token search"]) {
    await menu(page, "Solver").selectOption({ label: solver });
    await skipTo(page, "Each draw");
    await expect(page.locator(".watch-story .badge")).toHaveText("By lot");
    const cost = await page.locator(".tk-box:not([data-state=safe])").count();
    await expect(page.getByRole("img", { name: `The cost is ${cost} after` })).toBeVisible();
    await expectAccessible(page);
    await skipTo(page, "The end");
    await expect(page.getByRole("img", { name: "The cost is 0 after" })).toBeVisible();
  }
});

test("two solvers race on a phone", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await openExample(page, "Why learning pays");
  await control(page, "Skip to the next stop").click();
  await expect(sentence(page)).toContainText([/^Second, in \d+ steps/, /^First, in 19 steps/]);
  await expect(sentence(page).last()).toBeInViewport();
  await expectAccessible(page);
  await page.getByRole("switch", { name: "Race" }).uncheck();
  await expect(sentence(page)).toHaveCount(1);
  await expectStep(page, 0);
  await expectAccessible(page);
});

test("a fitted rule comes from a file or from the address", async ({ page }) => {
  await page.goto(`#/watch?${new URLSearchParams({ rule: RULE })}`);
  await expect(page.getByText("Pick a board for DPLL (Careful player).")).toBeVisible();
  await page.getByRole("link", { name: "A walk downhill" }).click();
  await expectStep(page, 0);
  await control(page, "Step").click();
  await expect(sentence(page)).toContainText("best fitted score");

  await loadRule(page, RULE.replace("harmless", "harmful"));
  await expect(page.locator("#toasts")).toContainText("In rule.json, line 11");
  await loadRule(page, RULE.replace("Careful", "<b>Bold</b>"));
  await expect(menu(page, "Rule").locator(":checked")).toHaveText("<b>Bold</b> player");
});

test("your own board is read, or its mistake is placed", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await page.goto("#/watch");
  await page.getByRole("textbox").fill("(a | b) &\n(a | )");
  await control(page, "Watch it").click();
  await expect(page.getByRole("alert")).toContainText("Line 2, column 6");
  await expectAccessible(page);
  await page.getByRole("textbox").fill("(a | b) & !a");
  await control(page, "Watch it").click();
  await expectStep(page, 0);
  await skipTo(page, "b");
  await expect(sentence(page)).toContainText("keep the squares of b");
});

test("every solver ends on a board with no boxes or with an empty one", async ({ page }) => {
  for (const solver of ["dpll", "cdcl", "walksat", "tokens"]) {
    await page.goto(routeOf("p cnf 0 0", `solver=${solver}&step=9`));
    await expect(sentence(page)).toContainText("the board is won");
    await page.goto(routeOf("p cnf 1 2\n1 0 0", `solver=${solver}&step=9`));
    await expect(sentence(page)).toContainText(/cannot be won|Box 2 has no tokens/);
  }
});

test("a bad address says what is wrong", async ({ page }) => {
  for (const [route, cause] of [
    ["#/watch/1.abc.0", "link is damaged"],
    [routeOf("a", "solver=toString"), "unknown solver"],
    [routeOf("a", "rule=berkmin"), "no rule berkmin"],
    [routeOf("a", "seed=-1"), "seed must be a whole number"],
    [routeOf("a", "guess=1.2"), "names a colour that its board does not have"],
  ]) {
    await page.goto(route);
    await expect(page.getByRole("alert")).toContainText(cause);
  }
});

test("a released link still opens at its step", async ({ page }) => {
  const link = readFileSync(new URL("../stored/watch-link-v1.txt", import.meta.url), "utf8");
  await page.goto(link.slice(link.indexOf("#")).trim());
  await expectStep(page, 7);
  await expect(sentence(page)).toContainText("learn (¬red ∨ ¬purple) as box 8");
});

test("token search follows the one-token rule of a link, and refuses a classic one", async ({
  page,
}) => {
  const path = new URL("../stored/watch-one-token-link-v1.txt", import.meta.url);
  const link = readFileSync(path, "utf8").trim();
  const route = link.slice(link.indexOf("#"));
  await page.goto(route);
  await expectStep(page, 23);
  await expect(sentence(page)).toContainText("draws its x3 square (35% chance)");
  await expect(page.getByRole("main")).toContainText("Scores by Gentle player");
  const rules = menu(page, "Rule");
  await expect(rules.locator("option:checked")).toHaveText("Gentle player");
  await expect(rules).not.toContainText("MOMS");
  await menu(page, "Solver").selectOption("dpll");
  await expect(rules.locator("option:checked")).toHaveText("Jeroslow-Wang");
  await expect(rules).not.toContainText("Gentle player");

  await page.goto(route.replace(/rule=[^&]*/, "rule=moms"));
  await expect(page.getByRole("alert")).toContainText("is for the classic game");
  await page.goto(route.replace(/rule=[^&]*/, "rule=%7B"));
  await expect(page.getByRole("alert")).toContainText(
    "link’s rule, line 1, column 1: the rule is cut short",
  );
});
