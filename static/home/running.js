// Follows the live list of running matches.

import { setBadge } from "../core/badge.js";

const running = document.getElementById("running");

/** A table's notification is outdated once its move has been made, on whichever device. */
async function closeOutdatedNotifications() {
  const registration = await navigator.serviceWorker?.getRegistration();
  const awaited = [...running.querySelectorAll("[data-own-turn]")].map((tile) => tile.pathname);
  for (const notification of (await registration?.getNotifications?.()) ?? []) {
    if (notification.data.startsWith("/table/") && !awaited.includes(notification.data)) notification.close();
  }
}

function update() {
  if (!document.hidden) closeOutdatedNotifications().catch(() => {});
  setBadge(Number(running.dataset.awaited));
  if (running.childElementCount) document.body.classList.add("home--playing");
}

running.addEventListener("parts:patched", update);
// A notification may have changed the number while the app was in the background.
document.addEventListener("visibilitychange", () => document.hidden || update());
update();
