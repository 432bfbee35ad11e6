// Correcting a deal: what it said is crossed out as soon as the form says otherwise.

import { Pad } from "./pad.js";

const form = document.getElementById("form");
const padElement = form.querySelector(".pad");
const pad = padElement && new Pad(padElement, { onChange: crossOut });

function crossOut() {
  const { announcement, tricks } = form.querySelector("#written").dataset;
  const chosen = form.elements.announcement?.value ?? announcement;
  const changed = { announcement: chosen !== announcement, tricks: Boolean(pad) && pad.counts?.join() !== tricks };
  for (const words of form.querySelectorAll("[data-written]")) {
    words.classList.toggle("written__crossed", changed[words.dataset.written]);
  }
}

form.addEventListener("change", crossOut);
crossOut();
