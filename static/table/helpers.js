// What the page does by itself: an only card, and a watcher's next deal.

import { has, paced, preference, table } from "./dom.js";
import { press } from "./input.js";

const ONLY_CARD_AFTER = 500;
const WATCHED_RESULT = 7000;

let timers = [];
let tookBack = false;

const byId = (id) => document.getElementById(id);

// An update that leaves a button in place does not restart its wait.
const dueAt = new WeakMap();

function later(button, delay) {
  if (!button) return;
  if (!dueAt.has(button)) dueAt.set(button, Date.now() + delay);
  const fire = () => {
    dueAt.delete(button);
    if (button.isConnected) press(button);
  };
  timers.push(setTimeout(fire, dueAt.get(button) - Date.now()));
}

export function scheduleHelpers() {
  timers.forEach(clearTimeout);
  timers = [];

  const playable = table.querySelectorAll(".slot--playable");
  // Over days, a card that came at once would tell the others that it was the only one allowed.
  if (preference("autoplay") === "on" && has("live") && playable.length === 1 && !tookBack && !byId("come-back")) {
    later(playable[0], paced(ONLY_CARD_AFTER));
  }
  if (has("watching")) later(byId("tap-on"), paced(WATCHED_RESULT));

  byId("end-early")?.toggleAttribute("hidden", has("over"));
  for (const control of document.querySelectorAll("[data-needs]")) control.hidden = !has(control.dataset.needs);
  if (byId("take-back")) byId("take-back").disabled = !has("can-take-back");
}

// A card that was taken back is not played again until the player makes a move.
document.addEventListener("submit", ({ submitter }) => (tookBack = submitter?.id === "take-back"));
