// Requests for live pages, and the banner that says when they are not getting through.

const READ_TIMEOUT = 4000;
const WRITE_TIMEOUT = 10000;
const PROBE_TIMEOUT = 1500;
const TIME_TO_READ = 5000;
const GATEWAY_ERRORS = [502, 503, 504];
const banner = document.getElementById("connection");
let connected = true;
let asked = null;

function showBanner() {
  const text = asked ? banner.dataset.needed : connected ? "" : banner.dataset.text;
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

/** Ask for a fragment; a body makes it a POST. Resolves to null if the server was not reached. */
export async function request(url, body) {
  const abort = new AbortController();
  const giveUp = setTimeout(() => abort.abort(), body ? WRITE_TIMEOUT : READ_TIMEOUT);
  const warn = setTimeout(showConnected, READ_TIMEOUT, false);
  let reply = null;
  try {
    const response = await fetch(url, {
      method: body ? "POST" : "GET",
      body,
      headers: { "HX-Request": "true" },
      signal: abort.signal,
    });
    const { status } = response;
    if (!GATEWAY_ERRORS.includes(status)) reply = { status, html: await response.text() };
  } catch {
    // No network, or no answer in time.
  }
  clearTimeout(giveUp);
  clearTimeout(warn);
  showConnected(reply !== null);
  return reply;
}
