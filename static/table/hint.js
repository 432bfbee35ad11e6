// Asking the expert, and pointing at what it would do.

import { request } from "../core/connection.js";
import { parse, room, table } from "./dom.js";
import { submission } from "./server.js";
import { showNote } from "./voice.js";

export function clearHint() {
  for (const control of table.querySelectorAll(".is-hinted")) control.classList.remove("is-hinted");
}

function controlsFor(move) {
  const [verb, take, give] = move.split(" ");
  const selector = verb === "swap" ? `#kupon-${take}, #card-${give}` : `[name=move][value="${move}"]`;
  return table.querySelectorAll(selector);
}

export async function askForHint(button) {
  const { url, body } = submission(button);
  const reply = await request(url, body);
  const moved = body.get("request_id") !== button.form?.elements.request_id.value;
  if (!reply || moved) return;
  const note = parse(reply.html).querySelector(".notice");
  showNote(note ? document.importNode(note, true) : room.dataset.failed, 12);
  if (!note?.dataset.move) return;
  for (const control of controlsFor(note.dataset.move)) control.classList.add("is-hinted");
}
