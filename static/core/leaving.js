// Without a connection, a link or a form would trade a working page for the browser's error page.

import { canReachServer, sayConnectionIsNeeded, seemsOffline } from "./connection.js";

let checked = null;

const isKept = ({ href }) => href && navigator.serviceWorker?.controller && caches.match(href, { ignoreSearch: true, ignoreVary: true });

async function leaveIfConnected(event, control) {
  if (event.defaultPrevented || control === checked || !seemsOffline()) return;
  event.preventDefault();
  if (!(await isKept(control)) && !(await canReachServer())) return sayConnectionIsNeeded();
  checked = control;
  control.click();
  checked = null;
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link?.origin !== location.origin || (link.hash && link.pathname === location.pathname)) return;
  // The service worker has a copy of what is `kept`, or of home, which leads to the kept sheets.
  if (!("kept" in link.dataset && navigator.serviceWorker?.controller)) leaveIfConnected(event, link);
});

addEventListener("submit", (event) => event.submitter && leaveIfConnected(event, event.submitter));
