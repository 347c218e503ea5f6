// What the tests of Watch share.

import { spawnSync } from "node:child_process";
import { expect, tokensat } from "./fixtures.js";
import { BINARY } from "./hosts.js";

export const control = (page, name) => page.getByRole("button", { name, exact: true });
export const menu = (page, name) => page.getByRole("combobox", { name, exact: true });
export const sentence = (page) => page.locator(".watch-sentence");

/** A distant step takes an unoptimised engine a while. */
export const expectStep = (page, step) =>
  expect(page.locator(".watch-counter")).toHaveText(`Step ${step.toLocaleString("en")}`, {
    timeout: 90_000,
  });

export async function openExample(page, title) {
  await page.goto("#/watch");
  await page.getByRole("link", { name: title }).click();
  await expectStep(page, 0);
}

/** The route of a formula's board. */
export function routeOf(formula, query = "") {
  const link = tokensat(["tokens", "convert", "-", "--to", "link"], formula).trim();
  return `#/watch/${link.split("/").at(-1)}?${query}`;
}

/** The sentences that the terminal tells for a formula. */
export function traceOf(formula, solver, flags = []) {
  const args = ["solve", "-", "--solver", solver, "--trace", ...flags];
  const { stdout } = spawnSync(BINARY, args, {
    input: formula,
    encoding: "utf8",
    maxBuffer: 1 << 26,
  });
  return [...stdout.matchAll(/^c +\d+ (?:\| )*(.*)$/gm)].map(([, text]) => text);
}

/** One pigeon more than holes, as a typed formula. */
export function pigeons(holes) {
  const range = (count) => [...Array(count).keys()];
  const boxes = range(holes + 1).flatMap((pigeon) => [
    range(holes)
      .map((hole) => `p${pigeon}h${hole}`)
      .join(" | "),
    ...range(pigeon).flatMap((other) =>
      range(holes).map((hole) => `!p${pigeon}h${hole} | !p${other}h${hole}`),
    ),
  ]);
  return boxes.join("\n");
}
