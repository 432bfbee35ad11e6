// Talks to the server, one request at a time: delivers the outbox in order, and takes in news.

import { pause, request, untilAnswered } from "../core/connection.js";
import { parse } from "../core/parts.js";
import { keepSheet, keptSheet } from "./kept.js";

const SHUT_OUT = [403, 404];

export class Courier {
  /** `onChange` is called whenever there may be something new to show. */
  constructor(page, stream, outbox, onChange) {
    this.stream = stream;
    this.outbox = outbox;
    this.onChange = onChange;
    this.queue = Promise.resolve();
    // The sheet as the server last rendered it.
    this.saved = page.cloneNode(true);
    // What the server said about this phone's last write.
    this.notices = [...this.saved.querySelector("#notices").children];
    // A step that waits for the keeper's decision: its id, and the form that asks for it.
    this.refused = null;
    this.shutOut = false;

    // A page that was opened offline is older than the last news.
    const latest = keptSheet(this.url);
    if (latest?.version > this.version) this.saved = parse(latest.html, "sheet");
    if (this.version !== Number(page.dataset.version)) stream.startFrom(this.saved);
    keepSheet(this.saved);
  }

  get url() {
    return this.saved.dataset.url;
  }

  get version() {
    return Number(this.saved.dataset.version);
  }

  /** Resolves after one try at what is waiting. Further tries follow by themselves. */
  sync() {
    const deliverAll = () =>
      this.inTurn(async () => {
        while (this.deliverable && (await this.deliver(this.deliverable)));
        return !this.deliverable;
      });
    const firstTry = deliverAll();
    this.retrying ??= (async () => {
      if (!(await firstTry)) await pause();
      while (this.deliverable) await untilAnswered(deliverAll);
      this.retrying = null;
    })();
    return firstTry;
  }

  /** News waits its turn, or a step that it already holds would be shown as unsaved too. */
  hear(view) {
    return this.inTurn(() => this.accept(view));
  }

  /** A write that is not worth keeping. Resolves to whether the server answered. */
  sendOnce(url, fields) {
    return this.inTurn(async () => {
      const { view } = await this.post(url, fields);
      if (view) this.accept(view, { ownWrite: true });
      return Boolean(view);
    });
  }

  inTurn(task) {
    const result = this.queue.then(task);
    this.queue = result.catch(() => {});
    return result;
  }

  get deliverable() {
    const [first] = this.outbox.steps;
    if (this.refused?.id !== first?.id) this.refused = null;
    return this.refused || this.shutOut ? null : first;
  }

  /** Resolves to whether the next step may follow. */
  async deliver(step) {
    // From here on the server may have it, so undoing it takes a step of its own.
    if (navigator.onLine) this.outbox.change(step.id, { sent: true });
    const { status, view } = await this.post(step.url, { ...step.fields, request_id: step.id, version: step.version ?? "" });
    if (!view) {
      this.shutOut = SHUT_OUT.includes(status);
      this.onChange();
      return false;
    }
    const form = view.querySelector("#conflict-form");
    form?.remove();
    if (status === 200 && !view.querySelector("#already-saved")) this.outbox.settle(step);
    else if (!form) this.outbox.drop(step.id);
    else if (!this.outbox.dropIfSuperseded(step)) this.refused = { id: step.id, form };
    this.accept(view, { ownWrite: true });
    return true;
  }

  async post(url, fields) {
    const send = () => {
      const token = this.saved.querySelector("[name=csrfmiddlewaretoken]")?.value;
      return request(url, { ...fields, csrfmiddlewaretoken: token });
    };
    let reply = await send();
    if (reply?.status === 403) {
      // The token has outlived its cookie. A fresh page brings a new pair.
      const fresh = await request(`${this.url}?since=`);
      if (!fresh) return {};
      const view = parse(fresh.html, "sheet");
      if (view) this.accept(view, { ownWrite: true });
      reply = await send();
    }
    return { status: reply?.status, view: reply && parse(reply.html, "sheet") };
  }

  accept(view, { ownWrite = false } = {}) {
    const isNews = this.stream.isNews(view, { orSame: ownWrite });
    if (!isNews && !ownWrite) return;
    const notices = [...view.querySelector("#notices").children];
    // A warning about one of several steps must outlast the replies to the others.
    const warnings = ownWrite ? this.notices.filter((notice) => notice.matches(".notice--error, [id]")) : [];
    this.notices = [...warnings.filter((old) => !notices.some((notice) => notice.isEqualNode(old))), ...notices];
    view.querySelector("#notices").replaceChildren();
    if (isNews) this.saved = view;
    keepSheet(this.saved);
    this.onChange();
  }
}
