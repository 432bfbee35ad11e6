// Taps on the table's cards and buttons.

import { ignoreDoubleTaps } from "../core/double-tap.js";
import { swapWithKupon } from "./cards.js";
import { table } from "./dom.js";
import { askForHint, clearHint } from "./hint.js";
import { leaveChoice } from "./keys.js";
import { layOwnCard } from "./pacing.js";
import { isBusy, send, submission } from "./server.js";
import { sound } from "./sound.js";
import { clearNote, showNote } from "./voice.js";

/** Act as if the player had pressed `button`. */
export function press(button) {
  if (isBusy()) return;
  const posted = submission(button);
  clearNote();
  clearHint();
  leaveChoice();
  if (button.name === "move") document.getElementById("take-back")?.removeAttribute("disabled");
  if (button.matches(".slot--playable")) layOwnCard(button);
  if (button.matches(".slot--offered")) swapWithKupon(button);
  send(posted);
}

function whyNot(button) {
  const prompt = table.querySelector(".prompt, [data-say]")?.textContent;
  if (button.getAttribute("aria-disabled") === "true") return button.dataset.why || prompt;
  if (button.name === "give" && !table.querySelector("[name=take]:checked")) return prompt;
  return "";
}

function onSubmit(event) {
  if (event.target.id !== "move") return;
  event.preventDefault();
  const button = event.submitter;
  if (!button) return;
  if (isBusy()) {
    // The menu can be used while moves are being shown, as when a move is regretted.
    if (button.closest("#menu")) document.addEventListener("table:ready", () => press(button), { once: true });
    return;
  }
  const reason = whyNot(button);
  if (reason) {
    showNote(reason, 3);
    sound("refused");
  } else if (button.id === "hint") {
    askForHint(button);
  } else {
    press(button);
  }
}

/** The button waits for as many cards as must be buried, and no more can be chosen. */
export function countBuried({ target } = {}) {
  const button = document.getElementById("bury");
  if (!button) return;
  const chosen = () => table.querySelectorAll("[name=bury]:checked").length;
  if (chosen() > button.value && target?.name === "bury") {
    target.checked = false;
    showNote(table.querySelector(".prompt").textContent, 3);
  }
  button.setAttribute("aria-disabled", chosen() !== Number(button.value));
}

table.addEventListener("change", countBuried);
document.addEventListener("submit", onSubmit);
ignoreDoubleTaps(table, '[aria-busy="true"] :not(.bar *, [data-opens], [data-opens] *), button[form=move]:not([aria-disabled="true"])');
