// What stands around the table: dialogs, the sheet beside it, and a first-time player's guidance.

import { preference, table } from "./dom.js";

const side = document.getElementById("side");
let sideShows;

export function refreshSide() {
  if (!side.offsetWidth || sideShows === table.dataset.sheet) return;
  sideShows = table.dataset.sheet;
  htmx.process(side); // This may run before htmx has gone over the page.
  htmx.trigger(side, "refresh");
}

/** A phase's line is shown throughout the deal in which this browser first meets the phase. */
export function showGuidance() {
  const guide = table.querySelector(".guide");
  if (!guide) return;
  let isFirstTime = true;
  try {
    isFirstTime = (localStorage[`batak.guided.${guide.dataset.guide}`] ??= table.dataset.deal) === table.dataset.deal;
  } catch {
    // Without storage, every time is the first.
  }
  guide.hidden = !(preference("guidance") === "on" || (preference("guidance") === "first" && isFirstTime));
}

document.addEventListener("click", ({ target }) => {
  const opens = target.closest("[data-opens]")?.dataset.opens;
  const holder = opens && document.querySelector(`#${opens} [hx-get]`);
  if (!holder) return;
  holder.replaceChildren();
  htmx.trigger(holder, "refresh");
});
document.addEventListener("change", showGuidance);
addEventListener("resize", refreshSide);
