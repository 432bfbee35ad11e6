// The score sheet's page. Every step goes through the outbox, with a connection or without.

import { pause, request, sayConnectionIsNeeded } from "../core/connection.js";
import { ignoreDoubleTaps } from "../core/double-tap.js";
import "../core/live.js";
import { keepAwake } from "../core/wake-lock.js";
import { Courier } from "./courier.js";
import { keptSheet } from "./kept.js";
import { keepOfflineCopy } from "./offline-copy.js";
import { Outbox } from "./outbox.js";
import { Screen } from "./screen.js";

// How long a tap waits for the server before the page goes on without it.
const PATIENCE = 700;

const root = document.getElementById("sheet");
const outbox = new Outbox(root.dataset.url);
const screen = new Screen(root);
const courier = new Courier(root, document.querySelector("live-stream"), outbox, show);
const reconsiderWakeLock = keepAwake(() => !("over" in courier.saved.dataset));
let waiting = false;

function show() {
  if (!waiting) screen.show(courier);
  reconsiderWakeLock();
}

const run = () => outbox.runFrom(Number(courier.saved.dataset.number));

/** Leaves the page still until `work` is done or patience runs out, so that it changes once. */
async function act(work) {
  waiting = true;
  root.setAttribute("aria-busy", "true");
  courier.notices = [];
  screen.letGo();
  await Promise.race([work(), new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
  waiting = false;
  root.removeAttribute("aria-busy");
  show();
  document.querySelector("#conflict-form")?.scrollIntoView({ block: "nearest" });
}

function fieldsOf(form, button) {
  const { csrfmiddlewaretoken, request_id, version, ...fields } = Object.fromEntries(new FormData(form));
  if (button?.name) fields[button.name] = button.value;
  return fields;
}

function enter(form, button) {
  const fields = fieldsOf(form, button);
  const number = Number(fields.number);
  const result = screen.pad?.result;
  const from = { number, announcement: result ? fields.announcement : null };
  const waitsForTricks = !result && fields.announcement !== form.dataset.dealtAgain;
  const then = { number: result ? number + 1 : number, announcement: waitsForTricks ? fields.announcement : null };
  outbox.insert({ url: form.getAttribute("action"), fields, from, then, result }, run().length);
  return courier.sync();
}

async function undo(form) {
  const steps = run();
  const last = steps.at(-1);
  const url = form.getAttribute("action");
  const misdeal = root.querySelector("#question #misdeal-form");
  if (last && !last.undoes) {
    if (!last.sent) return outbox.drop(last.id);
    outbox.insert({ url, fields: last.fields, undoes: last.id, from: last.then, then: last.from }, steps.length);
    await courier.sync();
  } else if (misdeal) {
    // The question that it brings back is known, so it needs no connection.
    const fields = fieldsOf(misdeal);
    const from = { number: Number(fields.number), announcement: fields.announcement };
    outbox.insert({ url, fields, undoes: from.announcement, from, then: { ...from, announcement: null } }, steps.length);
    await courier.sync();
  } else if (last || !(await courier.sendOnce(url, Object.fromEntries(new FormData(form))))) {
    sayConnectionIsNeeded();
  }
}

function insist(form, button) {
  outbox.revise(courier.refused.id, { fields: fieldsOf(form, button) });
  return courier.sync();
}

function discard() {
  outbox.drop(courier.refused.id);
  return courier.sync();
}

async function openRule(url) {
  const reply = await request(url);
  if (reply?.status !== 200) return sayConnectionIsNeeded();
  const dialog = document.getElementById("rule");
  dialog.innerHTML = reply.html;
  if (!dialog.open) dialog.showModal();
}

root.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  // While another phone is ahead, the last thing that this keeper did is the half-made entry.
  const takeBack = screen.isBehind ? () => {} : undo;
  const handlers = { "undo-form": takeBack, "misdeal-form": takeBack, "conflict-form": courier.refused && insist };
  const handler = "step" in form.dataset ? enter : handlers[form.id];
  if (!handler) return;
  event.preventDefault();
  if (!waiting) act(() => handler(form, submitter));
});

root.addEventListener("click", (event) => {
  const control = event.target.closest("a, button");
  if (control?.id === "discard-mine" && courier.refused) act(discard);
  else if (control?.id === "let-go") act(() => {});
  else if (control?.id === "discard-all") {
    outbox.steps = [];
    location.reload();
  } else if (control && "rule" in control.dataset) openRule(control.href);
  else return;
  event.preventDefault();
});

ignoreDoubleTaps(root, "button:not([type=button]), #discard-mine");
addEventListener("storage", ({ key }) => {
  if (!key?.endsWith(outbox.key)) return;
  show();
  // The tab that entered a step may be closed before it gets through.
  pause().then(() => courier.sync());
});
root.addEventListener("live:update", (event) => {
  event.preventDefault();
  courier.hear(event.detail);
});
// A reload would hide what is unsaved. The courier finds out too, and the screen says so.
root.addEventListener("live:gone", (event) => outbox.steps.length && event.preventDefault());

outbox.upgrade();
show();
if (outbox.steps.length) courier.sync();
if (keptSheet(courier.url)) {
  keepOfflineCopy(root.dataset, [...root.querySelectorAll("[data-rule]")].map(({ href }) => href));
}
