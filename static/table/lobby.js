// Sends the lobby's forms without leaving the page, and again until the server has answered.

import { parse } from "../core/parts.js";
import { request, untilAnswered } from "../core/connection.js";

const lobby = document.getElementById("lobby");
const refusal = document.getElementById("refusal");

function closeMenus(except) {
  for (const menu of lobby.querySelectorAll("details[open]")) menu.open = menu === except;
}

async function send(form, button) {
  const values = { ...Object.fromEntries(new FormData(form)), lobby: lobby.dataset.pageKey };
  if (button?.name) values[button.name] = button.value;
  // Each tap is a write of its own, even if the form has not been drawn again since the last.
  values.request_id = crypto.getRandomValues(new Uint32Array(4)).join("");
  form.closest("dialog")?.close();
  form.closest("details")?.querySelector("summary").focus();
  closeMenus();
  lobby.setAttribute("aria-busy", "true");
  const reply = await untilAnswered(() => request(form.action, values));
  lobby.removeAttribute("aria-busy");
  const fresh = parse(reply.html, "lobby");
  // The table is gone, or the reader's seat is: the page will say which.
  if (!fresh) return location.reload();
  refusal.textContent = fresh.dataset.refusal ?? "";
  refusal.hidden = !fresh.dataset.refusal;
  if (!refusal.hidden) refusal.scrollIntoView({ block: "nearest" });
  document.querySelector("live-stream").deliver(fresh);
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-changes-lobby]")) return;
  event.preventDefault();
  if (!lobby.hasAttribute("aria-busy")) send(event.target, event.submitter);
});
document.addEventListener("click", ({ target }) => closeMenus(target.closest("details")));
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenus());
