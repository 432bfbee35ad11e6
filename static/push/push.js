// Turns this device's notifications on and off, and tells the server while a table is in view.

// In milliseconds. The server notifies a little longer than one report after the last.
const REPORT_EVERY = 10000;
// While none of the notebook's devices is subscribed, only a tap reports, and at most so often.
const RECHECK_AFTER = 60000;
// A screen that nobody has touched for so long is taken to be unattended.
const UNATTENDED_AFTER = 600000;
const TIMEOUT = 10000;
const DECLINED = "batak.push-declined";

const config = document.getElementById("push").dataset;
const isSupported = "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;
// Only Apple's browsers have `standalone`, and chat apps' browsers lack it.
const mustInstall = !isSupported && !navigator.standalone && ("standalone" in navigator || /iPhone|iPad/.test(navigator.userAgent));

/** Its message is for the reader. */
class Problem extends Error {}

async function send(method, url, fields) {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), TIMEOUT);
  const request = { method, headers: { "X-CSRFToken": config.token }, body: new URLSearchParams(fields), signal: abort.signal };
  const response = await fetch(url, request).catch(() => null);
  if (response?.ok) return response.text();
  throw new Problem(response?.status === 422 ? await response.text() : config.offline);
}

function sendSubscription(method, subscription) {
  const { endpoint, keys } = subscription.toJSON();
  return send(method, config.subscription, { endpoint, ...keys });
}

const registration = async () => (isSupported ? navigator.serviceWorker.getRegistration() : null);
const currentSubscription = async () => (await registration())?.pushManager.getSubscription();

let isOn = false;
let isDeclined = false;
try {
  isDeclined = DECLINED in localStorage;
} catch {} // Storage is switched off: an answer lasts for the page.

function decline() {
  isDeclined = true;
  try {
    localStorage[DECLINED] = "yes";
  } catch {}
}

function show({ keepsOffer = false } = {}) {
  const canAsk = mustInstall || (isSupported && Notification.permission !== "denied");
  const state = isOn ? "on" : "off";
  document.documentElement.dataset.push = keepsOffer || (!isOn && canAsk && !isDeclined) ? "offered" : state;
  const field = document.querySelector(`#push-switch [value=${state}]`);
  if (field) field.checked = true;
}

async function turnOn() {
  if (!isSupported) throw new Problem(config.unsupported);
  // Before anything is awaited: Safari asks only during the tap.
  const permission = await Notification.requestPermission();
  if (permission === "denied") throw new Problem(config.blocked);
  if (permission !== "granted") return;
  const applicationServerKey = await send("POST", config.key);
  // Someone who came by an invitation has no service worker yet.
  await navigator.serviceWorker.register(document.getElementById("connection").dataset.worker);
  const { pushManager } = await navigator.serviceWorker.ready;
  // One that is left over may have been ended by its service, or be for another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  await sendSubscription("POST", await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey }));
  isOn = true;
  reportLooking();
}

async function turnOff() {
  await send("DELETE", config.subscription);
  isOn = false;
  decline();
  (await currentSubscription())?.unsubscribe().catch(() => {});
}

async function change(form, action) {
  if (form.getAttribute("aria-busy") === "true") return;
  form.setAttribute("aria-busy", true);
  const problem = await action().catch((error) => (error instanceof Problem ? error.message : config.unreachable));
  form.setAttribute("aria-busy", false);
  // An update of the page may have replaced the form meanwhile.
  document.querySelector("[data-push-form] .push-problem")?.replaceChildren(problem ?? "");
  show({ keepsOffer: Boolean(problem) });
}

/** Also gives the server the page's language, and an endpoint that the browser has changed. */
async function load() {
  const subscription = await currentSubscription();
  isOn = Boolean(subscription) && (await sendSubscription("PUT", subscription)) === "on";
  show();
}

let touchedAt = Date.now();
let reportedAt = 0;
let needsReports = true;

async function reportLooking() {
  if (!config.topic || document.hidden || Date.now() - touchedAt > UNATTENDED_AFTER) return;
  reportedAt = Date.now();
  send("PUT", config.looking).then((answer) => (needsReports = answer === "on"), () => {});
  const shown = await registration().then((worker) => worker?.getNotifications({ tag: config.topic })).catch(() => null);
  for (const notification of shown ?? []) notification.close();
}

function noteTouch() {
  touchedAt = Date.now();
  if (!needsReports && touchedAt - reportedAt > RECHECK_AFTER) reportLooking();
}

function noteReturn() {
  touchedAt = Date.now();
  reportLooking();
}

document.addEventListener("submit", (event) => {
  if (event.target.id !== "push-offer" || mustInstall) return;
  event.preventDefault();
  change(event.target, turnOn);
});
document.addEventListener("change", ({ target }) => {
  if (target.form?.id !== "push-switch") return;
  if (mustInstall) target.form.submit();
  else change(target.form, target.value === "on" ? turnOn : turnOff);
});
document.addEventListener("click", ({ target }) => {
  if (!target.closest("#decline-push")) return;
  decline();
  show();
});

for (const gesture of ["pointerdown", "keydown"]) addEventListener(gesture, noteTouch, { capture: true });
document.addEventListener("visibilitychange", noteReturn);
addEventListener("pageshow", ({ persisted }) => persisted && show());
setInterval(() => needsReports && reportLooking(), REPORT_EVERY);
reportLooking();
load().catch(() => {});
