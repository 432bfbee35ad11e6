// The home page sends what waits on this device, and leads to every sheet that has something unsaved.
// Without a connection it lists all the kept sheets.

import { keysStartingWith } from "./storage.js";

const listsAll = "keptPage" in document.documentElement.dataset;
// Once the page is here, a reload should have the service worker's time limit again (kept-page.js).
if (!listsAll && location.search) history.replaceState(null, "", location.pathname);

function addTile(tile) {
  document.getElementById("running")[listsAll ? "append" : "prepend"](tile);
  document.body.classList.add("home--playing");
}

// A first visit has no sheets, and is spared their scripts.
function watchIfAny() {
  if (!["kept-sheets", "outbox."].some((prefix) => keysStartingWith(prefix).length)) return;
  removeEventListener("storage", watchIfAny);
  // Leaving the page makes the import fail. The next visit sends what waits.
  import("./closed-sheets.js").then(({ watchClosedSheets }) => watchClosedSheets({ addTile, listsAll }), () => {});
}

addEventListener("storage", watchIfAny);
watchIfAny();
