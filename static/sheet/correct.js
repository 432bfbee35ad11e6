// Correcting a deal: what it said is crossed out as soon as the form says otherwise, and the new
// totals show beside the old.

import { withForm } from "../core/form-page.js";
import { Pad, signed, tone } from "./pad.js";
import { agreement } from "./rulings.js";

function crossOut(form, pad) {
  const { announcement, tricks } = form.querySelector("#written").dataset;
  const chosen = form.elements.announcement?.value ?? announcement;
  const changed = { announcement: chosen !== announcement, tricks: Boolean(pad) && pad.counts?.join() !== tricks };
  for (const words of form.querySelectorAll("[data-written]")) {
    words.classList.toggle("written__crossed", changed[words.dataset.written]);
  }
}

function chosenRulings(form) {
  const [, tables] = JSON.parse(form.querySelector("#written").dataset.penalties).find(([contracts]) => contracts.includes(form.elements.announcement.value));
  const keys = new Set([...form.querySelectorAll("select[name^=ruling-]")].map(({ value }) => value));
  const rulings = [...keys].flatMap((key) => tables.find((table) => table.key === key) ?? []);
  const moved = [...form.querySelectorAll("select[name^=moved-]")].map(({ value }) => Number(value));
  const isAgreement = moved.some(Boolean) && moved.reduce((sum, gain) => sum + gain) === 0;
  return isAgreement ? [...rulings, agreement(tables.at(-1), moved)] : rulings;
}

// The same tricks score differently in misère.
function rescore(form, pad) {
  const scores = JSON.parse(form.querySelector("#written").dataset.scores)[form.elements.announcement?.value];
  if (!pad || !scores) return;
  pad.fields.forEach((field, index) => (field.dataset.scores = scores[index].join(" ")));
  pad.rulings = chosenRulings(form);
  pad.show();
}

// The form says which change it has shown. For any other, the server asks before it saves.
function previewTotals(form, pad) {
  const preview = form.querySelector("#totals-preview");
  if (!preview) return;
  const { announcement, counted, scores } = form.querySelector("#written").dataset;
  const written = counted.split(",").map((count, index) => JSON.parse(scores)[announcement][index][count]);
  const changes = (pad.result ?? []).map(({ seat, score }, index) => ({ seat, by: score - written[index] }));
  for (const { seat, by } of changes) {
    const row = preview.querySelector(`[data-seat="${seat}"]`);
    const total = Number(row.dataset.total) + by;
    Object.assign(row.querySelector("b"), { textContent: signed(total), className: tone(total) });
  }
  preview.hidden = changes.every(({ by }) => by === 0);
  changes.sort((one, other) => one.seat - other.seat);
  form.querySelector("input[name=totals]").value = changes.map(({ seat, by }) => `${seat}:${by}`).join(" ");
}

withForm((form) => {
  const element = form.querySelector(".pad");
  const pad = element && new Pad(element, { onChange: show });

  function show() {
    rescore(form, pad);
    crossOut(form, pad);
    previewTotals(form, pad);
  }

  form.addEventListener("change", show);
  show();
});
