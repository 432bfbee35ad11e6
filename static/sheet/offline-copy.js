// Keeps what the service worker needs to open this sheet offline: the page, its referee and
// their files. Browsers allow this only on HTTPS and localhost.

import { isGatewayError, lostItsBody, untilAnswered } from "../core/connection.js";
import { renewKeptPages } from "../core/renew-offline-pages.js";
import { cachedSheet } from "./sheet-cache.js";
import { Outbox, replaced } from "./outbox.js";

const supported = "serviceWorker" in navigator && "caches" in window;
// In milliseconds. Until a hanging download is given up, it holds the page's connections.
const DOWNLOAD_TIMEOUT = 20000;
// A cache is named by the address of its sheet or bundle, and the time.
const BUNDLES = "/offline/";

const isFile = (address) => /\.(css|js|svg)$/.test(address);

async function fetchOrFail(url, options) {
  const response = await fetch(url, options);
  // A gateway's error counts as a failure of the network, which fetch reports as a TypeError.
  if (!response.ok) throw new (isGatewayError(response) ? TypeError : Error)(`${url}: ${response.status}`);
  const { byteLength } = await response.clone().arrayBuffer();
  if (lostItsBody(response.headers.get("Content-Length"), byteLength)) throw new TypeError(`${url}: no body`);
  return [url, response];
}

async function filesOf([, response]) {
  const page = new DOMParser().parseFromString(await response.clone().text(), "text/html");
  const files = [...page.querySelectorAll("script[src], link[rel=stylesheet]")].map((tag) => tag.src || tag.href);
  const decks = [...page.querySelectorAll("use[href^='/']")].map((use) => use.getAttribute("href").split("#")[0]);
  return [...files, ...decks];
}

async function download(pageUrl, fragmentUrls, signal) {
  // With this query the sheet comes hidden, until its script has brought it up to date.
  const fetchPage = async (url, headers) => [url, (await fetchOrFail(`${url}?copy`, { headers, signal }))[1]];
  const pages = await Promise.all([fetchPage(pageUrl), ...fragmentUrls.map((url) => fetchPage(url, { "HX-Request": "true" }))]);
  // Modules that other modules import are named in no page.
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const modules = loaded.filter((url) => url.endsWith(".js"));
  const files = new Set([...modules, ...(await Promise.all(pages.map(filesOf))).flat()]);
  return [...pages, ...(await Promise.all([...files].map((url) => fetchOrFail(url, { signal }))))];
}

/** Resolves to null if the line has failed. */
async function tryDownload(url, fragmentUrls) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), DOWNLOAD_TIMEOUT);
  try {
    return await download(url, fragmentUrls, abort.signal);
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

const cachesOf = async (url) => (await caches.keys()).filter((name) => sheetOf(name) === url);

async function store(url, responses) {
  const older = await cachesOf(url);
  const cache = await caches.open(`${url} ${Date.now()}`);
  await Promise.all(responses.map(([address, response]) => cache.put(address, response)));
  await deleteCaches(older);
}

/** Pairs of a path with its query, and a response. */
async function contentsOf(cacheName) {
  const cache = await caches.open(cacheName);
  return Promise.all((await cache.keys()).map(async (request) => [request.url.slice(location.origin.length), await cache.match(request)]));
}

/** Without its entry in sheet-cache.js, a copy would show an old state of the sheet. */
export async function deleteUnusedCopies() {
  if (!supported) return;
  const isInUse = (sheet) => sheet.startsWith(BUNDLES) || cachedSheet(sheet) || new Outbox(sheet).steps.length;
  await deleteCaches((await caches.keys().catch(() => [])).filter((name) => !isInUse(sheetOf(name))));
}

export async function keepOfflineCopy(url, fragmentUrls) {
  if (!supported) return;
  try {
    await deleteUnusedCopies();
    // Home leads to the sheet, and so must open too.
    const renewal = renewKeptPages();
    await store(url, await untilAnswered(() => tryDownload(url, fragmentUrls)));
    await renewal;
    document.documentElement.dataset.offlineCopy = "kept";
  } catch {
    // Deleted, or out of room: the last copy stays.
  }
}

/** For a sheet that starts without a connection. It gets the files too, since an upgrade replaces the bundle's. */
export async function keepBlankCopy(url, blankUrl, texts) {
  const { headers } = await caches.match(blankUrl);
  const files = (await Promise.all((await cachesOf(BUNDLES)).map(contentsOf))).flat().filter(([address]) => isFile(address));
  await store(url, [...files, ...Object.entries(texts).map(([address, text]) => [address, new Response(text, { headers })])]);
}

/** A blank sheet's copy serves its match, until that is opened with a connection. */
export async function moveCopy(from, to, replacements) {
  const moved = async ([address, response]) =>
    isFile(address) ? [address, response] : [replaced(address, replacements), new Response(replaced(await response.text(), replacements), response)];
  for (const name of await cachesOf(from)) await store(to, await Promise.all((await contentsOf(name)).map(moved)));
}

/** The text of a fragment as it was last downloaded, if it was. */
export async function copyOf(url) {
  for (const cacheName of supported ? (await caches.keys().catch(() => [])).reverse() : []) {
    const response = await caches.match(url, { cacheName, ignoreVary: true });
    if (response) return response.text();
  }
  return null;
}
