// Opens a sheet without a connection, and the offline page in place of any other. The sheet's page
// decides what is kept (offline-copy.js); this worker only falls back on it.

const HOME = "{% url "home" %}";
const OFFLINE_PAGE = "{% url "offline" %}";
const PATIENCE = 3000;
// Pages that came from a copy take their files from it too, rather than wait for each.
const servedFromCopy = new Set();

async function newestCopy(request) {
  for (const cacheName of (await caches.keys()).reverse()) {
    const copy = await caches.match(request, { cacheName, ignoreVary: true });
    if (copy) return copy;
  }
  return null;
}

/** The network's answer, or else the copy. An impatient request waits only a little for it. */
async function answer({ request, resultingClientId }, copy, { patient = false } = {}) {
  if (!copy) return fetch(request);
  const timeout = new Promise((resolve) => patient || setTimeout(resolve, PATIENCE));
  const fresh = await Promise.race([fetch(request).catch(() => null), timeout]);
  if (fresh && (patient || fresh.status < 500)) return fresh;
  if (resultingClientId) servedFromCopy.add(resultingClientId);
  return copy;
}

async function page(event) {
  const { pathname, search } = new URL(event.request.url);
  // The home page is the way to the kept sheets, so it must not hang either.
  const isHome = pathname === HOME && !search;
  const copy = isHome ? null : await newestCopy(event.request);
  return answer(event, copy ?? (await newestCopy(OFFLINE_PAGE)), { patient: !copy && !isHome });
}

async function file(event) {
  const copy = await newestCopy(event.request);
  return copy && event.request.destination && servedFromCopy.has(event.clientId) ? copy : answer(event, copy);
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  // Writes and polls must meet the real network, or fail.
  if (method !== "GET") return;
  if (mode === "navigate") event.respondWith(page(event));
  else if (!new URL(url).search) event.respondWith(file(event));
});
