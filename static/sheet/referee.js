// The referee's dialog. The server renders every question and answer once (sheet/screens/referee.py),
// and this shows those that fit the sheet and what has been tapped.

import { request, sayConnectionIsNeeded, untilAnswered } from "../core/connection.js";
import { copyOf } from "./offline-copy.js";
import { signed } from "./pad.js";
import { agreement, rulingsShown } from "./rulings.js";

const TRICK_SIZE = 3;
// In milliseconds: how long a tap waits for content that has not come yet.
const PATIENCE = 3000;

const fits = ({ dataset }, state) =>
  Object.entries(dataset).every(([key, values]) => !key.startsWith("if") || values.split(" ").includes(state[key.slice(2).toLowerCase()]));
const isShown = (element) => !element.closest("[hidden]");
const naming = (card, { dataset }) => dataset.text.replace("{card}", card.getAttribute("aria-label"));

export class Referee {
  /** `canNote` tells whether a deal waits for its tricks on this screen, and `onNote` is given the ruling. */
  constructor(dialog, root, { canNote, onNote }) {
    Object.assign(this, { dialog, root, canNote, onNote });
    // The names, rules and language that the dialog's content was asked for.
    this.setup = null;
    this.filled = new Promise((resolve) => (this.onFilled = resolve));
    this.startOver();
    dialog.addEventListener("change", ({ target }) => {
      if (target.name === "topic") this.startOver(target.value);
      this.show({ scroll: true });
    });
    dialog.addEventListener("click", ({ target }) => this.tapped(target.closest("button")));
    root.addEventListener("parts:patched", () => dialog.open && this.show());
  }

  get form() {
    return this.dialog.querySelector("form");
  }

  /** Fetch the content, unless it is that of this setup. Returns whether it has begun to. */
  load({ referee: url, setup }) {
    if (setup === this.setup) return false;
    this.setup = setup;
    copyOf(url).then((html) => html && !this.form && this.fill(html));
    untilAnswered(async () => setup !== this.setup || request(url)).then(({ status, html }) => {
      if (status === 200 && setup === this.setup) this.fill(html);
    });
    return true;
  }

  fill(html) {
    if (html === this.html) return;
    this.dialog.innerHTML = this.html = html;
    this.startOver();
    this.show();
    const styles = [...this.dialog.querySelectorAll("link")].map((link) => new Promise((resolve) => link.addEventListener("load", resolve)));
    Promise.all(styles).then(this.onFilled);
  }

  async open() {
    await Promise.race([this.filled, new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
    if (!this.form) return sayConnectionIsNeeded();
    this.startOver();
    this.show();
    if (!this.dialog.open) this.dialog.showModal();
    this.dialog.scrollTop = 0;
  }

  startOver(topic) {
    this.cards = [];
    // By seat, while the table agrees on a move of its own.
    this.moved = null;
    this.form?.reset();
    if (topic) this.form.elements.topic.value = topic;
  }

  tapped(button) {
    if (!button) return;
    if (button.id === "note-ruling") {
      this.dialog.close();
      return this.onNote(this.ruling);
    }
    if (button.id === "agree") {
      const gains = [...this.form.querySelectorAll("[data-gain]")].filter(isShown).map(({ dataset }) => Number(dataset.gain));
      this.moved = gains.length ? gains : this.steppers.map(() => 0);
    } else if (button.closest("#agreement")) this.moved[this.steppers.indexOf(button.parentElement)] += Number(button.value);
    else if (button.id === "another-trick") this.startOver("trick");
    else if (button.dataset.suit) this.cards = this.cards.includes(button) ? this.cards.filter((card) => card !== button) : [...this.cards, button];
    else return;
    this.show({ scroll: true });
    if (!isShown(button)) [...this.form.querySelectorAll("#trick-answer, #agreement button, [data-suit]")].find(isShown).focus({ preventScroll: true });
  }

  get steppers() {
    return [...this.form.querySelectorAll("#agreement [role=group]")];
  }

  show({ scroll = false } = {}) {
    const { root, form } = this;
    const noted = rulingsShown(root);
    const contract = root.querySelector("#situation .trump")?.dataset.contract ?? "none";
    const state = {
      contract,
      announcer: root.dataset.announcer,
      deal: this.canNote() ? "running" : "none",
      noted: noted.length ? "some" : "none",
      agreeing: this.moved ? "yes" : "no",
      penalty: "none",
      leader: "none",
      ...this.showTrick(contract),
    };
    const offer = (ruling) => {
      this.ruling = ruling;
      if (ruling) state.penalty = noted.some(({ key }) => key === ruling.key) ? "noted" : "new";
    };
    offer(this.moved && this.showAgreement());

    // In document order, since each question's answer decides what follows it.
    for (const element of form.querySelectorAll("*")) {
      if (Object.keys(element.dataset).some((key) => key.startsWith("if"))) element.hidden = !fits(element, state);
      if (!element.matches(":checked, .referee__answer") || !isShown(element)) continue;
      if (element.checked) state[element.closest("[data-asks]").dataset.asks] = element.value;
      if (element.dataset.ruling) offer(JSON.parse(element.dataset.ruling));
      if ("dealsAgain" in element.dataset) state.redeal = "yes";
    }
    if (scroll) [...form.querySelectorAll(".referee__choices, .referee__answer, .referee__actions")].findLast(isShown)?.scrollIntoView({ block: "nearest" });
  }

  /** Returns the agreed ruling, once its moves add up. */
  showAgreement() {
    const { moved, steppers } = this;
    steppers.forEach((stepper, seat) => (stepper.querySelector("output").value = signed(moved[seat])));
    if (!moved.some(Boolean) || moved.reduce((sum, gain) => sum + gain)) return null;
    const ruling = agreement(JSON.parse(this.form.querySelector("#agreement").dataset.blank), moved);
    const moves = steppers.flatMap((stepper, seat) => (moved[seat] ? `${stepper.getAttribute("aria-label")}\u00a0${signed(moved[seat])}` : []));
    return { ...ruling, text: ruling.text.replace("{moves}", () => moves.join(", ")) };
  }

  /** Returns the trick's part of the state. */
  showTrick(contract) {
    const { form, cards } = this;
    for (const card of form.querySelectorAll("[data-suit]")) {
      card.setAttribute("aria-pressed", cards.includes(card));
      if (cards.includes(card)) card.dataset.order = cards.indexOf(card) + 1;
      else delete card.dataset.order;
    }
    if (cards.length < TRICK_SIZE) return { trick: "open" };

    const orders = JSON.parse(form.querySelector("#trick").dataset.winningOrders);
    const winnerIn = (call) => orders[call][cards[0].dataset.suit].split(" ").flatMap((name) => cards.find(({ value }) => value === name) ?? [])[0];
    const winner = winnerIn(contract);
    for (const headline of form.querySelectorAll("#trick-answer h3")) headline.textContent = naming(winner, headline);
    for (const line of form.querySelectorAll("[data-trumps]")) {
      const other = winnerIn(line.dataset.trumps);
      line.textContent = other === winner ? "" : naming(other, line);
    }
    const faces = cards.map((card) => {
      const face = Object.assign(document.createElement("span"), { className: card.className, innerHTML: card.innerHTML });
      face.setAttribute("role", "img");
      face.setAttribute("aria-label", card.getAttribute("aria-label"));
      face.dataset.order = card.dataset.order;
      face.toggleAttribute("data-wins", card === winner);
      return face;
    });
    form.querySelector("#played").replaceChildren(...faces);
    return { trick: "complete", suit: winner.dataset.suit, position: String(cards.indexOf(winner)) };
  }
}
