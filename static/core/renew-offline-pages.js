// Has the service worker fetch or renew the pages that open without a connection (home/offline.py).
// Browsers have service workers only on HTTPS and localhost.

const { worker } = document.getElementById("connection").dataset;

let renewal = null;

async function renew() {
  await navigator.serviceWorker.register(worker);
  const { active } = await navigator.serviceWorker.ready;
  const { port1, port2 } = new MessageChannel();
  active.postMessage("renew", [port2]);
  const { data: isRenewed } = await new Promise((resolve) => (port1.onmessage = resolve));
  if (isRenewed) document.documentElement.dataset.keptPages = "current";
  return isRenewed;
}

/** Resolves to whether the pages are up to date. A failure leaves the last copies. */
export function renewKeptPages() {
  renewal ??= renew().catch(() => false).finally(() => (renewal = null));
  return renewal;
}

// Only once the page has all that it needs.
if ("serviceWorker" in navigator) addEventListener("load", renewKeptPages);
