// The last news of the sheets that were opened last. An offline copy of a page is older than that.

import { Outbox } from "./outbox.js";
import { recall, remember } from "./storage.js";

const SHEETS_KEPT = 3;
const KEY = "kept-sheets";
// Where version 1.0 kept the news of one sheet.
const FORMER_KEY = "latest-sheet";

/** Each has its `url`, `version` and `html`, and says whether it is `over`. The latest comes first. */
export const keptSheets = () => recall(KEY) ?? [];

export const keptSheet = (url) => keptSheets().find((sheet) => sheet.url === url);

function entryFor(view) {
  const { url, version } = view.dataset;
  const copy = view.cloneNode(true);
  copy.querySelector("#notices").replaceChildren();
  return { url, version: Number(version), over: "over" in view.dataset, html: copy.outerHTML };
}

/** A sheet that is over pushes out no other, and none pushes out one with unsaved steps. */
export function keepSheet(view) {
  const entry = entryFor(view);
  if (entry.over && !keptSheet(entry.url)) return;
  const others = keptSheets().filter(({ url }) => url !== entry.url);
  remember(KEY, [entry, ...others].filter(({ url }, index) => index < SHEETS_KEPT || new Outbox(url).steps.length));
  remember(FORMER_KEY, null);
}

/** Without moving it to the front. No `view` forgets the sheet. */
export function updateSheet(url, view) {
  remember(KEY, keptSheets().flatMap((sheet) => (sheet.url !== url ? sheet : view ? entryFor(view) : [])));
}
