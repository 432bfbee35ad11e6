// The game picker: a game fills in its house rules, and only what fits the others is offered.
// The server says what fits, and checks it again.

import "./form-draft.js";

const valueOf = (form, rule) => String(form.elements[rule].type === "checkbox" ? form.elements[rule].checked : form.elements[rule].value);
const chosenGame = (form) => form.querySelector("[name=game]:checked");
const usualRules = (form) => JSON.parse(chosenGame(form).dataset.values);
// Each length field's options as the server sent them. Safari cannot hide one, so they are taken out.
const lengths = new WeakMap();

function fillInGame(form) {
  const { deals, ...values } = usualRules(form);
  for (const [rule, value] of Object.entries(values)) form.elements[rule][typeof value === "boolean" ? "checked" : "value"] = value;
}

function offerEarlyDraws(form, { earlyDrawsNeed }) {
  const needs = Object.entries(earlyDrawsNeed).map(([rule, value]) => [rule, String(value)]);
  const isEarly = form.elements.draw_early.checked;
  const row = (rule) => form.querySelector(`[data-rule=${rule}]`);
  row("draw_early").hidden = !isEarly && needs.some(([rule, value]) => valueOf(form, rule) !== value);
  row("draw_first").hidden = isEarly;
  for (const [rule, value] of needs) {
    for (const radio of form.elements[rule]) radio.disabled = isEarly && radio.value !== value && !radio.checked;
  }
}

/** Each number of deals once. A chosen length stays for as long as it fits. */
function offerLengths(form, { dealsForAll, openEnd }) {
  const select = form.elements.deals;
  if (!lengths.has(select)) lengths.set(select, [...select.options].map(({ value, text }) => ({ value, text })));
  const all = dealsForAll[valueOf(form, "contracts")];
  const countOf = (value) => Number(value || usualRules(form).deals) || all;
  const ending = Object.keys(openEnd.names).find((rule) => Number(valueOf(form, rule)));
  const former = select.value;
  const options = lengths
    .get(select)
    .filter(({ value }) => Number(value) && (form.elements.repeat.checked || Number(value) <= all))
    .map(({ value, text }) => {
      const name = ending && Number(value) === openEnd.deals ? openEnd.names[ending].replace("{value}", valueOf(form, ending)) : text;
      return new Option(name, [former, ""].find((each) => countOf(each) === Number(value)) ?? value);
    });
  const withCountOf = (value) => options.find((option) => countOf(option.value) === countOf(value));
  select.replaceChildren(...options);
  select.value = (withCountOf(former) ?? withCountOf("") ?? options.at(-1)).value;
}

function sayWhatIsChosen(form) {
  form.querySelector("#choose-game b").textContent = chosenGame(form).parentElement.querySelector("b").textContent;
  const usual = usualRules(form);
  const changed = [...form.querySelectorAll("[data-rule]")].filter(({ dataset: { rule } }) => valueOf(form, rule) !== String(usual[rule]));
  const tag = form.querySelector("#other-rules .tag");
  tag.hidden = !changed.length;
  tag.textContent = tag.dataset.text.replace("{count}", changed.length);
  for (const words of form.querySelectorAll("[data-follows]")) {
    words.textContent = JSON.parse(words.dataset.texts)[valueOf(form, words.dataset.follows)];
  }
}

function update({ target } = {}) {
  const picker = document.querySelector(".picker");
  if (!picker) return;
  const form = picker.closest("form");
  const fits = JSON.parse(picker.dataset.fits);
  if (target?.name === "game") fillInGame(form);
  form.elements.folded_game.value = chosenGame(form).value;
  offerEarlyDraws(form, fits);
  if (target !== form.elements.deals) offerLengths(form, fits);
  sayWhatIsChosen(form);
}

function closeList(choice) {
  const list = choice.closest("details");
  list.open = false;
  list.querySelector("summary").focus();
}

document.addEventListener("change", update);
// A tap or Enter has chosen; an arrow key is only passing.
document.addEventListener("click", ({ target, detail }) => {
  const choice = detail && target.closest(".picker__game");
  // A label passes its click on to its field only after this.
  if (choice) setTimeout(closeList, 0, choice);
});
document.addEventListener("keydown", (event) => {
  if (event.target.name !== "game" || !["Enter", "Escape"].includes(event.key)) return;
  event.preventDefault();
  closeList(event.target);
});
document.addEventListener("htmx:afterSwap", update);
addEventListener("pageshow", update);
update();
