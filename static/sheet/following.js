// What every live view of a sheet does: ask for news each second, and keep the screen on.

import { poll } from "../core/polling.js";
import { keepAwake } from "../core/wake-lock.js";

const INTERVAL = 1000;

export function follow({ ask, isOver }) {
  const reconsiderWakeLock = keepAwake(() => !isOver());
  const stayAlert = poll({
    interval: () => INTERVAL,
    async ask() {
      await ask();
      reconsiderWakeLock();
      // A deal with real cards takes minutes without a tap, and that is not idleness.
      if (!isOver()) stayAlert();
    },
  });
}
