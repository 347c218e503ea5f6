import { doubleTap, expect, expectAccessible, PHONE, test } from "./fixtures.js";

test("the frame is accessible on a phone, and credits the inventors", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await page.goto("#/about");
  await expect(page.getByRole("main")).toContainText(/Bailleux.*Roussel/);
  await expectAccessible(page);
});

test("the chosen theme survives a reload", async ({ page }) => {
  await page.goto("#/about");
  await page.getByRole("button", { name: "Switch to the dark theme" }).click();
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("a damaged save is set aside with a message", async ({ page }) => {
  await page.goto("#/about");
  await page.evaluate(() => localStorage.setItem("tokensat:theme", '{"version":1,"da'));
  await page.reload();
  await expect(page.getByText("is damaged and was set aside")).toBeVisible();
  expect(await page.evaluate(() => localStorage.getItem("tokensat:unreadable/theme"))).toBe(
    '{"version":1,"da',
  );
});

test("an unknown address says so, as text", async ({ page }) => {
  await page.goto("#/<img src=x>/%E0");
  await expect(page.getByRole("alert")).toHaveText("There is no page at this address.");
});

/** Buttons that log their clicks: one that stays, one that takes no double tap, one that is replaced. */
async function showButtons(page) {
  await page.goto("#/about");
  await page.getByRole("heading", { level: 1 }).evaluate(async (heading) => {
    const { button, select } = await import("./js/shell/controls.js");
    const { listenForShortcuts } = await import("./js/shell/shortcuts.js");
    window.log = [];
    const logging = (name, look) => button(name, () => log.push(name), look);
    const start = button("Start", () => start.replaceWith(logging("Give up")));
    const menu = select([["a", "a"]], "a", () => {});
    heading.after(logging("Step"), logging("Hint", { once: true }), start, menu);
    const actions = { run: () => log.push("run"), undo: () => log.push("undo") };
    listenForShortcuts(actions, new AbortController().signal);
  });
}

test.describe("with a touch screen too", () => {
  test.use({ hasTouch: true });

  for (const hand of ["mouse", "finger"]) {
    test(`a double tap by ${hand} repeats a control, and spares what has appeared`, async ({
      page,
    }) => {
      await showButtons(page);
      for (const name of ["Step", "Hint", "Start"]) {
        await doubleTap(page.getByRole("button", { name, exact: true }), hand);
      }
      expect(await page.evaluate(() => log)).toEqual(["Step", "Step", "Hint"]);
      await page.getByRole("button", { name: "Give up" }).click();
      expect(await page.evaluate(() => log.at(-1))).toBe("Give up");
    });
  }
});

test("a clicked control leaves the shortcuts alone, and a tabbed one keeps its keys", async ({
  page,
}) => {
  await showButtons(page);
  await page.getByRole("button", { name: "Step" }).click();
  for (const key of ["Space", "Tab", "Space", "u"]) await page.keyboard.press(key);
  await page.getByRole("combobox").click();
  for (const key of ["Enter", "z"]) await page.keyboard.press(key);
  expect(await page.evaluate(() => log)).toEqual(["Step", "run", "Hint", "undo", "undo"]);
});

test("an area that could not be loaded opens once its host is back", async ({ page }) => {
  await page.goto("#/about");
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  await page.route("**/*", (route) => route.abort());
  await page.getByRole("navigation").getByRole("link", { name: "Puzzles" }).click();
  await expect(page.getByRole("alert")).toContainText("The engine does not answer");
  await page.unroute("**/*");
  await expect(page.getByRole("link", { name: "Hitori" })).toBeVisible();
});
