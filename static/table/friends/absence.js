// A friend who has gone, and the reader's own return.

import { press } from "../input.js";
import { isBusy } from "../server.js";

// Long enough for a page to catch up, and shorter than it takes to count as away again.
const RETURN_LASTS = 30000;

let returnedAt = document.hidden ? 0 : Date.now();

// Someone who opens the page or comes back to it has returned; an unattended screen has not.
function takeSeatBackIfReturned() {
  const button = document.getElementById("come-back");
  if (!button || isBusy() || Date.now() - returnedAt > RETURN_LASTS) return;
  returnedAt = 0;
  press(button);
}

function refresh() {
  const handOver = document.getElementById("hand-to-bot");
  if (handOver) setTimeout(() => (handOver.hidden = false), handOver.dataset.after * 1000);
  takeSeatBackIfReturned();
}

document.addEventListener("table:ready", refresh);
document.addEventListener("visibilitychange", () => {
  returnedAt = document.hidden ? 0 : Date.now();
  takeSeatBackIfReturned();
});
refresh();
