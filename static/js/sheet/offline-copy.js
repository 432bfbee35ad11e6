// Keeps what the service worker needs to open this sheet offline: the page, the home page that
// leads to it, its rules, and their files. Browsers allow this only on HTTPS and localhost.

const SHEETS_KEPT = 3;
const supported = "serviceWorker" in navigator && "caches" in window;

async function fetchOrFail(url, headers) {
  const response = await fetch(url, { headers });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return [url, response];
}

async function filesOf([, response]) {
  const page = new DOMParser().parseFromString(await response.clone().text(), "text/html");
  return [...page.querySelectorAll("script[src], link[rel=stylesheet]")].map((tag) => tag.src || tag.href);
}

async function download(pageUrls, fragmentUrls) {
  // The query takes each request past the worker, which could answer it with the old copy.
  const fetchPage = async (url, headers) => [url, (await fetchOrFail(`${url}?copy`, headers))[1]];
  const pages = await Promise.all([
    ...pageUrls.map((url) => fetchPage(url)),
    ...fragmentUrls.map((url) => fetchPage(url, { "HX-Request": "true" })),
  ]);
  // Modules that other modules import are named in no page.
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const modules = loaded.filter((url) => url.endsWith(".js"));
  const files = new Set([...modules, ...(await Promise.all(pages.map(filesOf))).flat()]);
  return [...pages, ...(await Promise.all([...files].map((url) => fetchOrFail(url))))];
}

export async function keepOfflineCopy({ url, home, worker }, fragmentUrls) {
  if (!supported) return;
  try {
    await navigator.serviceWorker.register(worker);
    const responses = await download([url, home], fragmentUrls);
    const older = await caches.keys();
    const cache = await caches.open(`${url} ${Date.now()}`);
    await Promise.all(responses.map(([address, response]) => cache.put(address, response)));
    const others = older.filter((name) => !name.startsWith(url)).slice(1 - SHEETS_KEPT);
    await Promise.all(older.filter((name) => !others.includes(name)).map((name) => caches.delete(name)));
    document.documentElement.dataset.offlineCopy = "kept";
  } catch {
    // Offline already, or out of room: the last copy stays.
  }
}
