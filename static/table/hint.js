// Asking the expert, and pointing at what it would do.

import { request } from "../core/connection.js";
import { parse } from "../core/parts.js";
import { room, table } from "./dom.js";
import { submission } from "./server.js";
import { showNote } from "./voice.js";

// In seconds.
const LONGEST_THOUGHT = 60;
const TIME_TO_READ = 12;

export function clearHint() {
  for (const control of table.querySelectorAll(".is-hinted")) control.classList.remove("is-hinted");
}

function controlsFor(move) {
  const [verb, ...cards] = move.split(" ");
  if (verb === "bury") return table.querySelectorAll(cards.map((card) => `#card-${card}`).join());
  const [take, give] = cards;
  const selector = verb === "swap" ? `#kupon-${take}, #card-${give}` : `[name=move][value="${move}"]`;
  return table.querySelectorAll(selector);
}

export function pointAt({ dataset: { move } }) {
  const controls = move ? controlsFor(move) : [];
  for (const control of controls) control.classList.add("is-hinted");
  if (document.activeElement.matches("#hint:focus-visible")) controls[0]?.focus();
}

export async function askForHint(button) {
  const { url, values } = submission(button);
  const reply = await request(url, values);
  const moved = values.request_id !== button.form?.elements.request_id.value;
  if (!reply || moved) return;
  const found = parse(reply.html, "hint-note") ?? parse(reply.html, "advice");
  if (!found) return showNote(room.dataset.failed);
  const note = document.importNode(found, true);
  const show = () => {
    showNote(note, note.querySelector("live-stream") ? LONGEST_THOUGHT : TIME_TO_READ);
    pointAt(note);
  };
  note.addEventListener("parts:patched", show);
  show();
}
