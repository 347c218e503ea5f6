import { expect, expectAccessible, PHONE, test } from "./fixtures.js";
import {
  cell,
  cellsWith,
  expectCells,
  grid,
  press,
  REFERENCE,
  REFERENCE_SHADED,
  region,
} from "./hitori-helpers.js";

async function resize(page, width, height) {
  for (const [name, side] of Object.entries({ Width: width, Height: height })) {
    await page.getByLabel(name).fill(String(side));
    await page.getByLabel(name).blur();
  }
}

test("the editor judges while the setter types, and exports to puzz.link", async ({ page }) => {
  const digits = REFERENCE.replaceAll("\n", "");
  await page.goto("#/hitori/edit");
  await cell(page, 0).click();
  await page.keyboard.type(digits.slice(0, 12));
  await expect(region(page, "Verdict")).toContainText("Several solutions");
  await expect(cell(page, 24)).toHaveAccessibleName(/in doubt/);
  await page.keyboard.type(digits.slice(12));
  await expect(region(page, "Verdict")).toContainText(/Exactly one solution.*Easy/);
  await expectCells(page, "[data-mark=shaded]", REFERENCE_SHADED);

  await cell(page, 6).click();
  await page.keyboard.type("1");
  await expect(region(page, "Verdict")).toContainText("No solution");
  // Every conflict takes in the one cell that was changed.
  await expect(cell(page, 6)).toHaveAccessibleName(/at fault/);
  await press(page, "Undo");
  await page.reload();
  await press(page, "Export");
  const url = `https://puzz.link/p?hitori/5/5/${digits}`;
  await expect(page.getByRole("link", { name: "Open in puzz.link" })).toHaveAttribute("href", url);
  await press(page, "Close");
  await press(page, "Play it");
  await expect(page.getByRole("heading", { name: "5×5 Easy" })).toBeVisible();
});

test("the keypad sets a puzzle on a phone, and two solutions are shown", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await page.goto("#/hitori/edit");
  await resize(page, 3, 1);
  for (const key of ["1", "Blank", "1"]) await press(page, key);
  await expect(page.locator("[aria-busy=false]")).toContainText("2 cells are in doubt");
  await expectCells(page, "[data-light=doubt]", [0, 2]);
  const shown = [];
  for (const name of ["One", "Another"]) {
    await page.getByRole("radio", { name, exact: true }).check();
    shown.push(await cellsWith(grid(page), "[data-mark=shaded]"));
  }
  expect(shown[0]).not.toEqual(shown[1]);
  await expectAccessible(page);
});

test("numbers of two digits can be typed, and resizing can be undone", async ({ page }) => {
  await page.goto("#/hitori/edit");
  await resize(page, 12, 1);
  await cell(page, 0).click();
  await page.keyboard.type("12 1 3 4.109");
  await page.keyboard.press("Backspace");
  const numbers = ["12", "1", "3", "4", "", "10", "", "", "", "", "", ""];
  await expect(page.getByRole("gridcell")).toHaveText(numbers);
  await resize(page, 2, 1);
  await expect(page.getByRole("gridcell")).toHaveText(["12", "1"]);
  await press(page, "Undo");
  await expect(page.getByRole("gridcell")).toHaveText(numbers);
});

test("rows typed with Enter, a last Backspace and a click after resizing all land", async ({
  page,
}) => {
  await page.goto("#/hitori/edit");
  await page.getByLabel("Height").fill("3");
  await page.getByLabel("Width").fill("3");
  await cell(page, 3).click();
  await page.keyboard.type("7");
  await expect(cell(page, 3)).toHaveText("7");
  await cell(page, 0).click();
  await page.keyboard.type("123\n4 5 6 \n789");
  await expect(page.getByRole("gridcell")).toHaveText([..."123456789"]);
  await page.keyboard.press("Backspace");
  await expect(page.getByRole("gridcell")).toHaveText([..."12345678", ""]);

  // The way to 12 leads through 1, which must cut nothing off.
  await page.getByLabel("Width").selectText();
  await page.keyboard.type("12");
  await expect(cell(page, 14)).toHaveText("6");
  await press(page, "Undo");
  await expect(page.getByRole("gridcell")).toHaveCount(9);
});

test("Ctrl+V takes a puzzle or says what is wrong, and an empty draft is no win", async ({
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const pasteKeys = async (text) => {
    await page.evaluate((it) => navigator.clipboard.writeText(it), text);
    await cell(page, 0).click();
    await page.keyboard.press("Control+v");
  };
  await page.goto("#/hitori/edit");
  await page.getByRole("button", { name: "Play it" }).click({ force: true });
  await expect(page.getByText("The draft is still empty.")).toBeVisible();
  await pasteKeys("5 7\n0 5");
  await expect(page.getByRole("dialog")).toContainText("Line 2, column 1");
  await press(page, "Close");
  await pasteKeys("12\n21");
  await expect(page.getByRole("gridcell")).toHaveText([..."1221"]);
  await press(page, "Play it");
  await expect(page.getByText("there is nothing to solve")).toBeVisible();
  await expect(region(page, "Solved")).toBeHidden();
});
