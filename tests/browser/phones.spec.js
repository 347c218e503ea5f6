import { readFileSync } from "node:fs";
import { expect, test } from "./fixtures.js";
import { pigeons, routeOf } from "./watch-support.js";

const study = readFileSync(new URL("../stored/study-link-v1.txt", import.meta.url), "utf8");
const sheet = readFileSync(new URL("../stored/practice-link-v1.txt", import.meta.url), "utf8");
const questions = readFileSync(
  new URL("../stored/practice-link-questions-v1.txt", import.meta.url),
  "utf8",
);

/** Each route, with the buttons that open its dialogs. */
const screens = () => [
  ["#/about"],
  ["#/about/data"],
  ["#/tokens/levels"],
  ["#/tokens/level/map"],
  ["#/tokens/level/jump"],
  ["#/tokens/level/timetable"],
  ["#/tokens/endless"],
  ["#/tokens/daily/2025-12-22", "3 of 3 stars A slip or hint costs a star", "More"],
  ["#/logic/example/sudoku", "Examples and files", "What can I write?"],
  [routeOf(pigeons(3)).replace("watch", "tokens/play"), "More"],
  ["#/hitori", "New", "Share", "Options"],
  ["#/hitori/explain"],
  ["#/hitori/sat"],
  ["#/hitori/tokens"],
  ["#/hitori/edit"],
  ["#/puzzles"],
  ["#/puzzles/sudoku", "New"],
  ["#/puzzles/skyscrapers/edit", "Paste…"],
  ["#/watch"],
  [routeOf(pigeons(3), "solver=dpll&step=20")],
  [routeOf(pigeons(3), "solver=cdcl&step=12")],
  [routeOf(pigeons(3), "solver=walksat&rival=tokens&step=12")],
  ["#/practice"],
  ["#/practice/make", "Conventions"],
  [sheet.slice(sheet.indexOf("#")).trim(), "Save answers"],
  ...[1, 3, 6].map((at) => [`${questions.slice(questions.indexOf("#")).trim()}?exercise=${at}`]),
  ["#/lab", "Make a study link"],
  [study.slice(study.indexOf("#")).trim()],
];

/** Runs in the page: what makes it scroll sideways, and the controls that are cut off. */
function misfits() {
  const scrolls = (element) => element.scrollWidth > element.clientWidth;
  const isInScroller = ({ parentElement: outer }) =>
    outer && (/auto|scroll/.test(getComputedStyle(outer).overflowX) || isInScroller(outer));
  const isCutOff = (element) => {
    const { left, right, width } = element.getBoundingClientRect();
    return width > 1 && (left < 0 || right > innerWidth) && !isInScroller(element);
  };
  return [
    ...[...document.querySelectorAll("html, dialog, .site-nav")].filter(scrolls),
    ...[...document.querySelectorAll("a, button, input, select, textarea")].filter(isCutOff),
  ].map((element) => element.outerHTML.slice(0, 100));
}

test("every screen and its dialogs fit 320 pixels", async ({ page }) => {
  test.slow();
  await page.setViewportSize({ width: 320, height: 568 });
  await page.emulateMedia({ reducedMotion: "reduce" });
  const look = async (name) => expect.soft(await page.evaluate(misfits), name).toEqual([]);
  for (const [route, ...dialogs] of screens()) {
    await page.goto("about:blank");
    await page.goto(route, { waitUntil: "networkidle" });
    await expect(page.locator("main :is(h1, [role=grid])").first()).toBeAttached();
    await expect(page.getByText("This cannot be opened")).toBeHidden();
    await look(route);
    for (const name of dialogs) {
      await page.getByRole("button", { name, exact: true }).click();
      await expect(page.getByRole("dialog")).toBeVisible();
      await look(`${route}: ${name}`);
      await page.keyboard.press("Escape");
    }
  }
});

test("only a browser that cannot read the style sheets is told that it is too old", async ({
  page,
}) => {
  await page.goto("#/about");
  const notice = page.getByText("This browser is too old");
  await expect(notice).toBeHidden();
  // Such a browser drops every nested rule.
  await page.evaluate(() => {
    const dropNested = (rule) => {
      for (const inner of rule.cssRules ?? []) dropNested(inner);
      while (rule instanceof CSSStyleRule && rule.cssRules.length) rule.deleteRule(0);
    };
    for (const sheet of document.styleSheets) dropNested(sheet);
  });
  await expect(notice).toBeInViewport();
});
