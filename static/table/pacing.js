// Shows what happened one cue at a time, at a pace that a person can follow.

import { markChanged } from "../core/parts.js";
import { avatarOf, chairOf, clearTrick, deal, inHand, lay, placeOf } from "./cards.js";
import { paced, render, room, table } from "./dom.js";
import { cross, finishFlights, gather, rearrange, spotOf, timeUntilRest } from "./motion.js";
import { sound } from "./sound.js";
import { say } from "./voice.js";

const PAUSES = { card: 600, trick: 850, notice: 1400, draw: 1400, trade: 2600, claim: 3000 };
// So long after cards have moved in the hand, a tap was aimed at where they lay before.
const SETTLING = 250;
// So many cards at once follow a claim or a lost connection, and are shown in a hurry.
const HURRY_FROM = 6;
const HURRY = 0.25;
const SKIP_KEYS = ["Enter", " ", "Escape"];

const ownSeat = () => table.querySelector(".chair--near").dataset.seat;
const adopt = (cue) => document.importNode(cue.firstElementChild, true);

let skipWait = () => {};
let lastShownAt = 0;
let speed = 1;

function wait(milliseconds, { skippable = true } = {}) {
  if (milliseconds <= 0 || document.hidden) return undefined;
  return new Promise((resolve) => {
    if (skippable) skipWait = resolve;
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

/** Answer a tap at once: the card goes to the trick before the server has agreed. */
export function layOwnCard(slot) {
  beginPacing();
  giveTurnTo(null);
  lay(slot.querySelector(".card"), ownSeat());
  lastShownAt = performance.now();
}

async function showCard(cue, source) {
  const { seat } = cue.dataset;
  if (placeOf(seat).querySelector(".card")) return; // Laid when it was tapped.
  giveTurnTo(seat);
  // Time that the server or a friend has already taken counts towards the pause.
  await wait(pause("card") - (performance.now() - lastShownAt));
  const [backs, backsLeft] = [table, source].map((each) => each.querySelector(`.chair[data-seat="${seat}"] .backs`));
  if (backs.childElementCount > backsLeft.childElementCount) backs.lastElementChild.remove();
  lay(adopt(cue), seat);
  lastShownAt = performance.now();
}

async function showTrick(cue) {
  const { seat } = cue.dataset;
  await wait(timeUntilRest() * speed);
  giveTurnTo(seat);
  placeOf(seat).classList.add("wins");
  await wait(pause("trick"));
  gather([...table.querySelectorAll(".trick .card")], placeOf(seat), avatarOf(seat), speed);
  sound(seat === ownSeat() && speed === 1 ? "trick" : "slide");
  await wait(timeUntilRest());
  chairOf(seat).querySelector(".tally").replaceWith(adopt(cue));
  clearTrick();
  lastShownAt = performance.now() - pause("card") / 2;
}

async function showNotice(cue, kind = "notice") {
  const notice = adopt(cue);
  notice.ariaHidden = true; // It is spoken already.
  giveTurnTo(cue.dataset.seat);
  await wait(timeUntilRest());
  finishFlights();
  table.querySelector(".stage").append(notice);
  await wait(pause(kind));
  notice.remove();
}

function showKupon(cue) {
  const [middle, player] = [table.querySelector(".trick"), avatarOf(cue.dataset.seat)].map(spotOf);
  for (const after of [0, 0.15, 0.3, 0.45]) cross(null, middle, player, after);
  sound("slide");
  return showNotice(cue);
}

/** The drawer's card goes over, and a card comes back. Only the two concerned see their faces. */
async function showDraw(cue) {
  const { seat, source } = cue.dataset;
  const [lost, got = lost] = adopt(cue).querySelectorAll(".trade .card");
  const [given, received] = seat === ownSeat() ? [lost, got] : [got, lost];
  const [drawer, drawnFrom] = [seat, source].map((each) => spotOf(avatarOf(each)));
  cross(given, drawer, drawnFrom);
  cross(received, drawnFrom, drawer, 1);
  sound("slide");
  await showNotice(cue, lost ? "trade" : "draw");
  if (lost !== got) inHand(lost)?.replaceWith(got);
}

/** New cards: the hand appears as it was dealt, and what followed waits for its own cues. */
function showDealt(cue, source) {
  render(source);
  beginPacing();
  clearTrick();
  table.classList.add("is-unannounced");
  deal(adopt(cue));
}

async function showContract(contract) {
  await wait(timeUntilRest());
  if (contract !== "pas") table.classList.remove("is-unannounced");
  for (const card of table.querySelectorAll(`.slot .card--${contract}`)) card.parentElement.classList.add("is-trump");
}

const SHOW = {
  card: showCard,
  trick: showTrick,
  dealt: showDealt,
  kupon: showKupon,
  draw: showDraw,
  claim: (cue) => showNotice(cue, "claim"),
  notice: (cue) => showNotice(cue),
};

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
    if (announces) await showContract(announces);
    if (kind !== "card") say(cue.dataset.say);
    await SHOW[kind]?.(cue, source);
    if (kind === "card") say(cue.dataset.say);
    delete room.dataset.opening;
  }
  // The last card lands before the stage is drawn afresh.
  await wait(timeUntilRest());
  const hasHandMoved = rearrange(() => {
    table.classList.remove("is-pacing", "is-unannounced");
    render(source);
  });
  if (hasHandMoved) await wait(Math.min(paced(SETTLING), SETTLING), { skippable: false });
}

table.addEventListener("click", () => skipWait());
document.addEventListener("keydown", (event) => {
  const elsewhere = event.target.closest("dialog, .bar, [data-opens]");
  if (elsewhere || !SKIP_KEYS.includes(event.key) || !table.classList.contains("is-pacing")) return;
  event.preventDefault();
  skipWait();
});
