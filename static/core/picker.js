// The game picker: a game fills in its house rules, and only what fits the others is offered.
// The server says what fits, and checks it again.

const valueOf = (form, rule) => (form.elements[rule].type === "checkbox" ? form.elements[rule].checked : form.elements[rule].value);

function fillIn(form, radio) {
  // A length that was chosen stays, if the new game can be that long.
  const { deals, ...values } = JSON.parse(radio.dataset.values);
  for (const [rule, value] of Object.entries(values)) form.elements[rule][typeof value === "boolean" ? "checked" : "value"] = value;
  form.elements.deals.options[0].textContent = radio.dataset.length;
  form.querySelector("#choose-game b").textContent = radio.parentElement.querySelector("b").textContent;
}

function offerWhatFits(picker, form) {
  const { earlyDrawsNeed, mostDeals, ownDeals } = JSON.parse(picker.dataset.fits);
  const needs = Object.entries(earlyDrawsNeed).map(([rule, value]) => [rule, String(value)]);
  const isEarly = valueOf(form, "draw_early");
  const row = (rule) => picker.querySelector(`[data-rule=${rule}]`);
  row("draw_early").hidden = !isEarly && needs.some(([rule, value]) => valueOf(form, rule) !== value);
  row("draw_first").hidden = isEarly;
  for (const [rule, value] of needs) {
    for (const radio of form.elements[rule]) radio.disabled = isEarly && radio.value !== value && !radio.checked;
  }

  const { deals, game } = form.elements;
  const most = valueOf(form, "repeat") ? Infinity : mostDeals[valueOf(form, "contracts")];
  for (const option of deals.options) option.hidden = option.disabled = (option.value || ownDeals[game.value]) > most;
  if (deals.selectedOptions[0].disabled) deals.value = deals.options[0].disabled ? "all" : "";

  const usual = JSON.parse(form.querySelector("[name=game]:checked").dataset.values);
  const rules = [...picker.querySelectorAll("[data-rule]")].map(({ dataset }) => dataset.rule);
  const count = rules.filter((rule) => String(valueOf(form, rule)) !== String(usual[rule])).length;
  const tag = picker.querySelector(".tag");
  tag.hidden = !count;
  tag.textContent = tag.dataset.text.replace("{count}", count);
}

function update() {
  const picker = document.querySelector(".picker");
  if (picker) offerWhatFits(picker, picker.closest("form"));
}

document.addEventListener("change", ({ target }) => {
  if (target.name === "game") fillIn(target.form, target);
  update();
});
// A tap has chosen; an arrow key is only passing.
document.addEventListener("click", ({ target, detail }) => detail && target.closest(".picker__game")?.closest("details").removeAttribute("open"));
document.addEventListener("htmx:afterSwap", update);
addEventListener("pageshow", update);
update();
