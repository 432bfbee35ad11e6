// The dialog of phrases.

import { request } from "../../core/connection.js";
import { showNote } from "../voice.js";

const NO_CONTENT = 204;
const REFUSED = 422;
const dialog = document.getElementById("reactions");
const form = document.getElementById("phrases");

// It is sent once: a phrase that arrived late would be about something else.
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  dialog.close();
  const reply = await request(form.action, { ...Object.fromEntries(new FormData(form)), reaction: event.submitter.value });
  if (reply?.status !== NO_CONTENT) showNote(reply?.status === REFUSED ? reply.html : dialog.dataset.unsent, 4);
});
