// The rulings on a deal, and the tricks that count after them. What a ruling moves is looked up in
// its table from the server (`ruling_table` in sheet/screens/outcomes.py), to which `text` is added here.

import { placeholder } from "./templates.js";

/** Those that a page or a view shows on its running deal. */
export const rulingsShown = (view) =>
  [...view.querySelectorAll("#situation [data-ruling]")].map((line) => ({ ...JSON.parse(line.dataset.ruling), text: line.textContent.trim() }));

export const keyOfRulings = (rulings) => rulings.map(({ key }) => key).join(" ");

export function rulingLine(view, { text, ...table }) {
  const line = placeholder(view, "ruling").firstElementChild;
  line.dataset.ruling = JSON.stringify(table);
  line.querySelector("span").textContent = text;
  return line;
}

/** A deal's rulings once `run` is saved. `view` is the sheet as the server rendered it. */
export function rulingsAfter(view, run, number) {
  let rulings = number === Number(view.dataset.number) ? rulingsShown(view) : [];
  for (const { fields, ruling, undoes, then } of run.filter(({ then }) => then.number === number)) {
    if (!then.announcement) rulings = [];
    else if (undoes) rulings = rulings.filter(({ key }) => key !== fields.ruling);
    else if (ruling && !rulings.some(({ key }) => key === ruling.key)) rulings.push(ruling);
  }
  return rulings;
}

/** The table of an agreement. `blank` is the server's for one that moves nothing, and `moved` follows its seats. */
export function agreement(blank, moved) {
  const key = blank.key.replace(/(\d+)=0/g, (_part, seat) => `${seat}=${moved[blank.seats.indexOf(seat)]}`);
  return { ...blank, key, moves: [moved] };
}

/** From a map of seats' ids to tricks as they lie, to those that count. Null if someone has too few to give. */
export function countedTricks(lying, rulings) {
  const tricks = new Map(lying);
  const paid = new Set();
  for (const { key, seats, moves, rows } of [...rulings].sort((one, other) => one.precedence - other.precedence)) {
    // A record may list one foul twice. Only agreements, which have no rows, add up.
    if (rows && paid.has(key)) continue;
    paid.add(key);
    const moved = moves[rows?.[tricks.get(seats[0])][tricks.get(seats[1])] ?? 0];
    seats.forEach((seat, index) => tricks.set(seat, tricks.get(seat) + moved[index]));
    if (Math.min(...tricks.values()) < 0) return null;
  }
  return tricks;
}
