// Keeps what the service worker needs to open this sheet offline: the page, its referee, the
// offline page that leads to it, and their files. Browsers allow this only on HTTPS and localhost.

import { isGatewayError, untilAnswered } from "../core/connection.js";
import { cachedSheet } from "./sheet-cache.js";
import { Outbox } from "./outbox.js";

const supported = "serviceWorker" in navigator && "caches" in window;
// In milliseconds. Until a hanging download is given up, it holds the page's connections.
const DOWNLOAD_TIMEOUT = 20000;

async function fetchOrFail(url, options) {
  const response = await fetch(url, options);
  // A gateway's error counts as a failure of the network, which fetch reports as a TypeError.
  if (!response.ok) throw new (isGatewayError(response) ? TypeError : Error)(`${url}: ${response.status}`);
  await response.clone().arrayBuffer();
  return [url, response];
}

async function filesOf([, response]) {
  const page = new DOMParser().parseFromString(await response.clone().text(), "text/html");
  const files = [...page.querySelectorAll("script[src], link[rel=stylesheet]")].map((tag) => tag.src || tag.href);
  const decks = [...page.querySelectorAll("use[href^='/']")].map((use) => use.getAttribute("href").split("#")[0]);
  return [...files, ...decks];
}

async function download(pageUrls, fragmentUrls, signal) {
  // With this query the sheet comes hidden, until its script has brought it up to date.
  const fetchPage = async (url, headers) => [url, (await fetchOrFail(`${url}?copy`, { headers, signal }))[1]];
  const pages = await Promise.all([
    ...pageUrls.map((url) => fetchPage(url)),
    ...fragmentUrls.map((url) => fetchPage(url, { "HX-Request": "true" })),
  ]);
  // Modules that other modules import are named in no page.
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const modules = loaded.filter((url) => url.endsWith(".js"));
  const files = new Set([...modules, ...(await Promise.all(pages.map(filesOf))).flat()]);
  return [...pages, ...(await Promise.all([...files].map((url) => fetchOrFail(url, { signal }))))];
}

/** Resolves to null if the line has failed. */
async function tryDownload(worker, pageUrls, fragmentUrls) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), DOWNLOAD_TIMEOUT);
  try {
    await navigator.serviceWorker.register(worker);
    return await download(pageUrls, fragmentUrls, abort.signal);
  } catch (error) {
    if (!(error instanceof TypeError || abort.signal.aborted)) throw error;
    abort.abort();
    return null;
  } finally {
    clearTimeout(timer);
  }
}

const deleteCaches = (names) => Promise.all(names.map((name) => caches.delete(name)));
const sheetOf = (cacheName) => cacheName.split(" ")[0];

export async function keepOfflineCopy({ url, offline, worker }, fragmentUrls) {
  if (!supported) return;
  try {
    // Without its entry in sheet-cache.js, a copy would show an old state of the sheet.
    const isInUse = (sheet) => cachedSheet(sheet) || new Outbox(sheet).steps.length;
    await deleteCaches((await caches.keys()).filter((name) => !isInUse(sheetOf(name))));
    const responses = await untilAnswered(() => tryDownload(worker, [url, offline], fragmentUrls));
    const older = (await caches.keys()).filter((name) => sheetOf(name) === url);
    const cache = await caches.open(`${url} ${Date.now()}`);
    await Promise.all(responses.map(([address, response]) => cache.put(address, response)));
    await deleteCaches(older);
    document.documentElement.dataset.offlineCopy = "kept";
  } catch {
    // Deleted, or out of room: the last copy stays.
  }
}

/** The text of a fragment as it was last downloaded, if it was. */
export async function copyOf(url) {
  const response = supported && (await caches.match(url, { ignoreVary: true }).catch(() => null));
  return response ? response.text() : null;
}
