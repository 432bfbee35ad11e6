// What the page does by itself: an only card, a waiting bot, an absent friend, a return.

import { has, paced, preference, table } from "./dom.js";
import { press } from "./input.js";

const ONLY_CARD_AFTER = 500;
const NUDGE_AFTER = 2500;
const WATCHED_RESULT = 7000;
// Long enough for a page to catch up, and shorter than it takes to count as away again.
const RETURN_LASTS = 30000;

let timers = [];
let tookBack = false;
let returnedAt = document.hidden ? 0 : Date.now();

const byId = (id) => document.getElementById(id);

function pressLater(button, delay) {
  if (button) timers.push(setTimeout(() => button.isConnected && press(button), delay));
}

export function scheduleHelpers() {
  timers.forEach(clearTimeout);
  timers = [];

  const playable = table.querySelectorAll(".slot--playable");
  if (preference("autoplay") === "on" && playable.length === 1 && !tookBack && !byId("come-back")) {
    pressLater(playable[0], paced(ONLY_CARD_AFTER));
  }
  tookBack = false;
  pressLater(byId("nudge"), NUDGE_AFTER);
  if (has("watching")) pressLater(byId("tap-on"), paced(WATCHED_RESULT));

  const handOver = byId("hand-to-bot");
  if (handOver) {
    handOver.dueAt ??= Date.now() + handOver.dataset.after * 1000;
    timers.push(setTimeout(() => (handOver.hidden = false), handOver.dueAt - Date.now()));
  }
  if (byId("take-back")) byId("take-back").disabled = !has("can-take-back");
}

// Someone who opens the page or comes back to it has returned; an unattended screen has not.
export function takeSeatBackIfReturned() {
  if (byId("come-back") && Date.now() - returnedAt < RETURN_LASTS) press(byId("come-back"));
}

document.addEventListener("visibilitychange", () => {
  returnedAt = document.hidden ? 0 : Date.now();
  takeSeatBackIfReturned();
});
byId("take-back")?.addEventListener("click", () => (tookBack = true));
