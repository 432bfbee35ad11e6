// What stands around the table: dialogs, the sheet beside it, and a first-time player's guidance.

import { request } from "../core/connection.js";
import { preference, table } from "./dom.js";

const RETRY_AFTER = 2000;
const side = document.getElementById("side");
let sideShows;

async function fill(holder) {
  const reply = await request(holder.dataset.url);
  if (reply?.status === 200) holder.innerHTML = reply.html;
  else if (!reply && holder.offsetWidth) setTimeout(fill, RETRY_AFTER, holder);
}

export function refreshSide() {
  if (!side.offsetWidth || sideShows === table.dataset.sheet) return;
  sideShows = table.dataset.sheet;
  fill(side);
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
  const holder = opens && document.querySelector(`#${opens} [data-url]`);
  if (!holder) return;
  holder.replaceChildren();
  fill(holder);
});
document.addEventListener("change", showGuidance);
addEventListener("resize", refreshSide);
