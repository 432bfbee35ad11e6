// Talking to the server: one exchange at a time, and a move is sent until it arrives.

import { request } from "../core/connection.js";
import { poll } from "../core/polling.js";
import { has, parse, room, table } from "./dom.js";
import { present } from "./pacing.js";
import { showNote } from "./voice.js";

const RETRY_AFTER = 1000;
const WAITING_FOR_OTHERS = 500;
// Nobody else can move, but another tab or a lost connection should still be noticed.
const NOTHING_EXPECTED = 2500;

let exchanges = 0;

export const isBusy = () => table.ariaBusy === "true";

function pollInterval() {
  if (has("over")) return null;
  const relaxed = has("on-turn") || has("alone") || table.dataset.stage === "result";
  return relaxed ? NOTHING_EXPECTED : WAITING_FOR_OTHERS;
}

const restartPolling = poll({ ask: askForNews, interval: pollInterval });

/** Run `work` with the table closed to taps, then announce "table:ready". */
export async function whileBusy(work) {
  exchanges += 1;
  table.ariaBusy = true;
  try {
    await work();
  } finally {
    table.ariaBusy = false;
    restartPolling();
    document.dispatchEvent(new Event("table:ready"));
  }
}

/** Resolves to false if the reply holds no table. */
async function show(reply) {
  // Deleted, shut out, or the cookies have gone: the page will say which.
  if ([403, 404].includes(reply.status)) location.reload();
  const source = parse(reply.html).getElementById("table");
  if (!source) return false;
  const refusal = source.querySelector("#cues").content.querySelector(".notice--error");
  if (refusal) showNote(document.importNode(refusal, true), 10);
  await present(source);
  return true;
}

async function askForNews() {
  if (isBusy()) return;
  const before = exchanges;
  const { url, version, cursor } = table.dataset;
  const reply = await request(`${url}?${new URLSearchParams({ since: version, cursor })}`);
  const overtaken = exchanges !== before;
  if (reply && reply.status !== 204 && !overtaken) await whileBusy(() => show(reply));
}

async function untilAnswered(url, body) {
  for (;;) {
    const reply = await request(url, body);
    if (reply) return reply;
    await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
  }
}

/** What pressing `button` would post. */
export function submission(button) {
  const body = new URLSearchParams(new FormData(button.form));
  if (button.name) body.set(button.name, button.value);
  body.set("cursor", table.dataset.cursor);
  return { url: button.getAttribute("formaction") ?? button.form.action, body };
}

/** The request id in the body makes every repeat count as the same move. */
export function send({ url, body }) {
  return whileBusy(async () => {
    if (await show(await untilAnswered(url, body))) return;
    showNote(room.dataset.failed);
    await show(await untilAnswered(`${table.dataset.url}?cursor=${table.dataset.cursor}`));
  });
}
