// Has the site kept for use without a network, and offers a newer build when one has arrived.

import { $, button, el, fill } from "../dom.js";

/** @type {ServiceWorkerRegistration | undefined} */
let registration;

export async function keepForOffline() {
  try {
    registration = await navigator.serviceWorker.register("service-worker.js");
  } catch {
    return; // A private window may forbid it, and the site still works with a network.
  }
  offerUpdate();
  const watchInstalling = () =>
    registration?.installing?.addEventListener("statechange", offerUpdate);
  watchInstalling();
  registration.addEventListener("updatefound", watchInstalling);
}

export function lookForAnUpdate() {
  registration?.update().catch(() => undefined);
}

/** The style sheet shows the offer only at home, so that it never interrupts a game. */
function offerUpdate() {
  const waiting = registration?.active && registration.waiting;
  if (!waiting) return void fill($("update"));
  const update = () => {
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    waiting.postMessage("take over");
  };
  fill($("update"), el("span", {}, "A new version is ready."), button("Update", update));
}
