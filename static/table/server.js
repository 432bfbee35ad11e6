// Moves go out one at a time, and are sent until they arrive. Replies and news wait to be shown.

import { request, untilAnswered } from "../core/connection.js";
import { compare } from "../core/live.js";
import { parse } from "../core/parts.js";
import { has, room, table } from "./dom.js";
import { cuesOf, present } from "./pacing.js";
import { sound } from "./sound.js";
import { showNote } from "./voice.js";

// A lesson has none: nobody else can move in it.
const stream = document.querySelector("#room > live-stream");
// How far the table will have got once all that waits has been shown.
let { cursor } = table.dataset;
let waiting = { source: table.cloneNode(true), cues: cuesOf(table) };

export const isBusy = () => table.ariaBusy === "true";

/** Close the table to taps, run `work`, show what waits, and then announce "table:ready". */
export async function catchUp(work = () => {}) {
  table.ariaBusy = true;
  try {
    await work();
    while (waiting) {
      const { source, cues } = waiting;
      waiting = null;
      await present(source, cues);
    }
  } finally {
    table.ariaBusy = false;
    document.dispatchEvent(new Event("table:ready"));
  }
}

function enqueue(source, options) {
  if (stream && !stream.isNews(source, options)) return;
  const unseen = cuesOf(source).filter(({ dataset }) => compare(dataset.at, cursor) > 0);
  waiting = { source, cues: [...(waiting?.cues ?? []), ...unseen] };
  ({ cursor } = source.dataset);
}

/** Whether the reply held a table. */
function handleReply(reply) {
  // Deleted, shut out, or the cookies have gone: the page will say which.
  if ([403, 404].includes(reply.status)) location.reload();
  const source = parse(reply.html, "table");
  const refusal = source?.querySelector("#cues").content.querySelector(".notice--error");
  if (refusal) {
    showNote(document.importNode(refusal, true), 10);
    sound("refused");
  }
  if (source) enqueue(source, { orSame: true });
  return Boolean(source);
}

/** What pressing `button` would post. */
export function submission(button) {
  const fields = new FormData(button.form);
  const values = { ...Object.fromEntries(fields), bury: fields.getAll("bury"), cursor, tab: stream?.tab ?? "" };
  if (button.name) values[button.name] = button.value;
  return { url: button.getAttribute("formaction") ?? button.form.action, values };
}

export function send({ url, values }) {
  return catchUp(async () => {
    if (handleReply(await untilAnswered(() => request(url, values)))) return;
    showNote(room.dataset.failed);
    const page = new URL(table.dataset.url, location);
    page.searchParams.set("cursor", cursor);
    handleReply(await untilAnswered(() => request(page.href)));
  });
}

function followStream() {
  // So that a hidden tab can call its player. Bots that wait for them will bring no news.
  const botsAreWaiting = () => has("alone") && (has("on-turn") || table.dataset.stage === "result");
  stream.neededWhileHidden = () => !has("watching") && !has("over") && !botsAreWaiting();
  document.addEventListener("table:ready", () => document.hidden && !stream.neededWhileHidden() && stream.close());

  table.addEventListener("live:update", (event) => {
    event.preventDefault();
    enqueue(event.detail);
    if (waiting && !isBusy()) catchUp();
  });
  stream.open();
}

if (stream) followStream();
