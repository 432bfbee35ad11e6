// Keep score without a connection. If the form does not get through, a blank sheet that the server
// has rendered in advance gets the names, and the form's request becomes the first step of its outbox.

import { isGatewayError, seemsOffline } from "../core/connection.js";
import { currentForm, discardDraft } from "../core/form-draft.js";
import { withForm } from "../core/form-page.js";
import { parse } from "../core/parts.js";
import { copyOf, keepBlankCopy } from "./offline-copy.js";
import { Outbox, fieldsOf, unstartedSheets } from "./outbox.js";
import { playersIn } from "./players.js";
import { cacheSheet } from "./sheet-cache.js";

const BLANKS = "/offline/blanks/";
const SEATS = 3;
// In milliseconds: how long a start waits for the server before the sheet opens without it.
const PATIENCE = 4000;

let timer;
let sent;
let isLeaving = false;

const valueOf = (field) => String(field.type === "checkbox" ? field.checked : field.value);

/** Put the names in place of `{0}`, `{1}` and `{2}`, in every text and attribute. */
function fillInNames(node, names) {
  const filled = (text, escape = String) => text.replace(/{(\d)}/g, (_mark, seat) => escape(names[seat]));
  const inJson = (name) => JSON.stringify(name).slice(1, -1);
  if (node instanceof Text) node.data = filled(node.data);
  for (const attribute of node.attributes ?? []) attribute.value = filled(attribute.value, attribute.value.startsWith('{"') ? inJson : String);
  for (const child of (node instanceof HTMLTemplateElement ? node.content : node).childNodes) fillInNames(child, names);
  return node;
}

async function filledIn(address, blankId, id, names) {
  const html = (await copyOf(address)).replaceAll(blankId, id);
  return fillInNames(new DOMParser().parseFromString(html, "text/html"), names);
}

function sayWhyNot(form, reason) {
  for (const note of form.querySelectorAll("[data-offline]")) note.hidden = note.dataset.offline !== reason;
  form.querySelector(`[data-offline="${reason}"]`)?.scrollIntoView({ block: "center" });
}

/** The form as it is sent. It may be changed while the request hangs. */
const snapshotOf = (form) => ({
  fields: fieldsOf(form),
  names: playersIn(form),
  chosen: Object.fromEntries([...form.querySelectorAll(".picker [name]")].map(({ name }) => [name, valueOf(form.elements[name])])),
});

async function startOffline(form, { fields, names, chosen }) {
  const list = JSON.parse(await copyOf(BLANKS));
  if (!list || isLeaving || !form.isConnected) return;
  const first = fields.lot === "drawn" ? fields.first_announcer : fields.drawn_lot;
  const blank = list.blanks.find(({ values }) => Object.entries(values).every(([name, value]) => chosen[name] === String(value)));
  const reason = (names.length > SEATS && "evening") || (names.length < SEATS && "names") || (!blank && "rules") || (!first && "first");
  if (reason) return sayWhyNot(form, reason);

  isLeaving = true;
  htmx.trigger(form, "htmx:abort");
  const id = crypto.randomUUID();
  const [page, referee] = await Promise.all([first, "referee"].map((part) => filledIn(blank.address + part, list.id, id, names)));
  const view = parse(page.documentElement.outerHTML, "sheet");
  const { url } = view.dataset;
  // With the form's own request id and fields, it is the same write as the one that may have arrived.
  new Outbox(url).steps = [{ starts: true, id: form.elements.request_id.value, url: form.getAttribute("hx-post"), fields, names, at: Date.now() }];
  cacheSheet(view);
  await keepBlankCopy(url, blank.address + first, {
    [url]: `<!doctype html>${page.documentElement.outerHTML}`,
    [view.dataset.referee]: referee.head.innerHTML + referee.body.innerHTML,
  });
  discardDraft();
  location.replace(url);
}

/** The server remembers only the sheets that have reached it. */
function offerLastSheet(form) {
  const last = unstartedSheets().at(-1)?.start.fields;
  // A reload brings back the draft instead.
  if (!last || ["reload", "back_forward"].includes(performance.getEntriesByType("navigation")[0]?.type)) return;
  const { drawn_lot, first_announcer, ...values } = last;
  for (const field of form.querySelectorAll("[type=checkbox]")) field.checked = field.name in values;
  // The rules come first, since they decide which lengths there are.
  for (const names of [Object.keys(values), ["deals"]]) {
    for (const name of names) if (form.elements[name]?.type !== "checkbox") form.elements[name].value = values[name];
    form.dispatchEvent(new Event("change", { bubbles: true }));
  }
  form.querySelector("#more-players").open = Boolean(values.more);
  form.dispatchEvent(new Event("input", { bubbles: true }));
}

if ("serviceWorker" in navigator) {
  withForm((form) => {
    // Drawn here, so that a start that has arrived and the sheet on this device agree on it.
    form.elements.drawn_lot.value ||= Math.floor(Math.random() * SEATS);
    form.addEventListener("htmx:beforeRequest", () => {
      sayWhyNot(form, null);
      sent = snapshotOf(form);
      timer = setTimeout(startOffline, seemsOffline() ? 0 : PATIENCE, form, sent);
    });
    form.addEventListener("htmx:beforeOnLoad", (event) => {
      clearTimeout(timer);
      if (isGatewayError(event.detail.xhr)) startOffline(form, sent);
      else isLeaving ||= Boolean(event.detail.xhr.getResponseHeader("HX-Redirect"));
    });
    form.addEventListener("htmx:sendError", () => startOffline(form, sent));
  });
  offerLastSheet(currentForm());
}
