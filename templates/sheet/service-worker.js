// Opens a sheet without a connection, and the offline page in place of any other. The sheet's page
// decides what is kept (offline-copy.js); this worker only falls back on it.{% load static %}

const HOME = "{% url "home" %}";
const OFFLINE_PAGE = "{% url "offline" %}";
const STATIC_FILES = "{% get_static_prefix %}";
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

/** A whole response within the time limit, or null. */
async function fetchInTime(request) {
  // A request that was left hanging would hold one of the browser's six connections to the host.
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), PATIENCE);
  try {
    const response = await fetch(request, { signal: abort.signal });
    await response.clone().arrayBuffer();
    return response.status < 500 ? response : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** The site's own response, however long it takes, or null. Its 503 says when to try again. */
async function fetchPatiently(request) {
  const response = await fetch(request).catch(() => null);
  return response?.status >= 502 && !response.headers.has("Retry-After") ? null : response;
}

/** The network's answer, or else the copy. */
async function answer({ request, resultingClientId }, copy, fetchOrNull = fetchInTime) {
  if (!copy) return fetch(request);
  const fresh = await fetchOrNull(request);
  if (!fresh && resultingClientId) servedFromCopy.add(resultingClientId);
  return fresh ?? copy;
}

async function page(event) {
  const { pathname, search } = new URL(event.request.url);
  // The home page is the way to the kept sheets, so it must not hang either.
  const isHome = pathname === HOME && !search;
  const copy = isHome ? null : await newestCopy(event.request);
  return answer(event, copy ?? (await newestCopy(OFFLINE_PAGE)), copy || isHome ? fetchInTime : fetchPatiently);
}

async function file(event) {
  const copy = await newestCopy(event.request);
  return copy && event.request.destination && servedFromCopy.has(event.clientId) ? copy : answer(event, copy);
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  // What a script asks of the server must meet the real network, or fail: a cached copy would be taken for current.
  if (method !== "GET") return;
  if (mode === "navigate") event.respondWith(page(event));
  else if (new URL(url).pathname.startsWith(STATIC_FILES)) event.respondWith(file(event));
});
