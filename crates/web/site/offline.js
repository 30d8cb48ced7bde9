// Registers the service worker, and moves on to a new version of the site when that is safe.

import { complain } from "./dom.js";

const workers = navigator.serviceWorker;

export async function keepOffline() {
  // Where there can be none, the site still works online.
  const registration = await workers?.register("service-worker.js").catch(() => null);
  registration?.addEventListener("updatefound", () => {
    const next = registration.installing;
    next?.addEventListener("statechange", () => {
      if (next.state === "installed" && registration.active)
        complain("A new version is ready. Reload the page to use it");
    });
  });
}

// Only as the page loads, when no work can be interrupted.
if (workers?.controller) {
  workers.addEventListener("controllerchange", () => location.reload());
  void workers.getRegistration().then((registration) => registration?.waiting?.postMessage("take over"));
}
