// Asking the server for news, less often when nobody is looking.

import { showConnected } from "./connection.js";

const IDLE_AFTER = 3 * 60 * 1000;
const IDLE_INTERVAL = 4000;
const HIDDEN_INTERVAL = 15000;

/**
 * Call `ask` again and again, never twice at once. `interval` gives the pause in milliseconds,
 * or null to stop. Call the returned function when something has happened: it ends idleness
 * and starts the pause afresh.
 */
export function poll({ ask, interval }) {
  let timer;
  let asking = false;
  let activeAt = Date.now();

  function schedule() {
    clearTimeout(timer);
    const pause = interval();
    if (pause === null) return;
    const idle = Date.now() - activeAt > IDLE_AFTER;
    const least = document.hidden ? HIDDEN_INTERVAL : idle ? IDLE_INTERVAL : 0;
    timer = setTimeout(askNow, Math.max(pause, least));
  }

  async function askNow() {
    if (asking) return;
    asking = true;
    try {
      await ask();
    } finally {
      asking = false;
      schedule();
    }
  }

  const markActive = () => (activeAt = Date.now());

  function wake() {
    if (document.hidden) return;
    markActive();
    askNow();
  }

  addEventListener("offline", () => showConnected(false));
  addEventListener("online", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  document.addEventListener("visibilitychange", wake);
  document.addEventListener("pointerdown", markActive);
  document.addEventListener("keydown", markActive);
  schedule();

  return () => {
    markActive();
    schedule();
  };
}
