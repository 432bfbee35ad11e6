// The keypad for tricks. It fills two players' fields and previews the third, which the server
// works out. Scores are looked up in what the server sent.

export const signed = (number) => (number > 0 ? `+${number}` : String(number).replace("-", "−"));
export const tone = (number) => (number > 0 ? "gain" : number < 0 ? "loss" : "level");

const sum = (fields) => fields.reduce((total, field) => total + Number(field.value), 0);

export class Pad {
  /** `draft` is what `onChange` was last given for this deal. */
  constructor(element, { draft = null, onChange = () => {} } = {}) {
    this.element = element;
    this.onChange = onChange;
    this.fields = [...element.querySelectorAll("input")];
    this.keys = [...element.querySelectorAll(".pad__keys button")];
    this.total = Number(this.fields[0].max);
    // The fields that were entered here, oldest first. A correction starts with none.
    this.entered = [];
    this.active = this.firstField;
    // Whether the active field was tapped, rather than reached in turn.
    this.chosen = false;
    if (draft) this.restore(draft);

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

  /** Each seat's tricks and score. */
  get result() {
    return this.counts?.map((tricks, index) => {
      const { seat, scores } = this.fields[index].dataset;
      return { seat, tricks, score: Number(scores.split(" ")[tricks]) };
    });
  }

  /** The entry that stays when the active field gets a number. */
  get other() {
    return this.entered.findLast((field) => field !== this.active);
  }

  restore({ values, active }) {
    const named = (name) => this.fields.find((field) => field.name === name);
    for (const [name, value] of values) {
      named(name).value = value;
      this.entered.push(named(name));
    }
    this.active = named(active);
  }

  choose(field) {
    this.chosen = true;
    this.active = field;
    field.select();
    this.show();
  }

  typed(field) {
    this.entered = [...this.entered.filter((each) => each !== field), field].filter((each) => each.value !== "");
    for (const each of this.fields) if (!this.entered.includes(each)) each.value = "";
    this.changed();
  }

  press(value) {
    const { active, other, fields } = this;
    active.value = value;
    if (value === "") this.entered = [];
    else this.entered = other && sum([other, active]) <= this.total ? [other, active] : [active];
    for (const field of fields) if (!this.entered.includes(field)) field.value = "";

    if (this.entered.length === 0) this.active = this.firstField;
    if (this.entered.length === 1) this.active = fields[(fields.indexOf(active) + 1) % fields.length];
    this.chosen = false;
    this.changed();
  }

  changed() {
    this.show();
    const values = this.entered.map(({ name, value }) => [name, value]);
    this.onChange(values.length ? { values, active: this.active.name } : null);
    this.element.querySelector(".pad__spoken").textContent = this.fields
      .filter((field) => field.value || field.placeholder)
      .map((field) => `${field.previousElementSibling.textContent} ${field.value || field.placeholder}`)
      .join(", ");
  }

  show() {
    const { result, active, other } = this;
    this.fields.forEach((field, index) => {
      const cell = field.closest(".pad__player");
      const follows = Boolean(result) && field.value === "";
      field.placeholder = follows ? result[index].tricks : "";
      cell.classList.toggle("pad__player--active", field === active);
      cell.classList.toggle("pad__player--follows", follows);
      const score = field.value || follows ? field.dataset.scores.split(" ")[field.value || field.placeholder] : undefined;
      const label = cell.querySelector(".pad__score");
      label.textContent = score === undefined ? "" : signed(Number(score));
      label.className = `pad__score ${tone(Number(score))}`;
    });
    const most = other && !this.chosen ? this.total - Number(other.value) : this.total;
    for (const key of this.keys.filter(({ value }) => value !== "")) {
      key.disabled = Number(key.value) > most;
      key.setAttribute("aria-pressed", key.value === active.value);
    }
    this.element.querySelector(".pad__warning").hidden = Boolean(result) || this.filled.length < 2;
    this.element.closest("form").querySelector("[data-needs-tricks]").disabled = !result;
  }
}
