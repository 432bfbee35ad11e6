// What an unsaved deal leads to: the next draws, or the end of the match. Both are looked up in
// tables from the server (sheet/screens/outcomes.py).

import { placeholder, turnOf, withValues } from "./templates.js";

const tablesFor = (view, deal) => view.querySelector(`template[data-contracts~="${deal.fields.announcement}"]`)?.dataset;
const nameOf = (view, seat) => view.querySelector(`#board [data-seat="${seat}"]`).dataset.name;
const cancelsDraws = (view, announcement) => view.querySelector(`#placeholder-${announcement}`).content.querySelector("[data-cancels-draws]");

/** The news that this deal has won the match, if it has. `totals` is by the seats' ids. */
export function endingAfter(view, deal, totals) {
  const knockouts = tablesFor(view, deal)?.knockouts.split(" ") ?? [];
  const winner = deal.result.find(({ tricks }) => knockouts.includes(String(tricks)));
  if (winner) return placeholder(view, "knockout", { name: nameOf(view, winner.seat), tricks: winner.tricks });

  const goal = view.querySelector("#placeholder-race")?.dataset.total;
  const best = Math.max(...totals.values());
  if (!goal || best < Number(goal)) return null;
  const leaders = [...totals.keys()].filter((seat) => totals.get(seat) === best);
  return placeholder(view, "race", { names: leaders.map((seat) => nameOf(view, seat)).join(", ") });
}

/** The list of the draws that a deal has earned. Without one, those of the last saved deal. */
function earnedBy(view, deal) {
  const list = placeholder(view, "saved-draws").firstElementChild;
  if (!deal) return list;
  const seats = turnOf(view, deal.from.number).dataset.seats.split(" ");
  const [first, second] = seats.map((id) => deal.result.find(({ seat }) => seat === id)?.tricks);
  const cell = tablesFor(view, deal)?.draws.split(";")[first].split(",")[second] ?? "";
  const sentences = [...cell.matchAll(/(.)(.)(.)/g)].map(([, by, source, cards]) => {
    const sentence = placeholder(view, "draw-sentences").children[cards - 1];
    return withValues(sentence, { by: nameOf(view, seats[by]), source: nameOf(view, seats[source]) });
  });
  list.replaceChildren(...sentences);
  return list;
}

/** What to say of the draws that follow `deal`, given the `announcement` or else the contracts `left`. */
export function drawsAhead(view, deal, announcement, left) {
  if (announcement && cancelsDraws(view, announcement)) return [];
  const list = earnedBy(view, deal);
  const note = (name) => placeholder(view, `draws-${name}`);
  if (!list.children.length) return [note("none")];
  if (announcement) return [list, note("announced")];
  const cancelling = left.filter((contract) => cancelsDraws(view, contract));
  if (cancelling.length === left.length) return [note("no-suit-left")];
  return [list, note(cancelling.length ? "unless" : "certain")];
}
