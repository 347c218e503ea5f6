// Practice: each step is checked, and the file of answers is marked by the command line.

import { readFileSync, writeFileSync } from "node:fs";
import { doubleTap, expect, expectAccessible, PHONE, test, tokensat } from "./fixtures.js";
import { otherTab, saved, stored, view, withSaves } from "./tokens-support.js";

test.use({ reducedMotion: "reduce", viewport: PHONE, hasTouch: true });

const dock = (page) => page.getByRole("region", { name: "Your step" });
const says = (page, words) => expect(dock(page)).toContainText(words);
/** A term that can be tapped may have a button's name. */
const press = (page, name) =>
  page.getByRole("button", { name, exact: true }).and(page.locator(":not(.pr-term)")).click();
const rowsOf = (page) => page.getByRole("table", { name: "The run" }).locator("tbody tr");
const routeOf = (link) => link.slice(link.indexOf("#")).trim();
const linkTo = (...args) => tokensat(["exercise", "new", ...args, "--to", "link"]).trim();
const literal = (within, name) => within.getByRole("button", { name: new RegExp(`^${name}\\b`) });
const clause = (page, number) => view(page, "Clauses").locator(`[data-number="${number}"]`);
const pick = (page, number) => clause(page, number).click({ position: { x: 8, y: 20 } });

/** Presses a button, and waits for the verdict. */
async function answer(page, label, words) {
  await press(page, label);
  await says(page, words);
}

async function step(page, number, name, label, words = "Right.") {
  await literal(clause(page, number), name).click();
  await press(page, label);
  await expect(dock(page).getByRole("status")).toContainText(words);
  if (words === "Right.") await expect(page.getByRole("button", { name: label })).toBeHidden();
}

async function build(page, names, words) {
  const palette = view(page, "Literals to choose from");
  for (const name of names) await literal(palette, name).first().click();
  await answer(page, "Resolve", words);
}

async function type(page, text, words) {
  await page.getByRole("textbox", { name: "Your step" }).fill(text);
  await page.keyboard.press("Enter");
  await says(page, words);
}

test("CDCL is done by taps, and the saved answers get the same credit", async ({ page }, info) => {
  const link = linkTo("cdcl", "-e", "{-a, c} {-b, -c, d} {-b, -c, -d}");
  await page.goto(routeOf(link));
  await step(page, 1, "not a", "Decide a");
  await step(page, 2, "not b", "Decide b", "Clause 1 is unit");
  await step(page, 1, "c", "Propagate c");
  await step(page, 2, "not b", "Decide b");
  // The key takes the other unit.
  await step(page, 3, "not d", "Propagate ¬d");
  await pick(page, 2);
  await answer(page, "Conflict in 2", "decisions to blame");
  await page.reload();
  await press(page, "b, by decision");
  await answer(page, "Blame b", "not all");
  await press(page, "a, by decision");
  await answer(page, "Blame b, a", "rests on a and b");
  await answer(page, "Learn it", "2 literals of the latest level");
  await pick(page, 3);
  await build(page, ["not b"], "¬c is missing");
  await expectAccessible(page);
  await build(page, ["not c"], "to get");
  await answer(page, "Learn it", "which level");
  await answer(page, "Level 0", "too far");
  await answer(page, "Level 1", "to level 1");
  await step(page, 4, "not b", "Propagate ¬b");
  await answer(page, "Satisfiable", "Done, with 64% credit");
  await expect(rowsOf(page)).toHaveText([
    "a* c1 b* ¬d3 24: ¬b ∨ ¬cjump to level 1",
    "a* c1 ¬b4 Satisfiable",
  ]);

  await press(page, "Save answers");
  await page.getByLabel("Your name").fill("Ada King");
  const [name, text] = await saved(page, "Save the file");
  writeFileSync(info.outputPath(name), text);
  let marks;
  try {
    tokensat(["exercise", "mark", link, info.outputPath(name), "--json"]);
  } catch (failed) {
    marks = JSON.parse(failed.stdout);
  }
  const exercises = [{ line: 2, mistake: "missed-unit" }];
  expect(marks).toMatchObject({ student: "Ada King", total: 64, exercises });
});

test("watches are moved, and a decision is flipped", async ({ page }) => {
  await page.goto(routeOf(linkTo("watched", "-e", "{-a, b, c} {-a, -b} {-a, -c}")));
  await step(page, 1, "not a", "Decide a");
  await step(page, 2, "not b", "Propagate ¬b", "that watch moves first");
  await step(page, 1, "c", "Watch c");
  await expect(clause(page, 1).locator("[data-watched]")).toHaveText(["b", "c"]);
  await step(page, 2, "not b", "Propagate ¬b");
  await step(page, 1, "c", "Propagate c");
  await step(page, 3, "not c", "Conflict in 3");
  await answer(page, "Unsatisfiable", "there is a decision to take back");
  await answer(page, "Flip a", "set ¬a");
  await answer(page, "Satisfiable", "Done");
});

test("a teacher makes a sheet, and a student types and resolves through it @site", async ({
  page,
}) => {
  await page.goto("#/practice/make");
  const add = async (kind, formula) => {
    await page.getByLabel("Kind").selectOption(kind);
    await page.getByLabel("Formula", { exact: true }).fill(formula);
    await press(page, "Add to the sheet");
  };
  await add("resolution", "p | q");
  await expect(page.getByRole("alert").filter({ hasText: "is satisfiable" })).toBeVisible();
  await add("cnf", "p -> (q & r)");
  await expect(page.getByText("1. CNF conversion")).toBeVisible();
  await add("resolution", "{p, q} {-p} {-q}");
  await expect(page.getByText("2. Resolution")).toBeVisible();
  await page.getByLabel("Title").fill("<b>Week 1</b>");
  await page.reload();
  expect((await saved(page, "Key, LaTeX"))[1]).toContain("distribution");
  await expectAccessible(page);

  await press(page, "Practise it");
  await expect(page.getByRole("heading", { name: "<b>Week 1</b>" })).toBeVisible();
  await type(page, "!p | (q &", "Wrong.");
  await type(page, "!p | (q & r)", "distribute");
  await type(page, "(!p | q) & (!p | r)", "Done, with no mistake");
  await press(page, "Next exercise");
  for (const number of [2, 3]) await pick(page, number);
  await build(page, [], "Wrong.");
  for (const number of [3, 1]) await pick(page, number);
  await build(page, ["q"], "4. {q}");
  for (const number of [3, 4]) await pick(page, number);
  await build(page, [], "Done, with 50% credit");
  await page.goBack();
  await says(page, "Done, with no mistake");
  await page.goto("#/practice");
  await expect(page.getByText("2 of 2 exercises done")).toBeVisible();
});

test("a generated exercise can be shown to its end, once for a double tap", async ({ page }) => {
  await page.goto("#/practice");
  await page.getByRole("button", { name: /^CDCL/ }).click();
  const [show, log] = [
    page.getByRole("button", { name: "Show the step" }),
    page.locator(".pr-log li"),
  ];
  await expect(async () => {
    await show.press("Enter");
    await expect(dock(page)).toContainText("Done, with 0% credit", { timeout: 1 });
  }).toPass({ intervals: [50] });
  await press(page, "Start again");
  await page.getByRole("dialog").getByRole("button", { name: "Start again" }).click();
  await expect(log).toHaveCount(0);
  await show.evaluate((it) => it.scrollIntoView({ block: "center" }));
  await doubleTap(show, "mouse", () => expect(log).toHaveCount(1));
  await page.reload();
  await expect(log).toHaveCount(1);
});

test("stored work opens, another tab follows, and a cut link says so", async ({ page }) => {
  const route = routeOf(stored("practice-link-v1.txt"));
  await withSaves(page, JSON.parse(stored("practice-saves-v1.json")));
  await withSaves(page, JSON.parse(stored("practice-preferences-v1.json")));
  await page.goto("#/practice");
  await expect(page.getByLabel("False first")).toBeChecked();
  await page.goto("#/practice/make");
  await expect(page.getByText("1. DPLL")).toBeVisible();
  await page.goto(route);
  await says(page, "Clause 1 is unit");
  await expect(page.getByRole("link", { name: "2. Resolution 100%" })).toBeVisible();
  const other = await otherTab(page, page.url());
  await step(other, 1, "c", "Propagate c");
  await expect(page.getByRole("button", { name: "c, by clause 1" })).toBeVisible();
  await page.goto(route.slice(0, -12));
  await expect(page.getByRole("alert").filter({ hasText: "cut short" })).toBeVisible();
});

test("a saved step that cannot be read is made again, and the later ones follow", async ({
  page,
}) => {
  const saves = JSON.parse(stored("practice-saves-v1.json"));
  const [work] = Object.values(saves);
  work.data.answers[0].steps = ["decide a", "propagate c obviously", "decide b"];
  await withSaves(page, saves);
  await page.goto(routeOf(stored("practice-link-v1.txt")));
  await says(page, "Your saved step propagate c obviously cannot be read");
  await expect(page.locator(".pr-log li")).toHaveCount(3);
  await step(page, 1, "c", "Propagate c");
  await page.reload();
  await expect(page.getByRole("button", { name: "b, by decision" })).toBeVisible();
  await expect(page.locator(".pr-log li")).toHaveCount(3);
  await expect(page.locator(".pr-wrong")).toHaveCount(0);
});

test("one's own formula starts in four taps, and no step with one answer is asked", async ({
  page,
}) => {
  await page.setViewportSize({ width: 375, height: 553 });
  await page.goto("#/about");
  await page.getByRole("navigation").getByRole("link", { name: "Practice" }).tap();
  await page.getByRole("textbox").tap();
  await page.keyboard.type("{a, b} {a, -b} {-a, c} {-a, -c}");
  for (const control of [
    page.getByLabel("False first"),
    page.getByRole("button", { name: /^CDCL/ }),
  ]) {
    await expect(control).toBeInViewport({ ratio: 1 });
    await control.tap();
  }
  await expect(page.locator("summary").first()).toHaveText(
    "CDCL: false first, alphabetical, first UIP",
  );
  const place = await clause(page, 4).boundingBox();
  await step(page, 1, "a", "Decide a", "try a = false first");
  await press(page, "Put down");
  await says(page, "or end here");
  await step(page, 1, "a", "Decide ¬a");
  await step(page, 1, "b", "Propagate b");
  await step(page, 2, "a", "Conflict in 2");
  await says(page, "The conflict rests on ¬a.");
  await pick(page, 1);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "Learn it" })).toBeVisible();
  await pick(page, 1);
  await build(page, ["a"], "to get (a)");
  await doubleTap(page.getByRole("button", { name: "Learn it" }), "mouse", () =>
    says(page, "to level 0"),
  );
  await step(page, 5, "a", "Propagate a");
  await step(page, 3, "c", "Propagate c");
  expect(await clause(page, 4).boundingBox()).toEqual(place);
  await step(page, 4, "not c", "Conflict in 4");
  // Of its 11 steps, the three that were taken count as right, as they do when tapped.
  await says(page, "Done, with 91% credit");
  await expect(rowsOf(page)).toHaveText([
    "¬a* b1 25: ajump to level 0",
    "a5 c3 4–",
    "Unsatisfiable",
  ]);
  await expectAccessible(page);
  await page.goBack();
  await page.reload();
  await expect(page.getByRole("textbox")).toHaveValue(/^\{a, b\}/);
  await expect(page.getByLabel("False first")).toBeChecked();
});

test("a player of the course goes on with tokens, and a term leads to its level @site", async ({
  page,
}) => {
  await withSaves(page, { "tokensat:tokens/solved": { version: 1, data: ["merge"] } });
  await page.goto(routeOf(linkTo("dpll", "-e", "{-a, s} {-a, -s}")));
  await literal(view(page), "a round").first().click();
  await answer(page, "Choose a square", "keep the squares of a");
  await literal(view(page), "s square").click();
  await expectAccessible(page);
  await dock(page).getByRole("button", { name: "forced move" }).click();
  await expect(page.getByRole("dialog", { name: "Unit propagation" }).getByRole("link")).toHaveText(
    /^Level \d+: Dominoes/,
  );
  await press(page, "Close");
  await answer(page, "Forced s square", "Only one token");
  await page.getByRole("radio", { name: "Logic" }).click();
  await says(page, "Propagate s: clause 1");
  await page.reload();
  await step(page, 2, "not s", "Conflict in 2");

  const lost = await page.evaluate(async () => {
    const from = (path) => import(new URL(`js/${path}.js`, location.href));
    const [{ TERMS }, { ask }] = await Promise.all(["practice/terms", "shell/engine"].map(from));
    const ids = (await ask("tokens.course", {})).flatMap(({ levels }) =>
      levels.map(({ id }) => id),
    );
    return TERMS.filter(({ level }) => level && !ids.includes(level));
  });
  expect(lost).toEqual([]);
});

test("one formula goes round the four areas, and Watch has it on Back", async ({ page }) => {
  const formula = "(a | b) & (!a | c) & (!c | !b)";
  const open = async (name) => {
    await press(page, "Open in…");
    await page.getByRole("dialog").getByRole("button", { name }).click();
  };
  await page.goto("#/watch?phase=false");
  await page.getByRole("textbox").fill(formula);
  await press(page, "Watch it");
  await expect(page.getByRole("heading", { name: "Your board" })).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("textbox")).toHaveValue(formula);
  await page.goForward();
  await open("Practice");
  await expect(page.getByLabel("False first")).toBeChecked();
  await page.getByRole("button", { name: /^CDCL/ }).click();
  await open("Watch");
  await expect(page).toHaveURL(/watch\/.*solver=cdcl&phase=false&words=logic$/);
  await open("Tokens");
  await press(page, "More");
  await press(page, "Open its formula in Logic");
  await expect(page.getByRole("textbox").first()).toHaveValue(`${formula}\n`);
  await page.getByRole("textbox").first().fill("p -> q");
  await press(page, "Practise");
  await page.getByRole("button", { name: /^Truth table/ }).click();
  await expect(page.getByText("p → q")).toBeVisible();
});

test("finished exercises go with a student's new link, and to nobody else's", async ({
  page,
}, info) => {
  const [folder, roster] = [info.outputPath("week"), info.outputPath("names.txt")];
  writeFileSync(roster, "Ada King\nAlan Turing\n");
  const links = (...args) => {
    tokensat(["exercise", "new", "propagation", "-o", folder, ...args]);
    return readFileSync(`${folder}/links.csv`, "utf8").match(/#\/practice[^\s",]+/g);
  };
  const [old] = links("-e", "{a} {-a, b} {c, d}", "--names", roster);
  await page.goto(old);
  for (let shown = 1; shown <= 3; shown++) {
    await page.getByRole("button", { name: "Show the step" }).press("Enter");
    await expect(page.locator(".pr-log li")).toHaveCount(shown);
  }
  await says(page, "Done");
  const [ada, alan] = links("-e", "{p} {-p, q}", "--add", "--title", "Week 2");
  const first = page.getByRole("link", { name: /^1\. Unit/ });
  await page.goto(alan);
  await expect(first).toHaveText("1. Unit propagation");
  await page.goto(ada);
  await expect(first).toContainText("0%");
  const { steps } = JSON.parse((await saved(page, "Save answers"))[1]);
  expect(steps).toEqual([["show", "show", "show"], []]);
  await first.click();
  await says(page, "Done");
  await press(page, "Start again");
  await page.getByRole("dialog").getByRole("button", { name: "Start again" }).click();
  await says(page, "Apply unit propagation");
  await page.reload();
  await expect(first).toHaveText("1. Unit propagation");
});

test("under Tokens, every convention is told in the words of the game", async ({ page }) => {
  const rules = page.locator(".pr-conventions ul");
  for (const [options, words] of [
    ["cdcl --phase false", "Choose the colours in alphabetical order, rounds first."],
    ["cdcl --rule vsids --learn decisions --after-conflict restart", "or else squares"],
    ["dpll --decide b --rule jw --units clause --pure", "of one shape, in alphabetical order."],
    ["dpll --rule moms --phase true --units variable --pure-first", "Try squares first"],
    ["dpll --rule dlis", "makes as many boxes safe as it can"],
    ["dpll --rule any", "any colour not yet played, in either shape"],
    ["watched", "its first two tokens"],
    ["propagation", "Stop as soon as a box is empty."],
  ]) {
    await page.goto(routeOf(linkTo(...options.split(" "), "-e", "{a} {-a, b, c} {-b, c, d}")));
    await page.getByRole("radio", { name: "Tokens" }).check();
    await expect(rules).toContainText(words);
    await expect(rules).not.toContainText(/clause|literal|variable|unit|deci|true|false|satisf/i);
  }
});

test("a long exercise opens with its title in sight, and a long formula is shown whole", async ({
  page,
}) => {
  await page.setViewportSize({ width: 375, height: 553 });
  await page.goto("#/practice");
  const area = page.getByRole("textbox");
  await area.fill([..."bcdefghij"].map((it) => `{a, -${it}, x, y}`).join(" "));
  expect(await area.evaluate((it) => it.scrollHeight - it.clientHeight)).toBe(0);
  await page.getByRole("button", { name: /^Watched/ }).tap();
  await expect(clause(page, 1)).toBeInViewport();
  await expect(page.locator(".pr-header")).toBeInViewport({ ratio: 1 });
});
