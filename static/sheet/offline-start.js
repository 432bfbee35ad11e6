// Sends the first step of a sheet that was started without a connection (new.js), and moves what
// the device has of that sheet to the address and the seats of its match.

import { request } from "../core/connection.js";
import { parse } from "../core/parts.js";
import { moveCopy } from "./offline-copy.js";
import { unstartedSheets } from "./outbox.js";
import { cachedSheet, replaceSheet } from "./sheet-cache.js";
import { placeholder } from "./templates.js";

const REFUSED = 422;
const asPage = (html) => new DOMParser().parseFromString(html, "text/html");

async function post({ url, fields, id, at }) {
  // A kept page has no token, and the browser may have no cookie for one.
  const form = await request(url);
  const token = form && asPage(form.html).querySelector("[name=csrfmiddlewaretoken]")?.value;
  const waited = Math.max(0, Math.round((Date.now() - at) / 1000));
  return token ? request(url, { ...fields, request_id: id, csrfmiddlewaretoken: token, waited }) : null;
}

async function move(outbox, view) {
  const { url } = outbox;
  const blank = parse(cachedSheet(url).html, "sheet").dataset;
  const seatIds = view.dataset.seatIds.split(" ");
  const replacements = [
    [url, view.dataset.url],
    // The folder of the sheet's other routes.
    [new URL("..", new URL(blank.referee, location)).pathname, view.dataset.url],
    ...blank.seatIds.split(" ").map((id, seat) => [id, seatIds[seat]]),
  ];
  // Out of room, the sheet still opens with a connection.
  await moveCopy(url, view.dataset.url, replacements).catch(() => {});
  if (!outbox.start) return;
  replaceSheet(url, view);
  outbox.moveTo(view.dataset.url, replacements);
}

/** Resolves to null if it is worth sending again, and else to the server's objections, if any. */
async function send(outbox) {
  const reply = outbox.start && (await post(outbox.start));
  if (reply?.status === REFUSED) return [...asPage(reply.html).querySelectorAll("#form [role=alert]:not([hidden])")].map(({ textContent }) => textContent);
  const sheet = reply?.redirect && (await request(reply.redirect));
  const view = sheet && parse(sheet.html, "sheet");
  // Another tab may have been quicker.
  if (view && outbox.start) await move(outbox, view);
  return outbox.start ? null : [];
}

/** As `send`. Older sheets go first: a browser's first write makes its notebook, and two at once would make two. */
async function sendInOrder(outbox) {
  const older = unstartedSheets().filter(({ start }) => start.at < outbox.start?.at);
  for (const each of older) if (!(await send(each))) return null;
  return send(outbox);
}

/** As `sendInOrder`, in one tab at a time. */
export const sendStart = (outbox) => navigator.locks?.request("start-sheet", () => sendInOrder(outbox)) ?? sendInOrder(outbox);

/** The form that asks for other names. */
export function refusalOf(view, { fields, names }, objections) {
  const form = placeholder(view, "refused-names").firstElementChild;
  form.querySelector("[role=alert]").textContent = [...new Set(objections)].join(" ");
  form.querySelectorAll("[name^=name_]").forEach((field, seat) => field.setAttribute("value", names[seat]));
  for (const [name, value] of Object.entries(fields)) {
    if (!form.elements[name] && name !== "more") form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  return form;
}
