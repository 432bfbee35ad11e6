// The paper form: each deal names its announcer, and a phone's number pad gains the minus that it lacks.

import { withForm } from "../core/form-page.js";

function show(form) {
  const first = [...form.elements.first].findIndex((radio) => radio.checked);
  for (const name of form.querySelectorAll("[data-announcer]")) {
    name.textContent = name.parentElement.querySelectorAll("[hidden]")[first]?.textContent ?? name.textContent;
  }
  for (const button of form.querySelectorAll("[data-negates]")) {
    button.hidden = form.elements.numbers.value !== "scores";
    document.getElementById(button.dataset.negates).inputMode = "numeric";
  }
}

function negate(field) {
  const [, minus, digits] = field.value.match(/^\s*(?:([-−–])|\+)?(.*)/);
  field.value = minus ? digits : `−${digits}`;
  field.focus();
  field.setSelectionRange(field.value.length, field.value.length);
}

withForm((form) => {
  form.addEventListener("change", () => show(form));
  form.addEventListener("click", ({ target }) => target.dataset.negates && negate(document.getElementById(target.dataset.negates)));
  show(form);
});
