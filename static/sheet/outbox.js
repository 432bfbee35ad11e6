// Steps that the server has not yet confirmed, oldest first. They outlast a reload.
//
// A step holds the `url` and `fields` of its write, and keeps its request id for ever, so that
// the server saves it once however often it is sent. `from` and `then` are the questions before
// and after it, each a deal's number and the announcement that waits for tricks, if any.
// An undo has the fields of what it takes back, and `undoes`: that step's id, or the name of a saved one.
// A step that notes a ruling has it as `ruling` (rulings.js), and leaves the question as it is.
// `at` is when it was entered.
//
// A sheet that was started without a connection has an address of this device's making. Its first
// step `starts` the match, and then the outbox moves to the match's address.

import { keysStartingWith, readStored, writeStored } from "./storage.js";

const PREFIX = "outbox.";
const MOVES = "moved-sheets";
// Only a page that is still open needs to know of a move.
const MAX_MOVES = 20;

// crypto.randomUUID needs HTTPS.
const newId = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(16)).join("-");

/** The addresses of the sheets that have unsent steps. */
export const sheetsWithSteps = () => keysStartingWith(PREFIX).map((key) => key.slice(PREFIX.length));

/** The outboxes of the sheets that have not reached the server, oldest first. */
export const unstartedSheets = () =>
  sheetsWithSteps().map((url) => new Outbox(url)).filter(({ start }) => start).sort((one, other) => one.start.at - other.start.at);

/** `replacements` are pairs of texts. */
export const replaced = (text, replacements) => replacements.reduce((result, [old, fresh]) => result.replaceAll(old, fresh), text);

/** The fields of a step, as the form would send them by this button. */
export function fieldsOf(form, button) {
  const { csrfmiddlewaretoken, request_id, version, ...fields } = Object.fromEntries(new FormData(form));
  if (button?.name) fields[button.name] = button.value;
  return fields;
}

export class Outbox {
  constructor(sheetUrl) {
    this.firstUrl = sheetUrl;
  }

  get move() {
    return readStored(MOVES)?.find(({ from }) => from === this.firstUrl);
  }

  get url() {
    return this.move?.to ?? this.firstUrl;
  }

  get key() {
    return PREFIX + this.url;
  }

  /** The step that starts the match, while it waits. */
  get start() {
    return this.steps.find(({ starts }) => starts);
  }

  /** The match has been started. `replacements` lead from the blank sheet's addresses and seats to its own. */
  moveTo(url, replacements) {
    const { steps, key } = this;
    const move = { from: this.url, to: url, replacements };
    writeStored(MOVES, [move, ...(readStored(MOVES) ?? [])].slice(0, MAX_MOVES));
    this.steps = [...this.steps, ...this.afterMove(steps.filter(({ starts }) => !starts))];
    writeStored(key, null);
  }

  /** A value that may come from the blank sheet, in the terms of its match. */
  afterMove(value) {
    return JSON.parse(replaced(JSON.stringify(value), this.move?.replacements ?? []));
  }

  // Always read afresh: another tab may share the outbox.
  get steps() {
    return readStored(this.key) ?? [];
  }

  set steps(steps) {
    writeStored(this.key, steps.length ? steps : null);
  }

  /** Convert the steps that release 1.0 left here. `view` is the sheet as the server rendered it. */
  migrate(view) {
    const { steps } = this;
    if (steps.every(isCurrent)) return;
    this.steps = steps.map((step) => (isCurrent(step) ? step : migrated(step, steps, view)));
    writeStored("latest-sheet", null);
  }

  /** The steps that follow on from deal `number` without a gap. */
  runFrom(number) {
    const run = [];
    for (const step of this.steps.filter(({ starts }) => !starts)) {
      if (step.from.number > Math.max(number, run.at(-1)?.then.number ?? 0)) break;
      run.push(step);
    }
    return run;
  }

  /** What the keeper entered and has not taken back; a deal's tricks stand for its announcement. */
  get entries() {
    const { steps } = this;
    const standing = steps.filter(({ id, undoes, starts }) => !undoes && !starts && !steps.some((step) => step.undoes === id));
    return standing.filter((step, index) => !completes(standing.slice(index + 1).find(({ ruling }) => !ruling), step));
  }

  has(id) {
    return this.steps.some((step) => step.id === id);
  }

  /** `position` does not count a waiting start. */
  insert(step, position) {
    const { steps } = this;
    steps.splice(position + (this.start ? 1 : 0), 0, { ...this.afterMove(step), id: newId(), at: Date.now() });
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
  remove(id) {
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
  return Boolean(step?.result) && !announcing.fields.ruling && step.from.number === number && step.from.announcement === announcement;
}

const isCurrent = (step) => "at" in step && !("version" in step);

/** Release 1.0 stored the sheet's `version` with a step, but neither the time nor what the step replaces. */
function migrated({ version, ...step }, steps, view) {
  // A step that was to replace a saved deal loses that right, so its conflict is shown again.
  const { insist, ...fields } = step.undoes ? undoneFields(step, version, steps, view) : step.fields;
  return { at: Date.now(), ...step, fields };
}

/** What an undo of release 1.0 takes back. If that cannot be told it names nothing, and is refused. */
function undoneFields({ id, from, then, undoes }, version, steps, view) {
  const form = view.querySelector("#undo-form");
  if (form && id === steps[0].id && version === Number(view.dataset.version)) return fieldsOf(form);
  const undone = steps.find((step) => step.id === undoes);
  if (undone) return undone.fields;
  return from.number === then.number ? { number: from.number, announcement: from.announcement ?? "pas" } : {};
}
