// A page whose one form htmx sends (core/sent_in_place.html). A refusal is swapped in, and success
// replaces the page in the history. So Back never meets a sent form, or one that starts a match again.

import { adviceIn, sayConnectionIsNeeded } from "./connection.js";
import { currentForm, discardDraft } from "./form-draft.js";

/** Call `wire` with the form, now and whenever a refusal has brought a new one. */
export function withForm(wire) {
  wire(currentForm());
  document.addEventListener("htmx:afterSwap", () => wire(currentForm()));
}

function showFault() {
  const fault = currentForm().querySelector("[autofocus]") ?? currentForm().querySelector("[role=alert]");
  if (fault?.autofocus) fault.focus({ preventScroll: true });
  fault?.scrollIntoView({ block: "center" });
}

document.addEventListener("htmx:beforeOnLoad", (event) => {
  const address = event.detail.xhr.getResponseHeader("HX-Redirect");
  if (!address) return;
  event.preventDefault();
  discardDraft();
  location.replace(address);
});

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  if (!adviceIn(xhr)) return sayConnectionIsNeeded();
  document.getElementById("advice")?.remove();
  const advice = Object.assign(document.createElement("p"), { id: "advice", className: "notice notice--error" });
  advice.setAttribute("role", "alert");
  advice.textContent = adviceIn(xhr);
  currentForm().prepend(advice);
  advice.scrollIntoView({ block: "center" });
});

document.addEventListener("htmx:afterSettle", showFault);
document.addEventListener("htmx:sendError", sayConnectionIsNeeded);
document.addEventListener("htmx:timeout", sayConnectionIsNeeded);
