// On a wide screen, a link with data-details opens its page in #details, beside the list. A phone
// follows the link, and fetches nothing for the pane. The address's hash names the chosen item.

import { sayConnectionIsNeeded } from "../core/connection.js";

const pane = document.getElementById("details");
const links = [...document.querySelectorAll("a[data-details]")];
const wide = matchMedia("screen and (min-width: 56rem)");
const itemOf = (link) => link.closest("[id]");
let chosen = null;

async function show(link) {
  chosen?.removeAttribute("aria-current");
  chosen = link;
  link.setAttribute("aria-current", "true");
  // Whatever the pane opens then leads back to this item.
  const url = new URL(link.href);
  url.searchParams.set("back", `${location.pathname}${location.search}#${itemOf(link).id}`);
  if (pane.dataset.script) await import(pane.dataset.script);
  htmx.trigger(pane, "htmx:abort");
  htmx.ajax("GET", url.href, { source: pane, target: pane, swap: "innerHTML scroll:top" }).catch(() => {});
}

function showFirst() {
  if (wide.matches && !chosen) show(links.find((link) => `#${itemOf(link).id}` === location.hash) ?? links[0]);
}

function choose(event) {
  if (!wide.matches || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.replaceState(null, "", `#${itemOf(event.currentTarget).id}`);
  show(event.currentTarget);
}

if (pane) {
  for (const link of links) link.addEventListener("click", choose);
  // Deleted or renamed away meanwhile: its own page says so.
  pane.addEventListener("htmx:beforeSwap", (event) => {
    const { xhr, target } = event.detail;
    if (target !== pane || (xhr.status === 200 && new URL(xhr.responseURL).pathname === chosen.pathname)) return;
    event.preventDefault();
    location.assign(chosen.href);
  });
  pane.addEventListener("htmx:sendError", ({ target }) => {
    if (target !== pane) return;
    pane.replaceChildren();
    sayConnectionIsNeeded();
  });
  wide.addEventListener("change", showFirst);
  showFirst();
}
