// Shows what happened one cue at a time, at a pace that a person can follow.

import { markChanged } from "../core/parts.js";
import { paced, render, room, table } from "./dom.js";
import { flightTime, flyIn, flyOut } from "./motion.js";
import { say } from "./voice.js";

const PAUSES = { card: 600, trick: 1000, notice: 1400, draw: 2600 };
// So many cards at once follow a claim or a lost connection, and are shown in a hurry.
const HURRY_FROM = 6;
const HURRY = 0.25;
const SKIP_KEYS = ["Enter", " ", "Escape"];

const placeOf = (seat) => table.querySelector(`.trick__place[data-seat="${seat}"]`);
const chairOf = (seat) => table.querySelector(`.chair[data-seat="${seat}"]`);

let skipWait = () => {};
let lastShownAt = 0;
let speed = 1;

function wait(milliseconds) {
  if (milliseconds <= 0 || document.hidden) return undefined;
  return new Promise((resolve) => {
    skipWait = resolve;
    setTimeout(resolve, milliseconds);
  });
}

const pause = (kind) => paced(PAUSES[kind]) * speed;

function giveTurnTo(seat) {
  for (const chair of table.querySelectorAll(".chair")) chair.classList.toggle("chair--turn", chair.dataset.seat === seat);
}

function beginPacing() {
  markChanged("stage", "opponents", "own", "hand");
  table.classList.add("is-pacing");
}

function lay(card, seat, origin) {
  placeOf(seat).replaceChildren(card);
  flyIn(card, origin);
  lastShownAt = performance.now();
}

/** Answer a tap at once: the card goes to the trick before the server has agreed. */
export function layOwnCard(slot) {
  const card = slot.querySelector(".card");
  const origin = card.getBoundingClientRect();
  beginPacing();
  giveTurnTo(null);
  lay(card, table.querySelector(".chair--near").dataset.seat, origin);
}

async function showCard(cue) {
  const { seat } = cue.dataset;
  if (placeOf(seat).querySelector(".card")) return; // Laid when it was tapped.
  giveTurnTo(seat);
  // Time that the server or a friend has already taken counts towards the pause.
  await wait(pause("card") - (performance.now() - lastShownAt));
  const card = document.importNode(cue.querySelector(".card"), true);
  const held = table.querySelector(`.hand [data-card="${card.dataset.card}"]`);
  lay(card, seat, (held ?? chairOf(seat)).getBoundingClientRect());
  held?.remove();
}

async function showTrick(cue) {
  const { seat, won } = cue.dataset;
  giveTurnTo(seat);
  placeOf(seat).classList.add("wins");
  await wait(flightTime() * speed + pause("trick"));
  for (const card of table.querySelectorAll(".trick .card")) flyOut(card, chairOf(seat).getBoundingClientRect());
  await wait(flightTime() * speed);
  chairOf(seat).querySelector(".chair__tricks b").textContent = won;
  clearTrick();
  lastShownAt = performance.now() - pause("card") / 2;
}

function clearTrick() {
  for (const place of table.querySelectorAll(".trick__place")) {
    place.replaceChildren();
    place.classList.remove("wins");
  }
}

async function showNotice(cue) {
  const notice = document.importNode(cue.firstElementChild, true);
  notice.ariaHidden = true; // It is spoken already.
  giveTurnTo(cue.dataset.seat);
  table.querySelector(".stage").append(notice);
  const [lost, got] = notice.querySelectorAll(".trade .card");
  await wait(pause(lost ? "draw" : "notice"));
  if (got) table.querySelector(`.hand [data-card="${lost.dataset.card}"]`)?.replaceWith(got);
  notice.remove();
}

/** New cards: the hand appears as it was dealt, and what followed waits for its own cues. */
function showDealt(cue, source) {
  render(source);
  beginPacing();
  clearTrick();
  document.getElementById("hand").replaceChildren(...document.importNode(cue, true).children);
  table.classList.add("is-unannounced");
}

const SHOW = { card: showCard, trick: showTrick, notice: showNotice, draw: showNotice, dealt: showDealt };

export const cuesOf = (source) => [...source.querySelector("#cues").content.querySelectorAll("[data-kind]")];

/** Play the cues that lead up to `source`, then show `source` itself. */
export async function present(source, cues) {
  const hurried = cues.filter((cue) => cue.dataset.kind === "card").length >= HURRY_FROM;
  // Someone whose seat a bot is playing wants it back, not a film of what they missed.
  if (hurried && source.querySelector("#come-back")) cues.length = 0;
  for (const cue of cues) {
    const { kind, announces } = cue.dataset;
    speed = hurried && ["card", "trick"].includes(kind) ? HURRY : 1;
    if (kind in SHOW) beginPacing();
    if (announces !== undefined) table.classList.remove("is-unannounced");
    if (kind !== "card") say(cue.dataset.say);
    await SHOW[kind]?.(cue, source);
    if (kind === "card") say(cue.dataset.say);
    delete room.dataset.opening;
  }
  // The last card lands before the stage is drawn afresh.
  await wait(flightTime() - (performance.now() - lastShownAt));
  table.classList.remove("is-pacing", "is-unannounced");
  render(source);
}

table.addEventListener("click", () => skipWait());
document.addEventListener("keydown", (event) => {
  const elsewhere = event.target.closest("dialog, .bar, [data-opens]");
  if (elsewhere || !SKIP_KEYS.includes(event.key) || !table.classList.contains("is-pacing")) return;
  // Otherwise the same press would go on to activate whatever is focused next.
  event.preventDefault();
  skipWait();
});
