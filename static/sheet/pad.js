// The keypad for tricks. It fills the players' fields in turn. After two it previews the third, which
// the server works out unless it is tapped too. Scores are looked up in what the server sent.

import { countedTricks } from "./rulings.js";
import { placeholder } from "./templates.js";

export const signed = (number) => (number > 0 ? `+${number}` : String(number).replace("-", "−"));
export const tone = (number) => (number > 0 ? "gain" : number < 0 ? "loss" : "level");

const sum = (fields) => fields.reduce((total, field) => total + Number(field.value), 0);

export class Pad {
  /** `draft` is what `onChange` was last given for this deal. */
  constructor(element, { draft = null, rulings = [], onChange = () => {} } = {}) {
    this.element = element;
    this.rulings = rulings;
    this.onChange = onChange;
    this.fields = [...element.querySelectorAll("input")];
    this.keys = [...element.querySelectorAll(".pad__keys button")];
    this.total = Number(this.fields[0].max);
    // The fields that were entered here. A correction starts with none.
    this.entered = [];
    this.active = this.firstField;
    if (draft) this.restore(draft);
    else if (this.filled.length === 1) this.resumeAfter(this.filled[0]);

    for (const field of this.fields) {
      field.inputMode = "none";
      field.addEventListener("focus", () => this.choose(field));
      field.addEventListener("click", () => this.choose(field));
      field.addEventListener("input", () => this.typed(field));
    }
    for (const key of this.keys) key.addEventListener("click", () => this.press(key.value));
    this.show();
  }

  get firstField() {
    return this.fields.find((field) => "first" in field.dataset);
  }

  get filled() {
    return this.fields.filter((field) => field.value !== "");
  }

  /** By seat, with the missing one previewed; null until they make a whole deal. */
  get counts() {
    const { filled, fields } = this;
    const rest = this.total - sum(filled);
    if (filled.length < fields.length - 1 || fields.some((field) => !field.validity.valid)) return null;
    if (rest < 0 || (rest > 0 && filled.length === fields.length)) return null;
    return fields.map((field) => (field.value === "" ? rest : Number(field.value)));
  }

  /** Each seat's score, and the tricks that count after the deal's rulings. */
  get result() {
    const { counts, fields } = this;
    const counted = counts && countedTricks(fields.map(({ dataset }, index) => [dataset.seat, counts[index]]), this.rulings);
    if (!counted) return undefined;
    return fields.map(({ dataset: { seat, scores } }) => ({ seat, tricks: counted.get(seat), score: Number(scores.split(" ")[counted.get(seat)]) }));
  }

  restore({ values, active }) {
    const named = (name) => this.fields.find((field) => field.name === name);
    for (const [name, value] of values) {
      named(name).value = value;
      this.entered.push(named(name));
    }
    this.active = named(active);
  }

  /** For a form that was reloaded after its first number. */
  resumeAfter(field) {
    this.entered = [field];
    this.active = this.fields[(this.fields.indexOf(field) + 1) % this.fields.length];
  }

  choose(field) {
    this.active = field;
    field.select();
    this.show();
  }

  typed(field) {
    this.entered = [...new Set([...this.entered, field])].filter((each) => each.value !== "");
    this.changed();
  }

  // A number always lands in the active field. If it does not fit, the warning says so.
  press(value) {
    const { active, fields } = this;
    active.value = value;
    this.entered = value === "" ? [] : [...new Set([...this.entered, active])];
    const onward = fields.map((_field, steps) => fields[(fields.indexOf(active) + steps) % fields.length]);
    const next = sum(this.entered) > this.total ? active : onward.find((field) => !this.entered.includes(field));
    this.active = value === "" ? this.firstField : (next ?? active);
    this.changed();
  }

  changed() {
    for (const field of this.fields) if (!this.entered.includes(field)) field.value = "";
    this.show();
    const values = this.entered.map(({ name, value }) => [name, value]);
    this.onChange(values.length ? { values, active: this.active.name } : null);
    this.element.querySelector(".pad__spoken").textContent = this.fields
      .filter((field) => field.value || field.placeholder)
      .map((field) => `${field.previousElementSibling.textContent} ${field.value || field.placeholder}`)
      .join(", ");
  }

  show() {
    const { counts, result, active, filled } = this;
    this.fields.forEach((field, index) => {
      const cell = field.closest(".pad__player");
      const follows = Boolean(counts) && field.value === "";
      field.placeholder = follows ? counts[index] : "";
      cell.classList.toggle("pad__player--active", field === active);
      cell.classList.toggle("pad__player--follows", follows);
      // With a ruling, no score is known until all the tricks are.
      const score = result?.[index].score ?? (field.value && !this.rulings.length ? field.dataset.scores.split(" ")[field.value] : undefined);
      const label = cell.querySelector(".pad__score");
      label.textContent = score === undefined ? "" : signed(Number(score));
      label.className = `pad__score ${tone(Number(score))}`;
    });
    const most = this.total - sum(this.entered.filter((field) => field !== active));
    for (const key of this.keys.filter(({ value }) => value !== "")) {
      key.classList.toggle("pad__key--too-many", !counts && Number(key.value) > most);
      key.setAttribute("aria-pressed", key.value === active.value);
    }
    const warning = this.element.querySelector(".pad__warning");
    warning.textContent = counts || filled.length < 2 ? "" : warning.dataset.text.replace("{total}", sum(filled));
    this.element.closest("form").querySelector("[data-needs-tricks]").disabled = !result;
    this.showCounted(counts, result);
  }

  showCounted(counts, result) {
    let line = this.element.querySelector(".pad__counts");
    if (!this.rulings.length) return line?.remove();
    line ??= this.element.querySelector(".pad__players").insertAdjacentElement("afterend", placeholder(document, "counts").firstElementChild);
    const { asking, counted, tooFew } = line.dataset;
    line.textContent = result ? counted.replace("{tricks}", result.map(({ tricks }) => tricks).join(" / ")) : counts ? tooFew : asking;
    line.classList.toggle("pad__counts--refused", Boolean(counts && !result));
  }
}
