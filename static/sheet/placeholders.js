// Shows unsaved steps on a copy of the saved page, from templates that the server has filled.
// Nothing here knows a rule: it picks the template that lists a deal's number.

import { drawsAhead, endingAfter } from "./outcomes.js";
import { signed, tone } from "./pad.js";
import { keyOfRulings, rulingLine, rulingsAfter } from "./rulings.js";
import { fill, placeholder, turnOf } from "./templates.js";

const DAY = 24 * 60 * 60 * 1000;

export function listUnsaved(view, entries) {
  if (!entries.length) return;
  const panel = placeholder(view, "unsaved");
  const seats = [...view.querySelectorAll("#board [data-seat]")].map(({ dataset }) => dataset.seat);
  for (const { from, fields, result, ruling } of entries) {
    const item = placeholder(view, "entry", from).firstElementChild;
    item.append(ruling ? rulingLine(view, ruling) : placeholder(view, fields.announcement).querySelector("span"));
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
export function showNextQuestion(view, run, entries) {
  const savedNumber = Number(view.dataset.number);
  const { number, announcement } = run.at(-1).then;
  const unsaved = entries.filter(({ from, ruling }) => !ruling && from.number >= savedNumber && from.number <= number);
  const totals = totalsWith(view, unsaved);
  const previous = unsaved.findLast(({ from, result }) => result && from.number === number - 1);
  const ending = previous && endingAfter(view, previous, totals);
  const isOver = Boolean(ending) || !turnOf(view, number);
  view.querySelector("#undo").disabled = false;

  if (!isOver) {
    const rulings = rulingsAfter(view, run, number);
    const question = questionFor(view, run, unsaved, rulings);
    const form = question.firstElementChild;
    const left = [...form.querySelectorAll(".announcement:enabled")].map(({ value }) => value).filter((value) => value !== form.dataset.dealtAgain);
    const situation = placeholder(view, "situation").firstElementChild;
    if (announcement) situation.prepend(placeholder(view, announcement));
    // The deal before is neither saved nor here if its tricks were discarded.
    if (previous || number === savedNumber) situation.append(...drawsAhead(view, previous, announcement, left));
    situation.append(...rulings.map((ruling) => rulingLine(view, ruling)));
    showDeal(view, number, announcement);
    fill(view, "situation", situation);
    fill(view, "question", ...question.children);
  } else {
    const last = placeholder(view, "last").firstElementChild;
    if (ending) last.prepend(ending);
    if (previous && turnOf(view, number - 1)) showDeal(view, number - 1, previous.fields.announcement);
    fill(view, "situation");
    fill(view, "question", last);
  }
  showTotals(view, totals);
  // What an undo will have freed is known only to the server.
  if (isOver || run.some(({ undoes }) => undoes)) fill(view, "remaining");
  else markSaid(view, unsaved);
}

/** A part of a deal's screen: the announcement's own, if it has one. */
function partOf(view, number, name, announcement) {
  const { content } = turnOf(view, number);
  return (content.querySelector(`[data-for="${name}-${announcement}"]`) ?? content.querySelector(`[data-for=${name}]`)).cloneNode(true);
}

function showDeal(view, number, announcement) {
  view.dataset.announcer = turnOf(view, number).dataset.announcer;
  fill(view, "title", placeholder(view, "title", { number }));
  fill(view, "board", ...partOf(view, number, "board", announcement).children);
}

function questionFor(view, run, unsaved, rulings) {
  const { number, announcement } = run.at(-1).then;
  const question = partOf(view, number, announcement ? "tricks" : "announce", announcement);
  const values = { number, announcement, seen: announcement, passes: passesIn(view, run, number), rulings: keyOfRulings(rulings) };
  for (const field of question.querySelectorAll("input")) if (field.name in values) field.value = values[field.name];
  const own = unsaved.filter(({ from }) => turnOf(view, from.number) === turnOf(view, number));
  if (!announcement) strikeSpent(view, question.firstElementChild, own);
  return question;
}

/** How many pas a deal has once `run` is saved. Blank if the last one has no count. */
function passesIn(view, run, number) {
  const { dealtAgain } = view.querySelector("template[data-numbers]").content.querySelector("[data-dealt-again]").dataset;
  const last = run.findLast(({ from, fields }) => from.number === number && fields.announcement === dealtAgain);
  if (!last) return number === Number(view.dataset.number) ? view.dataset.passes : 0;
  return last.fields.passes ? Number(last.fields.passes) + (last.undoes ? 0 : 1) : "";
}

const isUnlimited = (form, announcement) => form.dataset.unlimited?.split(" ").includes(announcement);

function strikeSpent(view, form, entries) {
  for (const { from, fields } of entries) {
    const button = form.querySelector(`button[value="${fields.announcement}"]`);
    if (!button || button.disabled || isUnlimited(form, button.value)) continue;
    button.disabled = true;
    button.append(placeholder(view, "hint", from));
  }
}

/** Add the entries to the grid of who has announced what. */
function markSaid(view, entries) {
  for (const { from, fields } of entries) {
    const turn = turnOf(view, from.number);
    const cell = view.querySelectorAll(".remaining tbody tr")[turn?.dataset.announcer]?.querySelector(`[data-said="${fields.announcement}"]`);
    if (!cell) continue;
    const form = turn.content.querySelector("[data-dealt-again]");
    const deals = cell.dataset.in.split(" ").filter(Boolean);
    // A contract may be saved while its tricks are not.
    if (fields.announcement === form.dataset.dealtAgain || !deals.includes(String(from.number))) deals.push(from.number);
    cell.dataset.in = deals.join(" ");
    cell.replaceChildren(isUnlimited(form, fields.announcement) ? placeholder(view, "said", { number: deals.length }) : placeholder(view, "spent", from));
  }
}

function totalsWith(view, entries) {
  const totals = new Map([...view.querySelectorAll("#board [data-total]")].map(({ dataset }) => [dataset.seat, Number(dataset.total)]));
  for (const { seat, score } of entries.flatMap(({ result }) => result ?? [])) totals.set(seat, totals.get(seat) + score);
  return totals;
}

function showTotals(view, totals) {
  for (const element of view.querySelectorAll("#board [data-total]")) {
    const total = totals.get(element.dataset.seat);
    element.textContent = signed(total);
    element.className = `board__total ${tone(total)}`;
  }
}
