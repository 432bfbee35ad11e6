// Follows the live list of running matches.

import { setBadge } from "../core/badge.js";

const running = document.getElementById("running");

function update() {
  setBadge(Number(running.dataset.awaited));
  if (running.childElementCount) document.body.classList.add("home--playing");
}

running.addEventListener("parts:patched", update);
// A notification may have changed the number while the app was in the background.
document.addEventListener("visibilitychange", () => document.hidden || update());
update();
