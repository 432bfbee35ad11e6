// Requests for live pages, and the banner that says when they are not getting through.

const READ_TIMEOUT = 4000;
const WRITE_TIMEOUT = 10000;
const GATEWAY_ERRORS = [502, 503, 504];
const banner = document.getElementById("connection");

function showConnected(connected) {
  const text = connected ? "" : banner.dataset.text;
  if (banner.textContent !== text) banner.textContent = text;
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

addEventListener("offline", () => showConnected(false));
