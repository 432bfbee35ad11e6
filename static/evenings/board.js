// An evening's board: it turns its own pages, and keeps the screen on.

import { keepAwake } from "../core/wake-lock.js";

// In milliseconds.
const PAGE_SHOWN_FOR = 8000;
const CONTROLS_SHOWN_FOR = 3000;
// A long name shrinks to this share of its size, but not below 12px, before it is cut.
const SMALLEST_NAME = 0.55;

const board = document.getElementById("board");
const fullScreen = document.getElementById("full-screen");
// Counted here and not in the page, so that an update leaves each list on its page.
let turns = 0;
let hideControls;

function showPages() {
  for (const list of board.querySelectorAll("[data-pages]")) {
    for (const selector of ["[data-page]", "[data-dot]"]) {
      const pages = list.querySelectorAll(selector);
      pages.forEach((page, index) => page.toggleAttribute("data-current", index === turns % pages.length));
    }
  }
  fitNames();
}

function fitNames() {
  const names = [...board.querySelectorAll(":is(h1, li) span.name, .tv-card p")];
  for (const name of names) name.style.fontSize = "";
  const shares = names.map((name) => (name.scrollWidth > name.clientWidth ? (name.clientWidth / name.scrollWidth) * 0.98 : 1));
  const sizes = names.map((name) => parseFloat(getComputedStyle(name).fontSize));
  names.forEach((name, index) => {
    if (shares[index] < 1) name.style.fontSize = `${Math.max(sizes[index] * Math.max(shares[index], SMALLEST_NAME), 12)}px`;
  });
}

function showControls() {
  document.body.toggleAttribute("data-pointing", true);
  clearTimeout(hideControls);
  hideControls = setTimeout(() => document.body.removeAttribute("data-pointing"), CONTROLS_SHOWN_FOR);
}

setInterval(() => {
  turns += 1;
  showPages();
}, PAGE_SHOWN_FOR);
board.addEventListener("parts:patched", showPages);
board.addEventListener("parts:patched", keepAwake(() => true));
addEventListener("resize", fitNames);
showPages();

for (const name of ["pointermove", "pointerdown"]) addEventListener(name, showControls);
showControls();

fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()));
