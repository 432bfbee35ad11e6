// Draws the page from what is saved, what is not, and what the keeper is in the middle of.

import { noteParts, patch } from "../core/parts.js";
import { Pad } from "./pad.js";
import { showNextQuestion, listUnsaved } from "./placeholders.js";
import { rulingsShown } from "./rulings.js";
import { readStored, writeStored } from "./storage.js";
import { fill, placeholder } from "./templates.js";

const DRAFT = "half-made-entry";

/** Which deal of which sheet a part asks the tricks of, if it does. */
function askedDeal(root) {
  const form = root.querySelector("#question .pad")?.closest("form");
  if (!form) return null;
  const value = (name) => form.querySelector(`[name=${name}]`).value;
  return [form.getAttribute("action"), value("number"), value("announcement")].join(" ");
}

export class Screen {
  constructor(root) {
    this.root = root;
    this.pad = null;
    // Whether another phone has moved the sheet past the question on screen.
    this.isBehind = false;
    this.bar = document.querySelector(".places") ?? document.getElementById("bar-when-over").content.firstElementChild;
    noteParts(root);
  }

  /** Forget the half-made entry, so that the question is free to change. */
  discardDraft() {
    if (readStored(DRAFT)?.deal === askedDeal(this.root)) writeStored(DRAFT, null);
    this.hasDraft = false;
  }

  /** Keep the half-made entry when a blank sheet becomes its match's. */
  moveDraft(outbox) {
    writeStored(DRAFT, outbox.afterMove(readStored(DRAFT)));
    this.hasDraft = false;
  }

  show({ saved, notices, refused, accessDenied, outbox }) {
    const view = saved.cloneNode(true);
    const run = outbox.runFrom(Number(view.dataset.number));
    const { entries } = outbox;
    const canGoOn = !refused && !accessDenied && Boolean(view.querySelector("[data-numbers]"));

    fill(view, "notices", ...notices.map((notice) => notice.cloneNode(true)));
    listUnsaved(view, entries);
    if (accessDenied) fill(view, "conflict", placeholder(view, "shut-out"));
    else if (refused) fill(view, "conflict", refused.form.cloneNode(true));
    if (run.length && canGoOn) showNextQuestion(view, run, entries);
    else if (run.length) this.pause(view);

    // While a conflict is shown, the half-typed entry stays stored, and returns with its question.
    this.isBehind = this.hasDraft && !refused && askedDeal(view) !== askedDeal(this.root);
    if (this.isBehind) fill(view, "held", placeholder(view, "held"));
    patch(this.root, view, { except: this.isBehind ? "question" : null });
    this.wirePad();
    this.showBar();
  }

  /** Only a finished sheet has the navigation bar. */
  showBar() {
    const { dataset } = document.documentElement;
    if ("over" in this.root.dataset) {
      dataset.place = "results";
      if (!this.bar.isConnected) document.getElementById("connection").after(this.bar);
    } else {
      delete dataset.place;
      this.bar.remove();
    }
  }

  // Hide the next step until the conflict is resolved.
  pause(view) {
    view.querySelector("#question [data-step]")?.remove();
    view.querySelector("#undo")?.setAttribute("disabled", "");
  }

  wirePad() {
    const element = this.root.querySelector("#question .pad");
    const rulings = rulingsShown(this.root);
    if (element && element === this.pad?.element) {
      // A held question is not the deal whose rulings are shown.
      if (!this.isBehind) Object.assign(this.pad, { rulings }).show();
      return;
    }
    const deal = askedDeal(this.root);
    const stored = readStored(DRAFT);
    const draft = deal && stored?.deal === deal ? stored.draft : null;
    const onChange = (changed) => {
      this.hasDraft = Boolean(changed);
      writeStored(DRAFT, changed && { deal, draft: changed });
    };
    this.pad = element && new Pad(element, { draft, rulings, onChange });
    this.hasDraft = Boolean(draft);
  }
}
