// The one way to patch a page: bring an element in line with a newer copy of itself, touching only
// those of its data-part elements that differ. So focus, choices and open dialogs survive.

const WRITE_CONDITIONS = "[name=csrfmiddlewaretoken], [name=request_id], [name=version]";
const shown = new WeakMap();

const partsOf = (root) => [...(root.matches("[data-part]") ? [root] : []), ...root.querySelectorAll("[data-part]")];

/** The element with that id in a reply's text. */
export const parse = (html, id) => new DOMParser().parseFromString(html, "text/html").getElementById(id);

// These fields differ in every rendering, which is no reason to replace what is being tapped.
function signature(part) {
  const copy = part.cloneNode(true);
  for (const field of copy.querySelectorAll(WRITE_CONDITIONS)) field.remove();
  // Nor is the space between tags, which some replies leave out.
  return copy.innerHTML.replace(/\s+/g, " ").replaceAll("> <", "><").trim();
}

/** Call before any script changes the element. */
export function noteParts(root) {
  for (const part of partsOf(root)) if (!shown.has(part)) shown.set(part, signature(part));
}

/** A script is about to change these parts, so the next patch must replace them. */
export function markChanged(...ids) {
  for (const id of ids) shown.set(document.getElementById(id), null);
}

export function patch(root, fresh, { except = null } = {}) {
  const focused = root.contains(document.activeElement) && document.activeElement;
  for (const name of Object.keys(root.dataset)) if (!(name in fresh.dataset)) delete root.dataset[name];
  Object.assign(root.dataset, fresh.dataset);
  for (const source of partsOf(fresh).filter(({ id }) => id !== except)) {
    const part = document.getElementById(source.id);
    const wanted = signature(source);
    if (shown.get(part) === wanted) {
      const fields = source.querySelectorAll(WRITE_CONDITIONS);
      if (fields.length) part.querySelectorAll(WRITE_CONDITIONS).forEach((field, index) => (field.value = fields[index].value));
    } else {
      shown.set(part, wanted);
      part.replaceChildren(...document.importNode(source, true).childNodes);
      htmx.process(part);
    }
  }
  if (focused && !focused.isConnected) refocus(root, focused);
  root.dispatchEvent(new Event("parts:patched", { bubbles: true }));
}

function refocus(root, former) {
  const same = former.id && root.querySelector(`#${former.id}:not(:disabled)`);
  (same || root.querySelector("h2[tabindex]"))?.focus({ preventScroll: true });
}
