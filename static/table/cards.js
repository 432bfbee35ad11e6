// What the page does to the cards ahead of the server's next word.

import { markChanged } from "../core/parts.js";
import { table } from "./dom.js";
import { flyIn, inside, rearrange, spotOf } from "./motion.js";
import { sound } from "./sound.js";

// In milliseconds.
const CLOSING_AFTER = 60;

export const placeOf = (seat) => table.querySelector(`.trick__place[data-seat="${seat}"]`);
export const chairOf = (seat) => table.querySelector(`.chair[data-seat="${seat}"]`);
export const avatarOf = (seat) => chairOf(seat).querySelector(".avatar");
export const inHand = (card) => table.querySelector(`.hand [data-card="${card.dataset.card}"]`);

function closeHole(slot) {
  const fan = slot.parentElement;
  if ([...fan.children].indexOf(slot) < fan.dataset.cut) fan.dataset.cut--;
  slot.remove();
}

/** The card sets off first. The hole closes a moment later, long before the next card is due. */
function playFromHand(card, seat) {
  const [slot, from] = [card.parentElement, spotOf(card)];
  placeOf(seat).replaceChildren(card);
  flyIn([[card, from]]);
  setTimeout(() => slot.isConnected && rearrange(() => closeHole(slot)), CLOSING_AFTER);
}

export function lay(card, seat) {
  const held = inHand(card);
  if (held) {
    playFromHand(held, seat);
  } else {
    placeOf(seat).replaceChildren(card);
    flyIn([[card, { ...spotOf(avatarOf(seat)), width: card.offsetWidth / 3 }]]);
  }
  sound("card");
}

/** The card in a slot changes places with the chosen one of the kupon. */
export function swapWithKupon(slot) {
  const choice = table.querySelector("[name=take]:checked");
  const [given, taken] = [slot.querySelector(".card"), choice.nextElementSibling];
  markChanged("stage", "hand");
  rearrange(() => {
    choice.checked = false;
    given.replaceWith(taken);
    choice.after(given);
  });
  sound("card");
}

export function deal(fan) {
  const hand = document.getElementById("hand");
  hand.querySelector(".fan")?.replaceChildren();
  rearrange(() => hand.querySelector(".fan")?.replaceWith(fan));
  const middle = inside(table.querySelector(".stage"));
  flyIn([...table.querySelectorAll(".opponents .backs")].map((backs, turn) => [backs, middle, turn * 6]));
  sound("deal");
}

export function clearTrick() {
  for (const place of table.querySelectorAll(".trick__place")) {
    place.replaceChildren();
    place.classList.remove("wins");
  }
}
