// Requests for live pages, and the banner that says when they are not getting through.

const READ_TIMEOUT = 4000;
const WRITE_TIMEOUT = 10000;
const PROBE_TIMEOUT = 1500;
const RETRY_AFTER = 1000;
const TIME_TO_READ = 5000;
const banner = document.getElementById("connection");
let connected = true;
let asked = null;
// Why the server could not save, where it has said so.
let cause = "";

// 502 to 504, and the codes above them that tunnels and proxies such as Cloudflare use.
export const isGatewayError = ({ status }) => status >= 502;

/** Firefox reports success if the line drops between a reply's headers and its body. */
export const lostItsBody = (contentLength, size) => Number(contentLength) > 0 && !size;

function showBanner() {
  const text = asked ? banner.dataset.needed : cause || (connected ? "" : banner.dataset.text);
  if (banner.textContent !== text) banner.textContent = text;
  banner.classList.toggle("connection--asked", Boolean(asked));
}

export function showConnected(value) {
  connected = value;
  showBanner();
}

/** For a tap that could not be carried out. */
export function sayConnectionIsNeeded() {
  clearTimeout(asked);
  asked = setTimeout(() => {
    asked = null;
    showBanner();
  }, TIME_TO_READ);
  showBanner();
}

// Only a suspicion: a server on this very machine answers without any network.
export const seemsOffline = () => !connected || !navigator.onLine;

export async function canReachServer() {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), PROBE_TIMEOUT);
  const response = await fetch(`${banner.dataset.probe}?probe`, { signal: abort.signal }).catch(() => null);
  return Boolean(response?.ok);
}

/** The site's own error pages send a script their advice alone. A gateway's page is none of ours. */
export function adviceIn(xhr) {
  const isOurs = !isGatewayError(xhr) || xhr.getResponseHeader("Retry-After");
  return isOurs ? new DOMParser().parseFromString(xhr.responseText, "text/html").body.textContent.trim() : "";
}

/** Ask for a fragment; `values` make it a POST. Resolves to null if it is worth sending again. */
export async function request(url, values) {
  // htmx has one request at a time for each element.
  const source = document.body.appendChild(Object.assign(document.createElement("span"), { hidden: true }));
  const giveUp = setTimeout(() => htmx.trigger(source, "htmx:abort"), values ? WRITE_TIMEOUT : READ_TIMEOUT);
  const warn = setTimeout(showConnected, READ_TIMEOUT, false);
  let answered = null;
  await htmx.ajax(values ? "post" : "get", url, { source, values, handler: (_, { xhr }) => (answered = xhr) }).catch(() => {});
  clearTimeout(giveUp);
  clearTimeout(warn);
  source.remove();
  if (answered && lostItsBody(answered.getResponseHeader("Content-Length"), answered.responseText.length)) answered = null;
  const isReply = answered && !isGatewayError(answered);
  cause = answered && !isReply ? adviceIn(answered) : "";
  showConnected(Boolean(isReply));
  return isReply ? { status: answered.status, html: answered.responseText, redirect: answered.getResponseHeader("HX-Redirect") } : null;
}

/** A moment, or less if the network comes back. */
export function pause() {
  return new Promise((resolve) => {
    const done = () => resolve(removeEventListener("online", done));
    addEventListener("online", done);
    setTimeout(done, RETRY_AFTER);
  });
}

/** The one retry loop. Writes carry a request id, so each counts once however often it is sent. */
export async function untilAnswered(attempt) {
  for (;;) {
    const answer = await attempt();
    if (answer) return answer;
    await pause();
  }
}

document.addEventListener("htmx:responseError", ({ target, detail }) => {
  target.querySelector("[data-advice]")?.replaceChildren(adviceIn(detail.xhr));
});
document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (detail.successful) target.querySelector("[data-advice]")?.replaceChildren();
});
