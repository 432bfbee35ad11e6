// What every page has: live parts, dialogs, and copying or sending a text.

import "./leaving.js";
import "./live.js";

// The clipboard API needs HTTPS, which phones on a home network do not have.
async function copy(text, button) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const field = Object.assign(document.createElement("textarea"), { value: text, className: "unseen" });
  button.after(field);
  field.select();
  document.execCommand("copy");
  field.remove();
  button.focus();
}

async function copyAndConfirm(button) {
  await copy(button.dataset.copy, button);
  const label = (button.dataset.label ??= button.textContent);
  button.textContent = button.dataset.done;
  setTimeout(() => (button.textContent = label), 2000);
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLDialogElement) return target.close(); // The backdrop.
  const button = target.closest("[data-opens], [data-closes], [data-copy], [data-share]");
  if (!button) return;
  const { opens, closes, share } = button.dataset;
  if (closes !== undefined) button.closest("dialog").close();
  if (opens) document.getElementById(opens).showModal();
  if (share) navigator.share({ text: share }).catch(() => {}); // Cancelled.
  if (button.dataset.copy) copyAndConfirm(button);
});

function offerSending() {
  for (const button of document.querySelectorAll("[data-share]")) button.hidden = !navigator.share;
}

for (const change of ["htmx:afterSwap", "parts:patched"]) document.addEventListener(change, offerSending);
offerSending();
