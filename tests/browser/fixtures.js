// `test` with the page served. Open routes relatively, as `page.goto("#/tokens")`. Any test fails on
// an uncaught error, a breach of the page's policy, or a request to another host.

import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { startServer, startWebSpace } from "./hosts.js";

export { tokensat } from "./hosts.js";
export { expect };

export const PHONE = { width: 360, height: 740 };

export const test = base.extend({
  host: [
    async ({ browserName: _ }, use, { project }) => {
      const host = await (project.name === "site" ? startWebSpace() : startServer());
      await use(host);
      host.stop();
    },
    { scope: "worker" },
  ],
  baseURL: ({ host }, use) => use(host.url),
  page: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!/^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url())) faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** No serious finding from axe-core, in either theme, and nothing wider than the window. */
export async function expectAccessible(page) {
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    // The page has no frames, so axe needs no second tab. A theme changes nothing but colours.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ preload: false });
    if (colorScheme === "dark") axe.withRules(["color-contrast", "link-in-text-block"]);
    const { violations } = await axe.analyze();
    const serious = violations.filter(
      ({ impact }) => impact === "serious" || impact === "critical",
    );
    expect(
      serious.map(
        ({ id, nodes }) => `${colorScheme} ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`,
      ),
    ).toEqual([]);
  }
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect(overflow).toBeLessThanOrEqual(0);
}

/**
 * Two taps on the middle of an element, 150 ms apart by their own time stamps however slow the
 * machine is. `between` waits for what the first one brings up.
 */
export async function doubleTap(locator, hand = "mouse", between = async () => {}) {
  await locator.scrollIntoViewIfNeeded();
  const box = await locator.boundingBox();
  const at = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const browser = await locator.page().context().newCDPSession(locator.page());
  const start = Date.now() / 1000;
  for (const clickCount of [1, 2]) {
    const timestamp = start + 0.15 * (clickCount - 1);
    for (const isDown of [true, false]) {
      await (hand === "mouse"
        ? browser.send("Input.dispatchMouseEvent", {
            type: isDown ? "mousePressed" : "mouseReleased",
            ...{ ...at, button: "left", clickCount, timestamp },
          })
        : browser.send("Input.dispatchTouchEvent", {
            type: isDown ? "touchStart" : "touchEnd",
            ...{ touchPoints: isDown ? [at] : [], timestamp },
          }));
    }
    if (clickCount === 1) await between();
  }
  await browser.detach();
}
