// Reactions, and word of who came or went: a bubble for each person, one after another.

import { has, preference } from "../dom.js";
import { sound } from "../sound.js";
import { say } from "../voice.js";
import { place } from "./placing.js";

// In milliseconds.
const REACTION_SHOWS = 3500;
const NEWS_SHOWS = 6000;
const MOST_WAITING = 4;

const layer = document.getElementById("callouts");
const stream = document.querySelector("#room > live-stream");
const seats = [0, 1, 2].map(() => ({ waiting: [], showing: null, timer: null }));

const placeAll = () => seats.forEach(({ showing }) => showing && place(showing));

function showNext(seat) {
  clearTimeout(seat.timer);
  seat.showing?.remove();
  // News keeps until the tab is looked at.
  const message = document.hidden ? null : seat.waiting.shift();
  seat.showing = message && document.createElement("p");
  if (!message) return;
  seat.showing.className = `callout callout--${message.is_reaction ? "reaction" : "news"}`;
  seat.showing.textContent = message.text;
  seat.showing.dataset.about = message.seat;
  if (message.is_reaction) seat.showing.dataset.speaker = message.is_own ? layer.dataset.you : message.name;
  seat.showing.setAttribute("aria-hidden", true);
  place(seat.showing);
  say(message.is_reaction ? `${seat.showing.dataset.speaker}: ${message.text}` : message.text);
  if (!message.is_own) sound("reaction");
  expire(seat, message.is_reaction ? REACTION_SHOWS : NEWS_SHOWS);
}

/** A bubble that had to wait for room gets its full time afterwards. */
function expire(seat, after) {
  const hasWaited = seat.showing.hidden;
  seat.timer = setTimeout(() => {
    if (hasWaited) expire(seat, after);
    else showNext(seat);
    placeAll();
  }, after);
}

function takeCallouts() {
  for (const message of stream.tableEvents.splice(0)) {
    const isMuted = preference("reactions") === "off" && !message.is_own;
    if (message.is_reaction && (isMuted || (document.hidden && has("live")))) continue;
    const seat = seats[message.seat];
    seat.waiting = [...seat.waiting, message].slice(-MOST_WAITING);
    if (!seat.showing || seat.showing.matches(".callout--reaction")) showNext(seat);
  }
}

stream.addEventListener("live:table-events", takeCallouts);
document.addEventListener("visibilitychange", () => seats.filter(({ showing }) => !showing).forEach(showNext));
for (const change of ["parts:patched", "table:ready"]) document.addEventListener(change, placeAll);
// A notice, a hint or the connection's banner may need the room that a bubble has.
const changes = new MutationObserver(placeAll);
for (const id of ["stage", "toast", "connection"]) changes.observe(document.getElementById(id), { childList: true });
for (const change of ["resize", "scroll"]) addEventListener(change, placeAll, { passive: true });
takeCallouts();
