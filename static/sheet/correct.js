// Correcting a deal: what it said is crossed out as soon as the form says otherwise, and the new
// totals show beside the old.

import { withForm } from "../core/form-page.js";
import { Pad, signed, tone } from "./pad.js";

function crossOut(form, pad) {
  const { announcement, tricks } = form.querySelector("#written").dataset;
  const chosen = form.elements.announcement?.value ?? announcement;
  const changed = { announcement: chosen !== announcement, tricks: Boolean(pad) && pad.counts?.join() !== tricks };
  for (const words of form.querySelectorAll("[data-written]")) {
    words.classList.toggle("written__crossed", changed[words.dataset.written]);
  }
}

// The same tricks score differently in misère.
function rescore(form, pad) {
  const scores = JSON.parse(form.querySelector("#written").dataset.scores)[form.elements.announcement?.value];
  if (!pad || !scores) return;
  pad.fields.forEach((field, index) => (field.dataset.scores = scores[index].join(" ")));
  pad.show();
}

// The form says which change it has shown. For any other, the server asks before it saves.
function previewTotals(form, pad) {
  const preview = form.querySelector("#totals-preview");
  if (!preview) return;
  const { announcement, tricks, scores } = form.querySelector("#written").dataset;
  const written = tricks.split(",").map((count, index) => JSON.parse(scores)[announcement][index][count]);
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
