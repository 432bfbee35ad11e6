// Keeps what the service worker needs to open this sheet offline: the page, its rules, the
// offline page that leads to it, and their files. Browsers allow this only on HTTPS and localhost.

import { keptSheet } from "./kept.js";
import { Outbox } from "./outbox.js";

const supported = "serviceWorker" in navigator && "caches" in window;

async function fetchOrFail(url, headers) {
  const response = await fetch(url, { headers });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return [url, response];
}

async function filesOf([, response]) {
  const page = new DOMParser().parseFromString(await response.clone().text(), "text/html");
  const files = [...page.querySelectorAll("script[src], link[rel=stylesheet]")].map((tag) => tag.src || tag.href);
  const decks = [...page.querySelectorAll("use[href^='/']")].map((use) => use.getAttribute("href").split("#")[0]);
  return [...files, ...decks];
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

export async function keepOfflineCopy({ url, offline, worker }, fragmentUrls) {
  if (!supported) return;
  try {
    await navigator.serviceWorker.register(worker);
    const responses = await download([url, offline], fragmentUrls);
    const older = await caches.keys();
    const cache = await caches.open(`${url} ${Date.now()}`);
    await Promise.all(responses.map(([address, response]) => cache.put(address, response)));
    // A sheet with unsaved steps can be opened for as long as it has them.
    const inUse = (sheet) => sheet !== url && (keptSheet(sheet) || new Outbox(sheet).steps.length);
    await Promise.all(older.filter((name) => !inUse(name.split(" ")[0])).map((name) => caches.delete(name)));
    document.documentElement.dataset.offlineCopy = "kept";
  } catch {
    // Offline already, or out of room: the last copy stays.
  }
}
