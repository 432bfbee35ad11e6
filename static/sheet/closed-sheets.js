// For the home page: sends the steps that wait on this device, keeps the kept
// sheets up to date, and shows on each sheet's tile how it stands.

import { request, untilAnswered } from "../core/connection.js";
import { parse } from "../core/parts.js";
import { deleteUnusedCopies } from "./offline-copy.js";
import { evictSheet, cachedSheet, cachedSheets, updateSheet } from "./sheet-cache.js";
import { Outbox, sheetsWithSteps } from "./outbox.js";
import { OutboxSender } from "./outbox-sender.js";
import { showNextQuestion } from "./placeholders.js";
import { placeholder } from "./templates.js";

// In milliseconds. Home's stream does not follow sheets, so it asks whether a refused step fits by now.
const POLL_EVERY = 5000;
const icon = (name) => `<svg class="icon" aria-hidden="true"><use href="#i-${name}"/></svg>`;
const textsOf = (view, selector) => [...view.querySelectorAll(selector)].map((element) => element.textContent.trim());

/** The deal and the totals, unsaved steps included, as the sheet itself would show them. */
function standingOf({ saved, outbox, refused }) {
  const view = saved.cloneNode(true);
  const run = outbox.runFrom(Number(view.dataset.number));
  if (run.length && !refused && view.querySelector("[data-numbers]")) showNextQuestion(view, run, outbox.entries);
  return [...textsOf(view, "#title"), textsOf(view, ".board__total").join("\u00a0/\u00a0")].filter(Boolean).join(" · ");
}

function markOf({ saved, outbox, refused }) {
  if (!outbox.steps.length) return null;
  const textContent = (refused?.form ?? placeholder(saved, "unsaved")).querySelector("h2").textContent;
  const mark = Object.assign(document.createElement("small"), { className: "tile__unsaved" });
  mark.append(Object.assign(document.createElement("strong"), { className: "loss", textContent }));
  return mark;
}

function newTile({ url, saved }) {
  const tile = Object.assign(document.createElement("a"), { className: "tile tile--resume", href: url });
  tile.dataset.kept = "";
  tile.innerHTML = `${icon("sheet")}<span><b class="name"></b><small></small></span>${icon("next")}`;
  tile.querySelector("b").textContent = textsOf(saved, "#lines thead .name").join(" · ");
  return tile;
}

/** `addTile` puts a tile that the page lacks into it. `listsAll` asks for one for every running sheet. */
export function watchClosedSheets({ addTile, listsAll = false }) {
  const senders = new Map();
  const tileOf = (url) => document.querySelector(`.tile--resume[href="${url}"]`);

  /** A sheet that was started without a connection has become a match, which home may list already. */
  function follow(sender) {
    const tile = tileOf(sender.outbox.firstUrl);
    if (tileOf(sender.url)) tile?.remove();
    else tile?.setAttribute("href", sender.url);
    senders.set(sender.url, sender);
  }

  function draw(sender) {
    if (sender.outbox.move) follow(sender);
    const mark = markOf(sender);
    if (!tileOf(sender.url) && (mark || (listsAll && !("over" in sender.saved.dataset)))) addTile(newTile(sender));
    const tile = tileOf(sender.url);
    // A tile from the server is newer than what was kept, unless steps have waited.
    if (!tile || !(mark || listsAll || "waited" in tile.dataset)) return;
    if (mark) tile.dataset.waited = "";
    tile.querySelector("small").textContent = standingOf(sender);
    tile.querySelector(".tile__unsaved")?.remove();
    if (mark) tile.querySelector("span").append(mark);
  }

  async function update(url) {
    if (!senders.has(url)) {
      const { html } = cachedSheet(url) ?? (await untilAnswered(() => request(url)));
      const view = parse(html, "sheet");
      const sender = view && new OutboxSender(view, new Outbox(url), { keep: updateSheet, onChange: () => draw(sender) });
      senders.set(url, sender);
    }
    const sender = senders.get(url);
    if (!sender || sender.accessDenied) return;
    sender.loadFromCache();
    draw(sender);
    if (sender.outbox.start) return sender.sync();
    const { status } = await untilAnswered(() => sender.poll());
    if (status !== 404) return sender.sync();
    // Deleted, or the cookies have gone. Its steps stay, in case this device joins it again.
    evictSheet(url);
    senders.set(url, null);
    tileOf(url)?.remove();
  }

  async function updateAll(urls) {
    await Promise.all([...new Set(urls)].map(update));
    await deleteUnusedCopies();
    document.documentElement.dataset.keptSheets = "current";
    // Another tab may add steps, or send those that are marked here.
    const marked = () => [...document.querySelectorAll(".tile__unsaved")].map((mark) => mark.closest("a").getAttribute("href"));
    setTimeout(() => updateAll([...sheetsWithSteps(), ...marked()]), POLL_EVERY);
  }

  // Home's stream has brought new tiles, which know nothing of this device's steps.
  document.addEventListener("parts:patched", () => new Set(senders.values()).forEach((sender) => sender && !sender.accessDenied && draw(sender)));
  updateAll([...cachedSheets().map(({ url }) => url), ...sheetsWithSteps()]);
}
