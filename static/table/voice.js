// What the table says: aloud to a screen reader, and in the news at the foot of the stage.

import { table } from "./dom.js";

const LINES_KEPT = 12;
const spoken = document.getElementById("spoken");
const toast = document.getElementById("toast");
const notesSaid = new Set();
let lastPrompt = "";
let toastTimer;

export function say(text) {
  if (!text.trim()) return;
  spoken.append(Object.assign(document.createElement("p"), { textContent: text.trim() }));
  if (spoken.childElementCount > LINES_KEPT) spoken.firstElementChild.remove();
}

/** Say what the table is waiting for, once for each position, after any note that is new in this deal. */
export function sayPrompt() {
  for (const { textContent } of table.querySelectorAll("[data-say-once]")) {
    const note = `${table.dataset.deal} ${textContent}`;
    if (!notesSaid.has(note)) say(textContent);
    notesSaid.add(note);
  }
  const text = table.querySelector(".stage [data-say]")?.textContent ?? "";
  const prompt = `${table.dataset.cursor} ${text}`;
  if (prompt !== lastPrompt) say(text);
  lastPrompt = prompt;
}

export function clearNote() {
  clearTimeout(toastTimer);
  toast.replaceChildren();
}

/** Show a text or an element for `seconds`, or until it is tapped or the player moves. */
export function showNote(note, seconds = 6) {
  clearNote();
  toast.append(note instanceof Node ? note : Object.assign(document.createElement("p"), { className: "notice", textContent: note }));
  toastTimer = setTimeout(clearNote, seconds * 1000);
}

toast.addEventListener("click", clearNote);
toast.before(document.getElementById("connection"));
