// Steps that the server has not yet confirmed, oldest first. They outlast a reload.
//
// A step holds the `url` and `fields` of its write, and keeps its request id for ever, so that
// the server saves it once however often it is sent. `from` and `then` are the questions before
// and after it, each a deal's number and the announcement that waits for tricks, if any.
// An undo has the fields of what it takes back, and `undoes`: that step's id, or a saved announcement.
// `at` is when it was entered. Steps of version 1.0 lack that, and have the sheet's `version` instead.

import { keysStartingWith, recall, remember } from "./storage.js";

const PREFIX = "outbox.";

// crypto.randomUUID needs HTTPS.
const newId = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(16)).join("-");

/** The addresses of the sheets that have unsent steps. */
export const sheetsWithSteps = () => keysStartingWith(PREFIX).map((key) => key.slice(PREFIX.length));

export class Outbox {
  constructor(sheetUrl) {
    this.key = PREFIX + sheetUrl;
  }

  // Always read afresh: another tab may share the outbox.
  get steps() {
    return (recall(this.key) ?? []).map(upgraded);
  }

  set steps(steps) {
    remember(this.key, steps.length ? steps : null);
  }

  /** Store steps of version 1.0 in today's form, so that their age counts from now. */
  upgrade() {
    const { steps } = this;
    this.steps = steps;
  }

  /** The steps that follow on from deal `number` without a gap. */
  runFrom(number) {
    const run = [];
    for (const step of this.steps) {
      if (step.from.number > Math.max(number, run.at(-1)?.then.number ?? 0)) break;
      run.push(step);
    }
    return run;
  }

  /** What the keeper entered and has not taken back; a deal's tricks stand for its announcement. */
  get entries() {
    const { steps } = this;
    const standing = steps.filter(({ id, undoes }) => !undoes && !steps.some((step) => step.undoes === id));
    return standing.filter((step, index) => !completes(standing[index + 1], step));
  }

  has(id) {
    return this.steps.some((step) => step.id === id);
  }

  insert(step, position) {
    const { steps } = this;
    steps.splice(position, 0, { ...step, id: newId(), at: Date.now() });
    this.steps = steps;
  }

  change(id, changes) {
    this.steps = this.steps.map((step) => (step.id === id ? { ...step, ...changes } : step));
  }

  /** The same entry as a new write, with other fields. */
  revise(id, changes) {
    this.change(id, { ...changes, id: newId(), sent: false });
  }

  /** Remove a step that has taken effect. */
  settle({ id, version }) {
    const [next] = this.steps.filter((step) => step.id !== id);
    if (next && version !== undefined) this.change(next.id, { version: version + 1 });
    this.steps = this.steps.filter((step) => step.id !== id);
  }

  /** Remove a step that has had no effect, and so its undo, which would hit another keeper's. */
  drop(id) {
    this.steps = this.steps.filter((step) => step.id !== id && step.undoes !== id);
  }

  /** Drop a refused step if the next one takes it back or says it again with tricks. */
  dropIfSuperseded(step) {
    const { steps } = this;
    const next = steps[steps.findIndex(({ id }) => id === step.id) + 1];
    if (next?.undoes !== step.id) {
      if (!completes(next, step)) return false;
      this.change(next.id, { fields: { ...next.fields, seen: step.fields.seen ?? "" } });
    }
    this.drop(step.id);
    return true;
  }
}

function completes(step, announcing) {
  const { number, announcement } = announcing.then;
  return Boolean(step?.result) && step.from.number === number && step.from.announcement === announcement;
}

/** Version 1.0 did not note the time, nor what an undo takes back. Mostly that can be told. */
function upgraded(step, _index, steps) {
  if (step.fields) return { at: Date.now(), ...step };
  const { number, announcement } = step.from;
  const fields = announcement ? { number, announcement } : steps.find(({ id }) => id === step.undoes)?.fields;
  return { at: Date.now(), ...step, fields: fields ?? {} };
}
