// <live-stream> (templates/core/live.html) keeps a data-live element up to date. htmx holds the
// stream and hands each update over. A page that has to pace updates, or lay unsaved steps over
// them, cancels the element's "live:update" event and patches in its own time.

import { pause, request, showConnected, untilAnswered } from "./connection.js";
import { noteParts, parse, patch } from "./parts.js";

// In milliseconds. The server speaks at once, and then at least every ten seconds.
const FIRST_MESSAGE_TIMEOUT = 4000;
const SILENCE_TIMEOUT = 15000;
const NO_ACCESS = [403, 404];

/** For dotted numbers such as "12.3": below zero if `one` comes first. */
export function compare(one, other) {
  const others = other.split(".");
  return one.split(".").map((number, index) => number - others[index]).find(Boolean) ?? 0;
}

class LiveStream extends HTMLElement {
  // Browsers allow six connections to a host, so a hidden tab lets go unless this says otherwise.
  neededWhileHidden = () => false;
  // They wait here for a script that may still be loading. "live:table-events" says that there are more.
  tableEvents = [];

  connectedCallback() {
    this.root = this.closest("[data-live]") ?? document.querySelector("[data-live]");
    this.seen = this.root.dataset.seen;
    this.lastEventId = document.querySelector("[data-last-event-id]")?.dataset.lastEventId;
    noteParts(this.root);
    this.listening = new AbortController();
    const { signal } = this.listening;
    document.addEventListener("visibilitychange", () => this.open(), { signal });
    addEventListener("pageshow", ({ persisted }) => persisted && this.open(), { signal });
    addEventListener("pagehide", () => this.close(), { signal });
    addEventListener("online", () => this.open(), { signal });
    addEventListener("offline", () => this.recover(), { signal });
    if (!("waits" in this.dataset)) this.open();
  }

  disconnectedCallback() {
    this.listening.abort();
    this.close();
  }

  /** For a page that shows a later copy than the one it came with. */
  startFrom(copy) {
    [this.newest, this.seen] = [copy.dataset.order, copy.dataset.seen ?? ""];
    this.open();
  }

  /** Whether a copy is newer than all before it. The stream and a reply may overtake each other. */
  isNews({ dataset: { order, seen } }, { orSame = false } = {}) {
    const ahead = order && this.newest ? compare(order, this.newest) : 1;
    if (ahead < 0 || (ahead === 0 && !orSame)) return false;
    [this.newest, this.seen] = [order, seen];
    return true;
  }

  /** Only a database that was put back can answer with less than was seen `before` asking. */
  noticeRestore(fresh, before) {
    const order = fresh?.dataset?.order;
    if (before && order && compare(order, before) < 0) this.newest = this.newestAtOpening = null;
  }

  /** An update has a marker in place of each part that is as in the stream's previous update. */
  fillIn(update) {
    for (const marker of update?.querySelectorAll("[data-unchanged]") ?? []) {
      marker.replaceWith(this.previousUpdate.querySelector(`#${marker.dataset.unchanged}`).cloneNode(true));
    }
    this.previousUpdate = update;
  }

  deliver(fresh) {
    if (!fresh) return;
    if (fresh.dataset.go) return location.replace(fresh.dataset.go);
    const update = new CustomEvent("live:update", { detail: fresh, cancelable: true });
    if (this.root.dispatchEvent(update) && this.isNews(fresh)) patch(this.root, fresh);
  }

  open() {
    this.close();
    if (!this.isConnected || !this.dataset.url || (document.hidden && !this.neededWhileHidden())) return;
    this.newestAtOpening = this.newest;
    this.tab = [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
    const url = new URL(this.dataset.url, location);
    for (const [name, value] of Object.entries({ seen: this.seen, tab: this.tab })) url.searchParams.set(name, value);
    if (this.lastEventId) url.searchParams.set("last_event_id", this.lastEventId);
    if (document.hidden) url.searchParams.set("hidden", "");
    const line = this.appendChild(document.createElement("div"));
    const attributes = { "hx-ext": "sse, live", "sse-connect": url, "sse-swap": "update", "hx-swap": "live" };
    for (const [name, value] of Object.entries(attributes)) line.setAttribute(name, value);
    htmx.createEventSource = (address) => this.watch(new EventSource(address));
    htmx.process(line);
  }

  watch(source) {
    // A server that cannot hold a stream ends it with "pause", and the browser asks again.
    let paused = false;
    const expectMessage = (within) => {
      clearTimeout(this.watchdog);
      this.watchdog = setTimeout(() => this.recover(), within);
    };
    const onMessage = ({ type, data }) => {
      paused ||= type === "pause";
      if (type === "presence") document.body.dataset.present = data;
      showConnected(true);
      expectMessage(SILENCE_TIMEOUT);
    };
    for (const name of ["alive", "pause", "presence"]) source.addEventListener(name, onMessage);
    source.addEventListener("table-events", ({ data }) => {
      const { last_event_id: id, messages } = JSON.parse(data);
      this.lastEventId = id;
      this.tableEvents.push(...messages);
      this.dispatchEvent(new Event("live:table-events"));
    });
    source.addEventListener("error", () => (paused ? (paused = false) : this.recover()));
    this.source = source;
    expectMessage(FIRST_MESSAGE_TIMEOUT);
    return source;
  }

  close() {
    clearTimeout(this.watchdog);
    this.source?.close();
    this.source = null;
    this.replaceChildren();
  }

  /** A stream does not say why it failed, so ask in the plain way until there is an answer. */
  async recover() {
    this.close();
    if (this.recovering || !this.dataset.url) return;
    this.recovering = true;
    if (!navigator.onLine) showConnected(false);
    await pause();
    const isNeeded = () => this.isConnected && !this.source && (!document.hidden || this.neededWhileHidden());
    const { newest } = this;
    const reply = await untilAnswered(() => (isNeeded() ? request(this.dataset.url) : {}));
    const fresh = reply.status === 200 && parse(reply.html, this.root.id);
    this.noticeRestore(fresh, newest);
    this.recovering = false;
    if (NO_ACCESS.includes(reply.status)) {
      // Deleted, shut out, or the cookies have gone: the page will say which.
      if (this.root.dispatchEvent(new Event("live:gone", { cancelable: true }))) location.reload();
    } else if (isNeeded()) {
      this.open();
      // Behind a proxy that holds streams back, this is all that arrives.
      if (fresh) this.deliverIfSilent(fresh);
    }
  }

  deliverIfSilent(fresh) {
    const { source } = this;
    const timer = setTimeout(() => source === this.source && this.deliver(fresh), FIRST_MESSAGE_TIMEOUT / 4);
    for (const name of ["alive", "pause"]) source.addEventListener(name, () => clearTimeout(timer));
  }
}

htmx.defineExtension("live", {
  handleSwap(style, line, fragment) {
    const stream = line.closest("live-stream");
    const fresh = fragment.querySelector(`#${stream.root.id}`);
    stream.fillIn(fresh);
    stream.noticeRestore(fresh, stream.newestAtOpening);
    stream.deliver(fresh);
    return true;
  },
});

customElements.define("live-stream", LiveStream);
