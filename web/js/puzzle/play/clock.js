// Counts the seconds for which an unsolved puzzle is in front of the player, from the first move on.

import { h } from "../../shell/dom.js";
import { timeName } from "../words.js";

/** @param {import("./session.js").Session} session */
export function startClock({ game, settings, signal }) {
  const element = h("span", { class: "pz-clock", role: "timer", "aria-label": "Time" });
  const show = () => {
    element.hidden = !settings.clock;
    element.textContent = timeName(game.record.seconds);
  };
  const timer = setInterval(() => {
    if (document.hidden || game.record.solved || document.querySelector("dialog")) return;
    const { seconds, played, restarts } = game.record;
    if (seconds === 0 && (played === 0 || restarts.some(({ move }) => move === played - 1))) return;
    game.record.seconds += 1;
    show();
  }, 1000);
  document.addEventListener("visibilitychange", () => game.saveAside(), { signal });
  window.addEventListener("pagehide", () => game.saveAside(), { signal });
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    game.saveAside();
  });
  show();
  return { element, show };
}
