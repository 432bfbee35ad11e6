// Opens home, the rules and sheets without a connection, and home in place of any other page. It keeps
// the bundles of home/offline.py. A sheet's page keeps its own copy (offline-copy.js).{% load static %}

const HOME = "{% url "home" %}";
const BUNDLES = ["{% url "offline" %}", "{% url "offline-own" %}"];
const HOME_FORMS = ["{% url "table:quick" %}", "{% url "table:new" %}", "{% url "daily:start" %}"];
const STATIC_FILES = "{% get_static_prefix %}";
// A file with a hashed name never changes.
const HAS_HASHED_FILES = {{ has_hashed_files|yesno:"true,false" }};
// In milliseconds.
const PATIENCE = 3000;
const WRITE_TIMEOUT = 10000;
const DOWNLOAD_TIMEOUT = 20000;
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
async function fetchInTime(request, limit = PATIENCE) {
  // A request that was left hanging would hold one of the browser's six connections to the host.
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), limit);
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
  const url = new URL(event.request.url);
  url.searchParams.delete("back");
  const copy = await newestCopy(url.href);
  // The server does not know a sheet that was started without it.
  if (copy && url.searchParams.has("sheet")) return answer(event, copy, () => null);
  return answer(event, copy ?? (await newestCopy(HOME)), copy ? fetchInTime : fetchPatiently);
}

async function file(event) {
  const copy = await newestCopy(event.request);
  const isEnough = HAS_HASHED_FILES || (event.request.destination && servedFromCopy.has(event.clientId));
  return copy && isEnough ? copy : answer(event, copy);
}

/** If the line has died while home was open, its buttons lead back to it, and it says why. */
async function homeForm({ request }) {
  const late = new Promise((resolve) => setTimeout(resolve, WRITE_TIMEOUT));
  if (!(await newestCopy(HOME))) return fetch(request);
  return (await Promise.race([fetchPatiently(request), late])) ?? Response.redirect(`${HOME}?needed`, 303);
}

/** Pairs of an address and a response. The pages get the bundle's headers, with its security policy. */
async function unpack(bundle) {
  const { documents, loaded } = await bundle.json();
  const texts = documents.map(([address, type, text]) => {
    const headers = new Headers(bundle.headers);
    for (const name of ["Content-Encoding", "Content-Length", "ETag", "Vary"]) headers.delete(name);
    headers.set("Content-Type", `${type}; charset=utf-8`);
    return [address, new Response(text, { headers })];
  });
  return [...texts, ...(await Promise.all(loaded.map(async (address) => [address, await fetchInTime(address, DOWNLOAD_TIMEOUT)])))];
}

/** Resolves to whether the bundle is up to date. The last one stays until the new one is whole. */
async function renew(url) {
  const stamp = `${url}?etag`;
  const etag = await (await newestCopy(stamp))?.text();
  const bundle = await fetchInTime(new Request(url, { headers: etag ? { "If-None-Match": etag } : {} }), DOWNLOAD_TIMEOUT);
  if (bundle?.status !== 200) return bundle?.status === 304;
  const responses = await unpack(bundle);
  // Firefox reports success if the line drops between a reply's headers and its body.
  for (const [, response] of responses) if (!response?.ok || !(await response.clone().blob()).size) return false;
  const older = (await caches.keys()).filter((name) => name.startsWith(`${url} `));
  const cache = await caches.open(`${url} ${Date.now()}`);
  await Promise.all(responses.map(([address, response]) => cache.put(address, response)));
  await cache.put(stamp, new Response(bundle.headers.get("ETag")));
  await Promise.all(older.map((name) => caches.delete(name)));
  return true;
}

async function renewAll() {
  for (const url of BUNDLES) if (!(await renew(url))) return false;
  return true;
}

// One at a time. A page that asks meanwhile may have another language or notebook, and so asks afresh.
let renewal = Promise.resolve();

// The server words each notification (push/work.py).
async function notify({ title, count, ...options }) {
  // Safari does not replace by tag.
  for (const older of await registration.getNotifications({ tag: options.tag })) older.close();
  await registration.showNotification(title, options);
  await navigator.setAppBadge?.(count);
}

async function openTable(notification) {
  notification.close();
  const open = (await clients.matchAll()).find(({ url }) => new URL(url).pathname === notification.data);
  return open ? open.focus() : clients.openWindow(notification.data);
}

addEventListener("push", (event) => event.waitUntil(notify(event.data.json())));
addEventListener("notificationclick", (event) => event.waitUntil(openTable(event.notification)));
addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => {
  renewal = renewal.then(renewAll).catch(() => false);
  event.waitUntil(renewal.then((isRenewed) => event.ports[0].postMessage(isRenewed)));
});
addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const { pathname } = new URL(url);
  // What a script asks of the server must meet the real network, or fail: a cached copy would be taken for current.
  if (mode === "navigate" && method === "GET") event.respondWith(page(event));
  else if (mode === "navigate" && HOME_FORMS.includes(pathname)) event.respondWith(homeForm(event));
  else if (method === "GET" && pathname.startsWith(STATIC_FILES)) event.respondWith(file(event));
});
