// Shows unsaved steps on a copy of the saved page, from templates that the server has filled.
// Nothing here knows a rule: it picks the template that lists a deal's number.

import { signed, tone } from "./pad.js";

const DAY = 24 * 60 * 60 * 1000;

export function placeholder(view, name, number) {
  const copy = view.querySelector(`#placeholder-${name}`).content.cloneNode(true);
  const texts = document.createTreeWalker(copy, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) texts.currentNode.data = texts.currentNode.data.replace("{number}", number);
  return copy;
}

export function fill(view, part, ...content) {
  view.querySelector(`#${part}`).replaceChildren(...content);
}

const turnOf = (view, number) => view.querySelector(`template[data-numbers~="${number}"]`);

export function listUnsaved(view, entries) {
  if (!entries.length) return;
  const panel = placeholder(view, "unsaved");
  const seats = [...view.querySelectorAll("#board [data-seat]")].map(({ dataset }) => dataset.seat);
  for (const { from, fields, result } of entries) {
    const item = placeholder(view, "entry", from.number).firstElementChild;
    item.append(placeholder(view, fields.announcement).querySelector("span"));
    const bySeat = [...(result ?? [])].sort((one, other) => seats.indexOf(one.seat) - seats.indexOf(other.seat));
    for (const { tricks, score } of bySeat) {
      const cell = Object.assign(document.createElement("span"), { className: "unsaved__cell" });
      cell.append(Object.assign(document.createElement("b"), { className: tone(score), textContent: signed(score) }), ` ${tricks}`);
      item.append(cell);
    }
    panel.querySelector("ol").append(item);
  }
  panel.querySelector("#unsaved-long").hidden = entries.every(({ at }) => Date.now() - at < DAY);
  fill(view, "unsaved", panel);
}

/** Ask the question that follows the last of `run`. */
export function askAhead(view, run, entries) {
  const savedNumber = Number(view.dataset.number);
  const { number, announcement } = run.at(-1).then;
  const unsaved = entries.filter(({ from }) => from.number >= savedNumber && from.number <= number);
  const template = turnOf(view, number);
  const situation = placeholder(view, "situation").firstElementChild;
  view.querySelector("#undo").disabled = false;

  if (template) {
    const turn = template.content.cloneNode(true);
    const question = turn.querySelector(`[data-for=${announcement ? "tricks" : "announce"}]`);
    const values = { number, announcement, seen: announcement, passes: passesIn(view, run, number) };
    for (const field of question.querySelectorAll("input")) if (field.name in values) field.value = values[field.name];
    if (!announcement) strikeSpent(view, question.firstElementChild, unsaved.filter(({ from }) => turnOf(view, from.number) === template));
    fill(view, "title", placeholder(view, "title", number));
    fill(view, "board", turn.querySelector(".board"));
    fill(view, "question", ...question.children);
    if (announcement) situation.prepend(placeholder(view, announcement));
    if (!situation.querySelector("[data-cancels-draws]")) situation.append(...drawsOf(view, number, announcement));
  } else {
    fill(view, "question", placeholder(view, "last"));
  }
  fill(view, "situation", situation);
  fill(view, "remaining");
  addToTotals(view, unsaved);
}

// The server has sent the draws of one deal only: the one that it knows to be next.
function drawsOf(view, number, announcement) {
  if (number !== Number(view.dataset.number)) return [placeholder(view, "draws")];
  return view.querySelectorAll(announcement ? "#situation ol" : "#situation :is(ol, .situation__aside)");
}

/** How many pas a deal has once `run` is saved. Blank after one of version 1.0, which did not count. */
function passesIn(view, run, number) {
  const { dealtAgain } = view.querySelector("template[data-numbers]").content.querySelector("[data-dealt-again]").dataset;
  const last = run.findLast(({ from, fields }) => from.number === number && fields.announcement === dealtAgain);
  if (!last) return number === Number(view.dataset.number) ? view.dataset.passes : 0;
  return last.fields.passes ? Number(last.fields.passes) + (last.undoes ? 0 : 1) : "";
}

function strikeSpent(view, form, entries) {
  for (const { from, fields } of entries) {
    const button = form.querySelector(`button[value="${fields.announcement}"]`);
    if (!button || button.disabled || button.value === form.dataset.unlimited) continue;
    button.disabled = true;
    button.append(placeholder(view, "hint", from.number));
  }
}

function addToTotals(view, entries) {
  const results = entries.flatMap(({ result }) => result ?? []);
  for (const element of view.querySelectorAll("#board [data-total]")) {
    const own = results.filter(({ seat }) => seat === element.dataset.seat);
    const total = own.reduce((sum, { score }) => sum + score, Number(element.dataset.total));
    element.textContent = signed(total);
    element.className = `board__total ${tone(total)}`;
  }
}
