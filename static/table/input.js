// Taps and keys.

import { ignoreDoubleTaps } from "../core/double-tap.js";
import { table } from "./dom.js";
import { askForHint, clearHint } from "./hint.js";
import { layOwnCard } from "./pacing.js";
import { isBusy, send, submission } from "./server.js";
import { clearNote, showNote } from "./voice.js";

const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const OPEN_CARDS = '.slot[aria-disabled="false"], [name=bury]';
const FIRST_CHOICES = ["#come-back", "#tap-on", "#rematch", "#claim", ".announcement:enabled", "[name=take]", ".source button", "#stop", OPEN_CARDS];

let usesKeyboard = false;

/** Act as if the player had pressed `button`. */
export function press(button) {
  if (isBusy()) return;
  const posted = submission(button);
  clearNote();
  clearHint();
  if (button.matches(".slot--playable")) {
    layOwnCard(button);
    document.getElementById("take-back")?.removeAttribute("disabled");
  }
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
    // A card is regretted while the bots are answering it.
    if (button.id === "take-back") document.addEventListener("table:ready", () => press(button), { once: true });
    return;
  }
  const reason = whyNot(button);
  if (reason) showNote(reason, 3);
  else if (button.id === "hint") askForHint(button);
  else press(button);
}

function onKey(event) {
  usesKeyboard = true;
  if (event.key === "Enter" && event.target.name === "take") {
    // Left alone, Enter would press the form's first button.
    event.preventDefault();
    event.target.checked = true;
    table.querySelector(OPEN_CARDS).focus();
  } else if (event.key === "Enter" && event.target.name === "bury") {
    event.preventDefault();
    event.target.click();
  } else if (event.key in ARROWS && event.target.closest(".slot")) {
    event.preventDefault();
    const open = [...table.querySelectorAll(OPEN_CARDS)];
    open.at((open.indexOf(event.target) + ARROWS[event.key]) % open.length)?.focus();
  } else if (event.key in ARROWS) {
    recoverFocus();
  }
}

/** When the focused control has gone, a keyboard player is put on the next thing to do. */
export function recoverFocus() {
  if (!usesKeyboard || document.activeElement !== document.body) return;
  FIRST_CHOICES.map((selector) => table.querySelector(selector)).find(Boolean)?.focus();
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
document.addEventListener("keydown", onKey);
document.addEventListener("pointerdown", () => (usesKeyboard = false));
