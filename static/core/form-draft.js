// What is typed into a page's one form outlasts a reload, and Back and Forward.
// A form that holds `data-resumes` is also taken up on a new visit. Other scripts import this one,
// so that they find the form restored.

const KEY = `batak.draft.${location.pathname}`;
const TOKEN = "csrfmiddlewaretoken";

export const currentForm = () => document.querySelector("form[data-in-place]");

// The form's inside as the server sent it, before scripts changed it.
let html;
let isTouched = false;

/** Where storage is switched off or full, there is no draft. */
function inStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

function saveDraft() {
  const draft = { html, values: [...new FormData(currentForm())].filter(([name]) => name !== TOKEN) };
  inStorage((storage) => storage.setItem(KEY, JSON.stringify(draft)));
}

export function discardDraft() {
  isTouched = false;
  inStorage((storage) => storage.removeItem(KEY));
}

function fillIn(form, values) {
  for (const field of form.querySelectorAll(`:is(input, select, textarea)[name]:enabled:not([name=${TOKEN}])`)) {
    const value = values.get(field.name);
    if (["checkbox", "radio"].includes(field.type)) field.checked = values.getAll(field.name).includes(field.value);
    else if (field.options ? [...field.options].some((option) => option.value === value) : value !== null) field.value = value;
  }
}

function restore(form) {
  html = form.innerHTML;
  const draft = inStorage((storage) => JSON.parse(storage.getItem(KEY)));
  if (!draft) return;
  const values = new URLSearchParams(draft.values);
  const isOutdated = values.get("seen") !== (form.elements.seen?.value ?? null);
  const isSameVisit = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  if (!isSameVisit && (isOutdated || !form.querySelector("[data-resumes]"))) return discardDraft();
  if (isOutdated) {
    // The sheet has changed. The form comes back as it was, and on saving the server shows what collides.
    const token = form.elements[TOKEN].value;
    form.innerHTML = html = draft.html;
    form.elements[TOKEN].value = token;
  }
  fillIn(form, values);
  isTouched = true;
  saveDraft();
}

function noteChange({ type, target }) {
  // Keypads and lists of names fill in fields by buttons, which fire no input event.
  if (!currentForm().contains(target) || (type === "click" && !target.closest("button"))) return;
  isTouched = true;
  saveDraft();
}

if (currentForm()) {
  restore(currentForm());
  // On the window, so that the form's own scripts have had their turn.
  for (const type of ["input", "change", "click"]) addEventListener(type, noteChange);
  document.addEventListener("htmx:afterSwap", () => {
    html = currentForm().innerHTML;
    if (isTouched) saveDraft();
  });
}
