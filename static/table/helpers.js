// What the page does by itself: an only card, an absent friend, a return.

import { has, paced, preference, table } from "./dom.js";
import { press } from "./input.js";
import { isBusy } from "./server.js";

const ONLY_CARD_AFTER = 500;
const WATCHED_RESULT = 7000;
// Long enough for a page to catch up, and shorter than it takes to count as away again.
const RETURN_LASTS = 30000;

let timers = [];
let tookBack = false;
let returnedAt = document.hidden ? 0 : Date.now();

const byId = (id) => document.getElementById(id);

// An update that leaves a button in place does not restart its wait.
const dueAt = new WeakMap();

function later(button, delay, act = press) {
  if (!button) return;
  if (!dueAt.has(button)) dueAt.set(button, Date.now() + delay);
  const fire = () => {
    dueAt.delete(button);
    if (button.isConnected) act(button);
  };
  timers.push(setTimeout(fire, dueAt.get(button) - Date.now()));
}

export function scheduleHelpers() {
  timers.forEach(clearTimeout);
  timers = [];

  const playable = table.querySelectorAll(".slot--playable");
  if (preference("autoplay") === "on" && playable.length === 1 && !tookBack && !byId("come-back")) {
    later(playable[0], paced(ONLY_CARD_AFTER));
  }
  if (has("watching")) later(byId("tap-on"), paced(WATCHED_RESULT));

  const handOver = byId("hand-to-bot");
  later(handOver, handOver?.dataset.after * 1000, () => (handOver.hidden = false));
  byId("end-early")?.toggleAttribute("hidden", has("over"));
  if (byId("take-back")) byId("take-back").disabled = !has("can-take-back");
}

// Someone who opens the page or comes back to it has returned; an unattended screen has not.
export function takeSeatBackIfReturned() {
  if (!byId("come-back") || isBusy() || Date.now() - returnedAt > RETURN_LASTS) return;
  returnedAt = 0;
  press(byId("come-back"));
}

document.addEventListener("visibilitychange", () => {
  returnedAt = document.hidden ? 0 : Date.now();
  takeSeatBackIfReturned();
});
// A card that was taken back is not played again until the player makes a move.
document.addEventListener("submit", ({ submitter }) => (tookBack = submitter?.id === "take-back"));
