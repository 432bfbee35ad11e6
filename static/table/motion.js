// Cards in flight. Only transforms are animated, which a phone can do without laying the page out.

import { paced, table } from "./dom.js";

// In milliseconds.
const FLIGHT = 260;
const CROSSING = 500;
const BETWEEN_DEALT_CARDS = 26;
const LOOSE_CARDS = ":is(.hand, .trick, .kupon) .card";
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

let restsAt = 0;
let crossed;

const lasting = (milliseconds) => (reduced.matches || document.hidden ? 0 : paced(milliseconds));
const flightTime = () => lasting(FLIGHT);
export const timeUntilRest = () => restsAt - performance.now();

/** Put down at once whatever still flies, as after a pause that was skipped. */
export function finishFlights() {
  for (const flight of table.getAnimations({ subtree: true })) if (flight.constructor === Animation) flight.finish();
}

/** Where an element is: its middle, and its width. */
export function spotOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2, width };
}

/** A spot for a card that is out of sight there. */
export const inside = (element) => ({ ...spotOf(element), width: 0 });

/** The transform that puts an element at `spot`, whichever way the fan has turned it. */
function transformTo(element, spot) {
  const here = spotOf(element);
  const { a, b, c, d } = new DOMMatrix(getComputedStyle(element.parentElement).transform);
  const { x, y } = new DOMMatrix([a, b, c, d, 0, 0]).inverse().transformPoint({ x: spot.x - here.x, y: spot.y - here.y });
  return `translate(${x}px, ${y}px) scale(${spot.width / (here.width || 1)})`;
}

function animate(element, keyframes, timing) {
  restsAt = Math.max(restsAt, performance.now() + (timing.delay ?? 0) + timing.duration);
  return element.animate(keyframes, timing);
}

/** Hide the prompt until the cards rest, if one of them passes it. */
function clearTheWay(flights) {
  const words = table.querySelector(".stage__ask .prompt")?.getBoundingClientRect();
  const passes = ([element, from]) => {
    const { top, bottom, height } = element.getBoundingClientRect();
    const reach = from.width ? height / 2 : 0;
    return Math.min(top, from.y - reach) < words.bottom && Math.max(bottom, from.y + reach) > words.top;
  };
  if (!words || !flights.some(passes)) return;
  table.classList.add("is-crossed");
  clearTimeout(crossed);
  crossed = setTimeout(() => table.classList.remove("is-crossed"), lasting(FLIGHT + BETWEEN_DEALT_CARDS * flights.length));
}

/** Each flight is [element, where it comes from, its place in a row of dealt cards]. */
export function flyIn(flights) {
  if (!flightTime()) return;
  // All are measured before any starts, so that the page is laid out once.
  const starts = flights.map(([element, from]) => transformTo(element, from));
  flights.forEach(([element, , turn = 0], index) => {
    const timing = { duration: flightTime(), delay: lasting(turn * BETWEEN_DEALT_CARDS), easing: "ease-out", fill: "backwards" };
    animate(element, [{ transform: starts[index], offset: 0 }], timing);
  });
}

/** The trick is swept onto its winning card, and then to the winner. */
export function gather(cards, winningCard, winner, speed) {
  if (!flightTime()) return;
  const [heap, end] = [spotOf(winningCard), inside(winner)];
  const ways = cards.map((card) => [
    { transform: transformTo(card, heap), offset: 0.4, easing: "ease-in" },
    { transform: transformTo(card, end), offset: 1 },
  ]);
  cards.forEach((card, index) => animate(card, ways[index], { duration: flightTime() * 1.6 * speed, fill: "forwards" }));
}

/** Send a copy of a card, or else a card's back, across the table. `after` counts crossings. */
export function cross(card, from, to, after = 0) {
  if (!flightTime()) return;
  const crossing = table.appendChild(Object.assign(document.createElement("div"), { className: "crossing" }));
  crossing.setAttribute("aria-hidden", true);
  crossing.append(card?.cloneNode(true) ?? Object.assign(document.createElement("span"), { className: "card-back" }));
  const way = [0, 0.2, 0.8, 1].map((share) => {
    const width = share % 1 ? crossing.offsetWidth : 0;
    const spot = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share, width };
    return { transform: transformTo(crossing, spot), offset: share };
  });
  const flight = animate(crossing, way, { duration: lasting(CROSSING), delay: lasting(CROSSING * after), easing: "ease-in-out", fill: "both" });
  flight.onfinish = flight.oncancel = () => crossing.remove();
}

const looseCards = () => [...table.querySelectorAll(LOOSE_CARDS)].filter((card) => card.offsetWidth);

/** Make a change, and have each card glide from where it was. Says whether any in the hand moved. */
export function rearrange(change) {
  const before = new Map(looseCards().map((card) => [card.dataset.card, spotOf(card)]));
  change();
  const [flights, middle] = [[], inside(table.querySelector(".stage"))];
  let dealt = 0;
  for (const card of looseCards()) {
    const [was, now] = [before.get(card.dataset.card), spotOf(card)];
    // A card that is raised because it may be played has not changed its place.
    const hasMoved = was && (Math.abs(was.x - now.x) > 4 || Math.abs(was.y - now.y) > now.width / 3);
    if (hasMoved) flights.push([card, was]);
    else if (!was && !card.closest(".trick")) flights.push([card, middle, dealt++]);
  }
  if (flightTime() && !table.matches(".is-pacing")) clearTheWay(flights);
  flyIn(flights);
  return flights.some(([card]) => card.closest(".hand"));
}
