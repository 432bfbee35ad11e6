// Reactions, and word of who came or went: a bubble at the person's avatar, one after another.

import { preference } from "../dom.js";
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
  layer.append(seat.showing);
  place(seat.showing);
  say(message.is_reaction ? `${message.is_own ? layer.dataset.you : message.name}: ${message.text}` : message.text);
  if (!message.is_own) sound("reaction");
  seat.timer = setTimeout(showNext, message.is_reaction ? REACTION_SHOWS : NEWS_SHOWS, seat);
}

function takeCallouts() {
  for (const message of stream.tableEvents.splice(0)) {
    const isMuted = preference("reactions") === "off" && !message.is_own;
    if (message.is_reaction && (isMuted || document.hidden)) continue;
    const seat = seats[message.seat];
    seat.waiting = [...seat.waiting, message].slice(-MOST_WAITING);
    if (!seat.showing || seat.showing.matches(".callout--reaction")) showNext(seat);
  }
}

const placeAll = () => [...layer.children].forEach(place);

stream.addEventListener("live:table-events", takeCallouts);
document.addEventListener("visibilitychange", () => seats.filter(({ showing }) => !showing).forEach(showNext));
document.addEventListener("parts:patched", () => requestAnimationFrame(placeAll));
for (const change of ["resize", "scroll"]) addEventListener(change, placeAll, { passive: true });
takeCallouts();
