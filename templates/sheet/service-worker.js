// Opens a sheet without a connection. The sheet's page decides what is kept (offline-copy.js);
// this worker only falls back on it, and so knows no addresses.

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

async function answer({ request, clientId, resultingClientId }) {
  const copy = await newestCopy(request);
  if (!copy) return fetch(request);
  if (request.destination && !resultingClientId && servedFromCopy.has(clientId)) return copy;
  const timeout = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const fresh = await Promise.race([fetch(request).catch(() => null), timeout]);
  if (fresh && fresh.status < 500) return fresh;
  if (resultingClientId) servedFromCopy.add(resultingClientId);
  return copy;
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  // Writes and polls must meet the real network, or fail.
  if (method === "GET" && !new URL(url).search) event.respondWith(answer(event));
});
