// The home page sends what waits on this phone, and leads to every sheet that has something unsaved.

import { watchClosedSheets } from "./closed-sheets.js";

// Once the page is here, a reload should have the service worker's time limit again (offline.js).
if (location.search === "?again") history.replaceState(null, "", location.pathname);

watchClosedSheets({ addTile: (tile) => document.getElementById("running").prepend(tile) });
