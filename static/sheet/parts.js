// Brings the page in line with a newer copy of itself, touching only the parts that differ.

const TICKET = "[name=csrfmiddlewaretoken], [name=request_id], [name=version]";
const shown = new WeakMap();

export const parse = (html) => new DOMParser().parseFromString(html, "text/html").getElementById("sheet");

// Every rendering has tickets of its own, which are no reason to replace what is being tapped.
function signature(part) {
  const copy = part.cloneNode(true);
  for (const field of copy.querySelectorAll(TICKET)) field.remove();
  return copy.innerHTML.replace(/\s+/g, " ").trim();
}

/** Call before any script changes the page. */
export function noteParts(root) {
  for (const part of root.querySelectorAll("[data-part]")) shown.set(part, signature(part));
}

export function patch(root, view, { except = null } = {}) {
  const focused = document.activeElement;
  for (const fresh of view.querySelectorAll("[data-part]")) {
    if (fresh.id === except) continue;
    const part = root.querySelector(`#${fresh.id}`);
    const wanted = signature(fresh);
    if (shown.get(part) === wanted) {
      const tickets = fresh.querySelectorAll(TICKET);
      part.querySelectorAll(TICKET).forEach((field, index) => (field.value = tickets[index].value));
    } else {
      shown.set(part, wanted);
      part.replaceChildren(...fresh.childNodes);
    }
  }
  if (!focused.isConnected) refocus(root, focused);
}

function refocus(root, former) {
  const same = former.id && root.querySelector(`#${former.id}:not(:disabled)`);
  (same || root.querySelector("h2[tabindex]"))?.focus({ preventScroll: true });
}
