// Cards in flight.

import { paced } from "./dom.js";

const FLIGHT = 240;
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

export const flightTime = () => (reduced.matches ? 0 : paced(FLIGHT));

/** The transform that would put `card` on top of the rectangle `place`. */
function towards(card, place) {
  const here = card.getBoundingClientRect();
  const x = place.left + place.width / 2 - (here.left + here.width / 2);
  const y = place.top + place.height / 2 - (here.top + here.height / 2);
  return `translate(${x}px, ${y}px) scale(0.6)`;
}

export function flyIn(card, origin) {
  if (!flightTime()) return;
  card.animate({ transform: [towards(card, origin), "none"] }, { duration: flightTime(), easing: "ease-out" });
}

export function flyOut(card, destination) {
  if (!flightTime()) return;
  card.animate(
    { transform: ["none", towards(card, destination)], opacity: [1, 1, 0] },
    { duration: flightTime(), easing: "ease-in", fill: "forwards" },
  );
}
