// The minute that a player on turn has: its countdown, and telling the server of their taps.

import { request, untilAnswered } from "../../core/connection.js";
import { sound } from "../sound.js";
import { say } from "../voice.js";

// In milliseconds. Any number of taps within a beat make one report, whatever they were for.
const BEAT = 10000;
const COUNTDOWN = 20000;
// The row must not give way between a finger's landing and its click.
const AFTER_THE_CLICK = 300;
// A page that has just come into view may have a turn to catch up with.
const CATCHING_UP = 5000;

const byId = (id) => document.getElementById(id);
const clockError = byId("callouts").dataset.now * 1000 - Date.now();

let reportedAt = -Infinity;
let cameIntoViewAt = null;
let isReporting = false;
let isWarned = false;
let beat = null;
let tick;

function timeLeft({ dataset }) {
  return Math.max(dataset.ends * 1000 - clockError, reportedAt + dataset.length * 1000) - Date.now();
}

async function report() {
  const button = byId("still-here");
  beat = null;
  if (!button || isReporting) return;
  const values = { csrfmiddlewaretoken: button.form.elements.csrfmiddlewaretoken.value };
  isReporting = true;
  await untilAnswered(() => request(button.formAction, values));
  [isReporting, reportedAt] = [false, Date.now()];
  clearTimeout(tick);
  tick = setTimeout(showCountdown, AFTER_THE_CLICK);
}

function noteTap() {
  const row = byId("minute");
  if (!row) return;
  if (timeLeft(row) <= COUNTDOWN) report();
  else beat ??= setTimeout(report, BEAT - (Date.now() % BEAT));
}

function showCountdown() {
  clearTimeout(tick);
  const row = byId("minute");
  const left = row ? timeLeft(row) : Infinity;
  const wasWarned = isWarned;
  isWarned = left <= COUNTDOWN;
  if (!row) return;
  row.classList.toggle("is-due", isWarned);
  if (left > 0) tick = setTimeout(showCountdown, isWarned ? left % 1000 || 1000 : left - COUNTDOWN);
  if (!isWarned) return;
  const warning = byId("minute-warning");
  warning.textContent = left > 0 ? warning.dataset.running : warning.dataset.over;
  byId("seconds-left").textContent = Math.max(Math.ceil(left / 1000), 0);
  row.style.setProperty("--left", Math.max(left / COUNTDOWN, 0));
  if (wasWarned) return;
  say(warning.textContent);
  sound("turn");
}

function refresh() {
  // Opening the page is as good as a tap.
  if (byId("minute") && cameIntoViewAt !== null && Date.now() - cameIntoViewAt < CATCHING_UP) {
    cameIntoViewAt = null;
    noteTap();
  }
  showCountdown();
}

function noteView() {
  cameIntoViewAt = document.hidden ? null : Date.now();
  refresh();
}

// Safari sends no click from the bare felt, and a screen reader nothing but clicks.
for (const gesture of ["pointerup", "click", "keydown"]) addEventListener(gesture, noteTap, { capture: true });
document.addEventListener("click", (event) => event.target.closest("#still-here") && event.preventDefault());
document.addEventListener("table:ready", refresh);
document.addEventListener("visibilitychange", noteView);
noteView();
