// Starts the page: each area's screen is loaded when its route is first visited.

import { showError } from "./shell/notify.js";
import { keepForOfflineUse } from "./shell/offline.js";
import { startRouter } from "./shell/router.js";
import { trackFocus } from "./shell/shortcuts.js";
import { guardAgainstDoubleTaps } from "./shell/taps.js";
import { themeButton } from "./shell/theme.js";

window.addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  showError(event.reason);
});

guardAgainstDoubleTaps();
trackFocus();
document.querySelector(".site-header")?.append(themeButton());
const firstScreen = startRouter("tokens", {
  tokens: () => import("./tokens/screen.js"),
  puzzles: () => import("./puzzle/screen.js"),
  hitori: () => import("./puzzle/screen.js"),
  logic: () => import("./workbench/screen.js"),
  watch: () => import("./watch/screen.js"),
  practice: () => import("./practice/screen.js"),
  lab: () => import("./lab/screen.js"),
  about: () => import("./shell/about.js"),
});
keepForOfflineUse(firstScreen);
