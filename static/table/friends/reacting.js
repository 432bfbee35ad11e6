// The dialog of phrases.

import { request } from "../../core/connection.js";
import { preference } from "../dom.js";
import { showNote } from "../voice.js";

const NO_CONTENT = 204;
const REFUSED = 422;
const dialog = document.getElementById("reactions");
const form = document.getElementById("phrases");
const mute = document.getElementById("mute-reactions");

// It is sent once: a phrase that arrived late would be about something else.
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  dialog.close();
  const reply = await request(form.action, { ...Object.fromEntries(new FormData(form)), reaction: event.submitter.value });
  if (reply?.status !== NO_CONTENT) showNote(reply?.status === REFUSED ? reply.html : dialog.dataset.unsent, 4);
});

// The setting itself is in the menu.
const showMute = () => (mute.checked = preference("reactions") === "off");
mute.addEventListener("change", () => {
  const setting = document.querySelector(`[data-preference=reactions][value=${mute.checked ? "off" : "on"}]`);
  setting.checked = true;
  setting.dispatchEvent(new Event("change", { bubbles: true }));
});
document.addEventListener("change", showMute);
addEventListener("pageshow", showMute);
showMute();
