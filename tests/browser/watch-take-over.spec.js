import { expect, test } from "./fixtures.js";
import { control, expectStep, pigeons, routeOf, traceOf } from "./watch-support.js";

/** DPLL guesses `a` first, which is not to blame for anything that follows. */
const IDLE_GUESS = `${[..."stuvwxyz"].map((name) => `a | ${name}`).join("\n")}\n${pigeons(2)}`;
const FEASIBLE = `${pigeons(3).replace("p0h0 |", "out | p0h0 |")}\n${"!out | x\n".repeat(3)}`;

/** Runs in the page: the game at every step of a run, as it stands and after a Backtrack. */
async function gamesOfRun([text, solver]) {
  const { ask } = await import("./js/shell/engine.js");
  const { applyStep, firstScene } = await import("./js/watch/run/scene.js");
  const { gameOf } = await import("./js/watch/run/game.js");
  const { board } = await ask("tokens.read", { text });
  const scene = firstScene(false, null);
  const seen = [];
  for (const step of (await ask("watch.run", { board, solver })).steps) {
    applyStep(scene, step, board.boxes.length);
    const game = gameOf(board, scene);
    const now = await ask("tokens.position", game);
    const back = now.culprit && { ...game, moves: [...game.moves, "back"] };
    const after = back && (await ask("tokens.position", back));
    seen.push({ step, trail: [...scene.trail], game, now, after });
  }
  return { board, seen };
}

function modelsOf({ colors, boxes }) {
  const holds = (bits, token) => ((bits >> (Math.abs(token) - 1)) & 1) === Number(token > 0);
  const all = [...Array(2 ** colors.length).keys()];
  return all.filter((bits) => boxes.every((box) => box.some((token) => holds(bits, token))));
}

test("at every step, the game has the solver's guesses and wins, and no closed case", async ({
  page,
}) => {
  await page.goto("#/about");
  for (const solver of ["dpll", "cdcl"]) {
    for (const text of [IDLE_GUESS, FEASIBLE]) {
      const { board, seen } = await page.evaluate(gamesOfRun, [text, solver]);
      const models = modelsOf(board);
      const tokensOf = (entries) => entries.map(({ token }) => token);
      const closed = [];
      let guesses = [];
      for (const { step, trail, game, now, after } of seen) {
        if (step.kind === "backtrack") closed.push(guesses);
        if (step.kind === "learn") closed.push(step.tokens.map((token) => -token));
        guesses = tokensOf(trail.filter(({ cause }) => cause === "decision"));
        expect(tokensOf(now.trail)).toEqual(tokensOf(trail));
        expect(tokensOf(now.trail.filter(({ reason }) => reason === "choice"))).toEqual(guesses);
        if (step.kind === "backtrack" || step.kind === "learn") {
          expect(modelsOf(game.board)).toEqual(models);
        }
        const kept = tokensOf(after?.trail ?? []);
        expect(closed.filter((dead) => dead.every((token) => kept.includes(token)))).toEqual([]);
      }
      expect(closed.length).toBeGreaterThan(0);
      expect(seen.at(-1).now.status).toMatch(models.length ? /safe|won/ : /refuted/);
    }
  }
});

test("taking over at the last conflict leaves nothing to backtrack to", async ({ page }) => {
  for (const solver of ["dpll", "cdcl"]) {
    const step = traceOf(pigeons(2), solver).length - 1;
    await page.goto(routeOf(pigeons(2), `solver=${solver}&step=${step}`));
    await expectStep(page, step);
    await control(page, "Take over").click();
    await expect(page.getByRole("region", { name: "Game status" })).toContainText(
      "Proved impossible",
    );
    await expect(page.getByRole("button", { name: /^Backtrack/ })).toBeHidden();
  }
});
