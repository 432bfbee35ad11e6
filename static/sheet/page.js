// The score sheet's page. Every step goes through the outbox, with a connection or without.

import { pause, sayConnectionIsNeeded, showConnected } from "../core/connection.js";
import { ignoreDoubleTaps } from "../core/double-tap.js";
import "../core/live.js";
import { parse } from "../core/parts.js";
import { keepAwake } from "../core/wake-lock.js";
import { CACHE_KEY, cacheSheet, cachedSheet, unreadNotices, updateSheet } from "./sheet-cache.js";
import { keepOfflineCopy } from "./offline-copy.js";
import { Outbox, fieldsOf, unstartedSheets } from "./outbox.js";
import { OutboxSender } from "./outbox-sender.js";
import { Referee } from "./referee.js";
import { rulingsShown } from "./rulings.js";
import { Screen } from "./screen.js";

// How long a tap waits for the server before the page goes on without it.
const REPLY_WAIT = 700;

const root = document.getElementById("sheet");
const stream = document.querySelector("live-stream");
// An offline copy stays hidden up to here, since it may be many deals behind.
if ("isCopy" in root.dataset) showConnected(false);
delete root.dataset.isCopy;
const outbox = new Outbox(root.dataset.url);
const screen = new Screen(root);
const sender = new OutboxSender(root.cloneNode(true), outbox, {
  keep: cacheSheet,
  onChange: show,
  isNews: (view, options) => stream.isNews(view, options),
});
const referee = new Referee(document.getElementById("referee"), root, {
  canNote: () => Boolean(runningDeal()),
  onNote: (ruling) => act(() => noteRuling(ruling), { keepsDraft: true }),
});
const reconsiderWakeLock = keepAwake(() => !("over" in sender.saved.dataset));
let waiting = false;

function show() {
  if (!stream.dataset.url && !outbox.start && sender.saved.dataset.url === outbox.url) joinMatch();
  if (!waiting) screen.show(sender);
  reconsiderWakeLock();
  if (referee.setup) download();
}

/** A sheet that was started without a connection has reached the server. */
function joinMatch() {
  history.replaceState(null, "", sender.url);
  screen.moveDraft(outbox);
  stream.dataset.url = sender.url;
  stream.startFrom(sender.saved);
}

/** Fetch what is needed without a connection: at first, and again if names or rules have changed. */
function download() {
  const { dataset } = sender.saved;
  if (referee.load(dataset) && cachedSheet(sender.url) && !outbox.start) keepOfflineCopy(sender.url, [dataset.referee]);
}

/** Another tab, or the home page, may have saved steps that this page has not heard of. */
function loadFromCache() {
  if (sender.loadFromCache()) stream.startFrom(sender.saved);
  show();
}

const run = () => outbox.runFrom(Number(sender.saved.dataset.number));

/** Leaves the page still until `work` is done or `REPLY_WAIT` has passed, so that it changes only once. */
async function act(work, { keepsDraft = false } = {}) {
  waiting = true;
  root.setAttribute("aria-busy", "true");
  sender.notices = [];
  if (!keepsDraft) screen.discardDraft();
  await Promise.race([work(), new Promise((resolve) => setTimeout(resolve, REPLY_WAIT))]);
  waiting = false;
  root.removeAttribute("aria-busy");
  show();
  document.querySelector("#conflict-form")?.scrollIntoView({ block: "nearest" });
}

function enter(form, button) {
  const fields = fieldsOf(form, button);
  const number = Number(fields.number);
  const result = screen.pad?.result;
  const from = { number, announcement: result ? fields.announcement : null };
  const waitsForTricks = !result && fields.announcement !== form.dataset.dealtAgain;
  const then = { number: result ? number + 1 : number, announcement: waitsForTricks ? fields.announcement : null };
  outbox.insert({ url: form.getAttribute("action"), fields, from, then, result }, run().length);
  return sender.sync();
}

/** The deal that waits for its tricks on this keeper's screen, if one does. */
function runningDeal() {
  const form = !screen.isBehind && root.querySelector("#question .pad")?.closest("form");
  if (!form) return null;
  const { number, announcement } = fieldsOf(form);
  return { url: form.getAttribute("action"), number, announcement };
}

function rulingStep(key) {
  const { url, number, announcement } = runningDeal();
  const question = { number: Number(number), announcement };
  return { url, fields: { number, announcement, seen: announcement, ruling: key }, from: question, then: question };
}

function noteRuling(ruling) {
  outbox.insert({ ...rulingStep(ruling.key), ruling }, run().length);
  return sender.sync();
}

function undoRuling({ key }, url) {
  const step = rulingStep(key);
  const noting = outbox.entries.findLast(({ ruling, from }) => ruling?.key === key && from.number === step.from.number);
  if (noting && !noting.sent) outbox.drop(noting.id);
  else outbox.insert({ ...step, url, undoes: noting?.id ?? key }, run().length);
}

async function undo(form) {
  const url = form.getAttribute("action");
  const misdeal = root.querySelector("#question #misdeal-form");
  const rulings = runningDeal() ? rulingsShown(root).reverse() : [];
  // Undo takes back the latest ruling. A misdeal takes back all of them, and then the call.
  for (const ruling of form === misdeal ? rulings : rulings.slice(0, 1)) undoRuling(ruling, url);
  if (rulings.length && form !== misdeal) return sender.sync();
  const steps = run();
  const last = steps.at(-1);
  if (last && !last.undoes) {
    if (!last.sent) return outbox.drop(last.id);
    outbox.insert({ url, fields: last.fields, undoes: last.id, from: last.then, then: last.from }, steps.length);
    await sender.sync();
  } else if (misdeal) {
    // The question that it brings back is known, so it needs no connection.
    const fields = { ...fieldsOf(misdeal), rulings: "" };
    const from = { number: Number(fields.number), announcement: fields.announcement };
    outbox.insert({ url, fields, undoes: from.announcement, from, then: { ...from, announcement: null } }, steps.length);
    await sender.sync();
  } else if (last || !(await sender.sendOnce(url, Object.fromEntries(new FormData(form))))) {
    sayConnectionIsNeeded();
  }
}

function saveMine(form, button) {
  const fields = fieldsOf(form, button);
  outbox.revise(sender.refused.id, outbox.start ? { fields, names: [fields.name_0, fields.name_1, fields.name_2] } : { fields });
  return sender.sync();
}

function discard() {
  outbox.drop(sender.refused.id);
  return sender.sync();
}

root.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  // If another phone has moved the sheet on, Undo only discards this keeper's half-typed entry.
  const takeBack = screen.isBehind ? () => {} : undo;
  const handlers = { "undo-form": takeBack, "misdeal-form": takeBack, "conflict-form": sender.refused && saveMine };
  const handler = "step" in form.dataset ? enter : handlers[form.id];
  if (!handler) return;
  event.preventDefault();
  if (!waiting) act(() => handler(form, submitter));
});

root.addEventListener("click", (event) => {
  const control = event.target.closest("a, button");
  if (control?.id === "discard-mine" && sender.refused) act(discard);
  else if (control?.id === "let-go") act(() => {});
  else if (control?.id === "discard-all") {
    outbox.steps = [];
    location.reload();
  } else if (control?.id === "ask-referee") referee.open();
  else if (outbox.start && control?.closest("#menu-items")) sayConnectionIsNeeded();
  else return;
  event.preventDefault();
});

ignoreDoubleTaps(root, "button:not([type=button]), #discard-mine");
addEventListener("storage", ({ key }) => {
  if (![outbox.key, CACHE_KEY].some((own) => key?.endsWith(own))) return;
  loadFromCache();
  // The tab that entered a step may be closed before it gets through.
  pause().then(() => sender.sync());
});
addEventListener("pageshow", ({ persisted }) => persisted && loadFromCache());
root.addEventListener("live:update", (event) => {
  event.preventDefault();
  sender.receive(event.detail);
});
// A reload would hide what is unsaved. The sender finds out too, and the screen says so.
root.addEventListener("live:gone", (event) => {
  // An evening's sheet goes when its round is taken back, and the evening says what comes next.
  const evening = document.getElementById("menu-evening");
  if (outbox.steps.length || evening) event.preventDefault();
  if (!outbox.steps.length && evening) location.replace(evening.href);
});

sender.notices.push(...unreadNotices(sender.url));
loadFromCache();
cacheSheet(sender.saved);
if (outbox.steps.length) sender.sync();
// Other sheets that were started without a connection become matches along with this one.
for (const other of unstartedSheets().filter(({ url }) => url !== sender.url)) {
  new OutboxSender(parse(cachedSheet(other.url).html, "sheet"), other, { keep: updateSheet, onChange: () => {} }).sync();
}
download();
