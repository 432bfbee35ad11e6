// The players' form: choices carry the names as they are typed, and known players are a tap away.

import { withForm } from "../core/form-page.js";

// The small letter of I is ı in Turkish and i elsewhere, so all four count as one.
const folded = (text) => text.trim().replace(/[İIı]/g, "i").toLowerCase();

const BETWEEN_NAMES = /[,;\t\r\n]/;
const namesIn = (text) => text.split(BETWEEN_NAMES).map((name) => name.trim()).filter(Boolean);

/** Every name in the form, in order. */
export const playersIn = (form) =>
  [...form.querySelectorAll("[name^=name_]")].map((field) => field.value.trim()).filter(Boolean).concat(namesIn(form.elements.more?.value ?? ""));

withForm((form) => {
  const fields = [...form.querySelectorAll("[name^=name_]")];
  const known = document.getElementById("known");
  // Keep score has a box for any further names.
  const more = form.elements.more;
  const fold = more?.closest("details");
  const firstEmpty = () => fields.find((field) => !field.value.trim()) ?? (fold?.open ? more : undefined);
  const beingTyped = () => (target === more ? more?.value.split(BETWEEN_NAMES).at(-1) : target?.value) ?? "";
  let target = firstEmpty();

  function nameChoices() {
    for (const radio of form.querySelectorAll("[name=first_announcer], [name=neighbour]")) {
      const label = radio.nextElementSibling.firstElementChild;
      label.dataset.unnamed ??= label.textContent;
      label.textContent = fields[radio.value].value.trim() || label.dataset.unnamed;
    }
  }

  function offerKnown() {
    for (const button of form.querySelectorAll("[data-clears]")) {
      button.hidden = !document.getElementById(button.dataset.clears).value;
    }
    if (!known) return;
    const seated = playersIn(form).map(folded);
    const chips = [...known.children];
    const typed = folded(beingTyped());
    // A whole name in the field is about to be swapped for any other.
    const start = chips.some((chip) => folded(chip.textContent) === typed) ? "" : typed;
    for (const chip of chips) {
      const name = folded(chip.textContent);
      chip.hidden = seated.includes(name) || !name.startsWith(start);
    }
    known.hidden = !target || chips.every((chip) => chip.hidden);
    const row = target?.closest(".name-field, details");
    if (row && row.nextElementSibling !== known) row.after(known);
  }

  function sayWhatStarts() {
    if (!more) return;
    const count = playersIn(form).length;
    const isEvening = count > fields.length;
    for (const part of form.querySelectorAll("[data-for-three]")) part.hidden = isEvening;
    const start = document.getElementById("start");
    start.dataset.match ??= start.textContent;
    start.textContent = isEvening ? `${start.dataset.evening} (${count})` : start.dataset.match;
  }

  function addToMore(name) {
    const typed = beingTyped();
    // The beginning of the tapped name gives way to it. Any other text is a name of its own.
    const isWhole = [...known.children].some((chip) => folded(chip.textContent) === folded(typed));
    const before = !isWhole && folded(name).startsWith(folded(typed)) ? more.value.slice(0, more.value.length - typed.length) : more.value;
    more.value = [...namesIn(before), name, ""].join(", ");
  }

  function show() {
    sayWhatStarts();
    nameChoices();
    offerKnown();
  }

  form.addEventListener("input", ({ target: field }) => {
    if ([...fields, more].includes(field)) target = field;
    show();
  });

  fold?.addEventListener("toggle", () => {
    target = fold.open ? more : firstEmpty();
    show();
  });

  // A whole list that is pasted into a name's field goes into the box, in place of last time's names.
  form.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text");
    if (!more || !fields.includes(event.target) || namesIn(text).length < fields.length) return;
    event.preventDefault();
    for (const field of fields) if (field === event.target || field.value === field.defaultValue) field.value = "";
    more.value = [more.value.trim(), text.trim()].filter(Boolean).join("\n");
    fold.open = true;
    more.dispatchEvent(new Event("input", { bubbles: true }));
  });

  form.addEventListener("click", (event) => {
    const clears = event.target.closest("[data-clears]")?.dataset.clears;
    if (clears) {
      target = document.getElementById(clears);
      target.value = "";
      show();
      if (known.hidden) target.focus();
    } else if (event.target.parentElement === known) {
      if (target === more) addToMore(event.target.textContent);
      else target.value = event.target.textContent;
      target = target === more ? more : firstEmpty();
      show();
    } else if ([...fields, more].includes(event.target)) {
      target = event.target;
      show();
    }
  });

  show();
});
