// The latest version of the recently opened sheets, in localStorage. The service worker's copy of a page may be older.

import { parse } from "../core/parts.js";
import { Outbox } from "./outbox.js";
import { readStored, writeStored } from "./storage.js";

const MAX_CACHED_SHEETS = 3;
export const CACHE_KEY = "kept-sheets";

/** Each has its `url`, `version` and `html`, and says whether it is `over`. The latest comes first. */
export const cachedSheets = () => readStored(CACHE_KEY) ?? [];

export const cachedSheet = (url) => cachedSheets().find((sheet) => sheet.url === url);

/** What the server has said about steps that were sent while their sheet was not open. */
export function unreadNotices(url) {
  const kept = cachedSheet(url);
  return kept ? [...parse(kept.html, "sheet").querySelector("#notices").children] : [];
}

function entryFor(view, notices = []) {
  const { url, version } = view.dataset;
  const copy = view.cloneNode(true);
  copy.querySelector("#notices").replaceChildren(...notices.map((notice) => notice.cloneNode(true)));
  return { url, version: Number(version), over: "over" in view.dataset, html: copy.outerHTML };
}

/** Cache the open sheet. A finished sheet evicts no other, and a sheet with unsaved steps is never evicted. */
export function cacheSheet(view) {
  const entry = entryFor(view);
  if (entry.over && !cachedSheet(entry.url)) return;
  const others = cachedSheets().filter(({ url }) => url !== entry.url);
  writeStored(CACHE_KEY, [entry, ...others].filter(({ url }, index) => index < MAX_CACHED_SHEETS || new Outbox(url).steps.length));
}

/** For a sheet that is not open. It keeps its place, and the notices wait for it to be opened. */
export function updateSheet(view, notices) {
  const entry = entryFor(view, notices);
  const sheets = cachedSheet(entry.url) ? cachedSheets() : [...cachedSheets(), entry];
  writeStored(CACHE_KEY, sheets.map((sheet) => (sheet.url === entry.url ? entry : sheet)));
}

/** A blank sheet gives its place to that of its match. */
export function replaceSheet(url, view) {
  const entry = entryFor(view);
  writeStored(CACHE_KEY, cachedSheets().flatMap((sheet) => (sheet.url === entry.url ? [] : sheet.url === url ? entry : sheet)));
}

export function evictSheet(url) {
  writeStored(CACHE_KEY, cachedSheets().filter((sheet) => sheet.url !== url));
}
