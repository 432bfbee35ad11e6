// Someone who opens the page or comes back to it takes their seat back. An unattended screen does not,
// and neither does a look at a table that is played over days.

import { has } from "../dom.js";
import { press } from "../input.js";
import { isBusy } from "../server.js";

// Long enough for a page to catch up, and shorter than it takes to count as away again.
const RETURN_LASTS = 25000;

let returnedAt = 0;

function takeSeatBack() {
  const button = document.getElementById("come-back");
  if (!button || !has("live") || isBusy() || Date.now() - returnedAt > RETURN_LASTS) return;
  returnedAt = 0;
  press(button);
}

function noteReturn() {
  returnedAt = document.hidden ? 0 : Date.now();
  takeSeatBack();
}

document.addEventListener("table:ready", takeSeatBack);
document.addEventListener("visibilitychange", noteReturn);
noteReturn();
