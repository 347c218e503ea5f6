// The board of the day, which the engine makes from the date alone.

import { ask } from "../shell/engine.js";
import { toast } from "../shell/notify.js";
import { navigate } from "../shell/router.js";
import { keepBoard, mountGenerated, SECONDS_TO_GENERATE } from "./generated.js";
import { idIn } from "./keeping.js";
import { games } from "./saves.js";
import { copyResult, dailyId, dayNamed, dayOf, spelled } from "./score/days.js";

/** @type {import("../shell/router.js").Screen["mount"]} */
export async function mountDaily(root, { path, query, signal }) {
  const today = dayOf();
  let day = path[1] === undefined ? today : dayNamed(path[1]);
  if (day === undefined) throw new Error("A daily board is named by its date, such as 2026-12-25.");
  if (day > today) {
    toast("That day has not begun here yet, so this is today’s board.");
    day = today;
  }
  const series = dailyId(day);
  const id = idIn(series, query);
  if (!games.get(id)) {
    const options = { signal, seconds: SECONDS_TO_GENERATE };
    const { board, grade, infeasible } = await ask("tokens.daily", { day }, options);
    const title = spelled(day, { weekday: "long", day: "numeric", month: "long" });
    keepBoard(id, board, { title, grade, kind: infeasible ? "infeasible" : "unique" });
  }
  const played = day;
  await mountGenerated(root, id, {
    eyebrow: "Daily board",
    series,
    share: { label: "Copy result", icon: "copy", run: () => copyResult(played) },
    next: { label: "Endless boards", run: () => navigate("#/tokens/endless") },
    signal,
  });
}
