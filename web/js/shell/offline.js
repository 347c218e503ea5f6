// On the static site: registers the service worker, and moves to a new version when one is ready.

import { IS_STATIC_SITE } from "./engine.js";
import { toast } from "./notify.js";

/**
 * @param {Promise<void>} firstScreen on a first visit, the rest of the site is fetched after it
 * @returns {Promise<void>}
 */
export async function keepForOfflineUse(firstScreen) {
  // Browsers offer service workers only over HTTPS and on localhost.
  if (!IS_STATIC_SITE || !("serviceWorker" in navigator)) return;
  const workers = navigator.serviceWorker;
  let controlled = workers.controller !== null;
  // Old modules must not meet new ones, so every open tab reloads. Saves are written as one plays.
  workers.addEventListener("controllerchange", () => {
    if (controlled) location.reload();
    controlled = true;
  });
  if (!controlled) await firstScreen;
  const registration = await workers.register("service-worker.js").catch(() => undefined);
  if (!registration) return;

  const switchOver = () => registration.waiting?.postMessage("take over");
  const offerWhenReady = () => {
    registration.installing?.addEventListener("statechange", () => {
      if (registration.waiting && workers.controller) {
        toast("A new version is ready.", { action: { label: "Reload", run: switchOver } });
      }
    });
  };
  switchOver();
  offerWhenReady();
  registration.addEventListener("updatefound", offerWhenReady);
  // Offline, there is simply nothing new.
  await registration.update().catch(() => {});
}
