// Talks to the server about one sheet, one request at a time: sends the outbox in order, and takes in updates.

import { pause, request, untilAnswered } from "../core/connection.js";
import { parse } from "../core/parts.js";
import { refusalOf, sendStart } from "./offline-start.js";
import { cachedSheet } from "./sheet-cache.js";

const ACCESS_DENIED = [403, 404];

const versionOf = ({ dataset }) => Number(dataset.version);
const noticesIn = (view) => [...view.querySelector("#notices").children];

export class OutboxSender {
  /**
   * `view` is the sheet as the server rendered it, and `keep` stores each later one. `isNews` tells
   * whether a view is newer than the one shown. `onChange` is called whenever there may be something new to show.
   */
  constructor(view, outbox, { keep, onChange, isNews = () => true }) {
    Object.assign(this, { outbox, keep, onChange, isNews });
    this.queue = Promise.resolve();
    this.saved = view;
    // What the server said about this device's last write.
    this.notices = noticesIn(view);
    // A refused step's `id`, the `form` that asks what to do with it, and the `version` that this holds for.
    this.lastRefusal = null;
    this.accessDenied = false;
    outbox.migrate(view);
  }

  get url() {
    return this.outbox.url;
  }

  get version() {
    return versionOf(this.saved);
  }

  /** The refusal of the step that is next in the outbox, if it has one. */
  get refused() {
    return this.lastRefusal?.id === this.outbox.steps[0]?.id ? this.lastRefusal : null;
  }

  /** A refused step is sent again whenever the sheet changes: it then fits, or gets an up-to-date refusal. */
  get nextStep() {
    return this.accessDenied || this.refused?.version === this.version ? null : this.outbox.steps[0];
  }

  /** Take over a later version that another page has kept. Returns whether there was one. */
  loadFromCache() {
    const kept = cachedSheet(this.url);
    const isLater = kept?.version > this.version;
    if (isLater) this.saved = parse(kept.html, "sheet");
    return isLater;
  }

  /** Resolves after one try at what is waiting. Further tries follow by themselves. */
  sync() {
    const sendAll = () =>
      this.enqueue(async () => {
        while (this.nextStep && (await this.send(this.nextStep)));
        return !this.nextStep;
      });
    const firstTry = sendAll();
    this.retrying ??= (async () => {
      if (!(await firstTry)) await pause();
      while (this.nextStep) await untilAnswered(sendAll);
      this.retrying = null;
    })();
    return firstTry;
  }

  /** An update waits its turn, or a step that it already holds would be shown as unsaved too. */
  async receive(view) {
    await this.enqueue(() => this.accept(view) && this.onChange());
    if (this.refused) this.sync();
  }

  /** For a page without a stream. Resolves to the reply, if there was one. */
  poll() {
    return this.enqueue(async () => {
      const reply = await request(`${this.url}?since=${this.version}`);
      const view = reply && parse(reply.html, "sheet");
      if (view) this.accept(view, { isReply: true });
      this.onChange();
      return reply;
    });
  }

  /** A write that bypasses the outbox and is not retried. Resolves to whether the server answered. */
  sendOnce(url, fields) {
    return this.enqueue(async () => {
      const { view } = await this.post(url, fields);
      if (view) this.accept(view, { isReply: true });
      this.onChange();
      return Boolean(view);
    });
  }

  enqueue(task) {
    const result = this.queue.then(task);
    this.queue = result.catch(() => {});
    return result;
  }

  /** Resolves to whether the next step may follow. */
  async send(step) {
    if (step.starts) return this.start(step);
    // From here on the server may have it, so undoing it takes a step of its own.
    if (navigator.onLine) this.outbox.change(step.id, { sent: true });
    const { status, view } = await this.post(step.url, { ...step.fields, request_id: step.id });
    this.lastRefusal = null;
    this.accessDenied = ACCESS_DENIED.includes(status) && !view;
    if (view) this.takeReply(step, status, view);
    this.onChange();
    return Boolean(view);
  }

  async start(step) {
    const objections = await sendStart(this.outbox);
    const isRefused = objections && this.outbox.has(step.id);
    this.lastRefusal = isRefused ? { id: step.id, form: refusalOf(this.saved, step, objections), version: this.version } : null;
    this.loadFromCache();
    this.onChange();
    return Boolean(objections);
  }

  takeReply(step, status, view) {
    const isSaved = status === 200 && !view.querySelector("#already-saved");
    const form = view.querySelector("#conflict-form");
    form?.remove();
    // The sheet is kept before the step leaves the outbox, so that other tabs never miss both.
    this.accept(view, { isReply: true });
    if (!this.outbox.has(step.id)) return;
    if (isSaved) this.outbox.remove(step.id);
    else if (!form) this.outbox.drop(step.id);
    else if (!this.outbox.dropIfSuperseded(step)) {
      // Another device may have written between the refusal and the rendering of this reply.
      const isOutdated = versionOf(form) < versionOf(view);
      this.lastRefusal = { id: step.id, form, version: isOutdated ? null : this.version };
    }
  }

  async post(url, fields) {
    const send = () => {
      const token = this.saved.querySelector("[name=csrfmiddlewaretoken]")?.value;
      return request(url, { ...fields, csrfmiddlewaretoken: token });
    };
    let reply = await send();
    // The token has outlived its cookie, and a fresh page brings a new pair. It may take two,
    // since another request that went without a cookie can replace the first.
    for (let tries = 0; tries < 2 && reply?.status === 403; tries++) {
      const fresh = await request(this.url);
      if (!fresh) return {};
      const view = parse(fresh.html, "sheet");
      if (view) this.accept(view, { isReply: true });
      reply = await send();
    }
    return { status: reply?.status, view: reply && parse(reply.html, "sheet") };
  }

  /** Returns whether the view has brought anything. */
  accept(view, { isReply = false } = {}) {
    const isNews = this.isNews(view, { orSame: isReply });
    if (!isNews && !isReply) return false;
    const notices = noticesIn(view);
    // A warning about one of several steps must outlast the replies to the others.
    const warnings = isReply ? this.notices.filter((notice) => notice.matches(".notice--error, [id]")) : [];
    this.notices = [...warnings.filter((old) => !notices.some((notice) => notice.isEqualNode(old))), ...notices];
    if (isNews) this.saved = view;
    this.keep(this.saved, this.notices);
    return true;
  }
}
