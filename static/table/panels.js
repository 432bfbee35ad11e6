// What stands around the table: dialogs, the sheet beside it, and a first-time player's guidance.

import { preference, table } from "./dom.js";

// In milliseconds.
const GLANCE = 1000;

const side = document.getElementById("side");
let sideShows;
let glance;

export function refreshSide() {
  if (!side.offsetWidth || sideShows === table.dataset.sheet) return;
  sideShows = table.dataset.sheet;
  htmx.process(side); // This may run before htmx has gone over the page.
  htmx.trigger(side, "refresh");
}

/** Nothing hides it or lies over it: no style, no news and no dialog. */
function isInView(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return !document.hidden && element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

function rememberOnceSeen(guide, key) {
  const wasInView = isInView(guide);
  glance = setTimeout(() => {
    if (wasInView && isInView(guide)) localStorage[key] = table.dataset.deal;
    else if (guide.isConnected) rememberOnceSeen(guide, key);
  }, GLANCE);
}

/** A tip is shown until the end of the deal in which it was first seen in this browser. */
export function showGuidance() {
  clearTimeout(glance);
  const guide = table.querySelector(".guide");
  if (!guide) return;
  const key = `batak.guided.${guide.dataset.guide}`;
  let seenIn;
  try {
    seenIn = localStorage.getItem(key);
  } catch {
    // Without storage, every time is the first.
  }
  const isFirstTime = !seenIn || seenIn === table.dataset.deal;
  guide.hidden = !(preference("guidance") === "on" || (preference("guidance") === "first" && isFirstTime));
  if (seenIn === null && !guide.hidden) rememberOnceSeen(guide, key);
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
