// Ways to play the token game in a test, as a player would.

import { readFileSync } from "node:fs";
import { expect, tokensat } from "./fixtures.js";

export const IMPOSSIBLE = "(a | b) & (a | !b) & (c | a) & (!a | b) & (!a | !b)";

/** The route of a link that the command line makes for a formula. */
export function routeOf(formula, ...flags) {
  const link = tokensat(["tokens", "convert", "-", "--to", "link", ...flags], formula).trim();
  return link.slice(link.indexOf("#"));
}

export const view = (page, name = "Tokens") => page.getByRole("group", { name, exact: true });
export const box = (page, number) =>
  view(page)
    .locator(".tk-box")
    .nth(number - 1);
export const coach = (page) => page.getByRole("region", { name: "Game status" });
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const token = (within, name) => within.getByRole("button", { name }).first();

/** Presses a button of the More menu. */
export async function fromMenu(page, name) {
  await press(page, "More");
  await page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
}

/** Keeps these tokens in turn, under the classic rules. */
export async function keep(page, ...names) {
  for (const name of names) {
    await token(view(page), name).click();
    await expect(token(view(page), `${name}, kept`)).toBeVisible();
  }
}

export function expectBoxes(page, states) {
  const read = () =>
    view(page)
      .locator(".tk-box")
      .evaluateAll((all) => all.map((box) => box.dataset.state).join(" "));
  return expect.poll(read).toBe(states);
}

/** The games in the device's log. */
export function logs(page) {
  return page.evaluate(() =>
    Object.keys(localStorage)
      .filter((key) => key.startsWith("tokensat:tokens/log/"))
      .sort()
      .map((key) => JSON.parse(localStorage[key]).data),
  );
}

/** Each game of the log as one line: its events, and how it ended. */
export async function logLines(page) {
  const words = ({ events, outcome }) => [...events.map(({ type, move }) => move ?? type), outcome];
  return (await logs(page)).map((game) => words(game).join(" "));
}

/** The text of a file in tests/stored. */
export const stored = (name) => readFileSync(new URL(`../stored/${name}`, import.meta.url), "utf8");

/** Puts saves, by their keys, into the browser, before the page has read any. */
export async function withSaves(page, saves) {
  await page.goto("icon.svg");
  await page.evaluate((all) => {
    for (const [key, value] of Object.entries(all)) localStorage[key] = JSON.stringify(value);
  }, saves);
}

/** Another tab. A frozen one hears nothing of what the others store. */
export async function otherTab(page, address, { frozen = false } = {}) {
  const tab = await page.context().newPage();
  if (frozen) {
    await tab.addInitScript(() => {
      for (const type of ["storage", "focus"]) {
        addEventListener(type, (event) => event.stopImmediatePropagation());
      }
    });
  }
  await tab.goto(address);
  return tab;
}

/** The name and the text of the file that a button saves. */
export async function saved(page, label) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, label)]);
  return [file.suggestedFilename(), readFileSync(await file.path(), "utf8")];
}

/** Reloads before the engine has answered anything that the button asks of it. */
export async function pressAndReload(page, name) {
  await page.route("**/api/v1", () => {});
  await press(page, name);
  const url = page.url();
  await page.goto("about:blank");
  await page.unroute("**/api/v1");
  await page.goto(url);
}
