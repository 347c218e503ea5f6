// The board of the day, which the engine makes from the date alone.

import { ask } from "../shell/engine.js";
import { toast } from "../shell/notify.js";
import { navigate } from "../shell/router.js";
import { keepBoard, mountGenerated, SECONDS_TO_GENERATE } from "./generated.js";
import { idIn, showAfresh } from "./keeping.js";
import { games, startingAids } from "./saves.js";
import {
  copyResult,
  dailyId,
  dailyResults,
  dayNamed,
  dayOf,
  onNewDay,
  spelled,
} from "./score/days.js";
import { ideaOf } from "./score/idea.js";

/** @import { SavedGame } from "./saves.js" */

const NUMBERS = ["no", "one", "two", "three", "four"];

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
  if (!games.get(series)) {
    const options = { signal, seconds: SECONDS_TO_GENERATE };
    const { board, grade, infeasible, idea } = await ask("tokens.daily", { day }, options);
    const title = spelled(day, { weekday: "long", day: "numeric", month: "long" });
    const tip =
      idea === null ? undefined : `Look for ${NUMBERS[idea]} boxes that rule out a token.`;
    keepBoard(series, board, { title, grade, tip, kind: infeasible ? "infeasible" : "unique" });
  }
  // A further game has the board that the day's first was saved with.
  const { board, title, lesson } = /** @type {SavedGame} */ (games.get(series));
  const rules = id.endsWith("~one-token") ? "one-token" : "classic";
  const fresh = { moves: [], undone: [], aids: startingAids(), stake: null };
  if (!games.get(id)) games.put(id, { board, title, lesson, rules, ...fresh });

  const played = day;
  const isAhead = () => played === dayOf() || dailyResults().has(dayOf());
  onNewDay(() => games.get(id)?.isOver && showAfresh(), signal);
  await mountGenerated(root, id, {
    eyebrow: day === today ? "Daily board" : "Earlier daily board",
    series,
    ending: ideaOf,
    share: { label: "Copy result", icon: "copy", run: () => copyResult(played) },
    next: {
      get label() {
        return isAhead() ? "Endless boards" : "Today’s board";
      },
      run: () => navigate(isAhead() ? "#/tokens/endless" : "#/tokens/daily"),
    },
    signal,
  });
}
