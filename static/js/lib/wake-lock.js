// Keeps the screen on where the browser allows it.

/** Holds the lock while `wanted()` is true. Call the returned function when that may have changed. */
export function keepAwake(wanted) {
  let lock = null;

  async function update() {
    if (!navigator.wakeLock) return;
    if (!wanted()) return (await lock)?.release();
    if (lock || document.hidden) return;
    lock = navigator.wakeLock.request("screen").catch(() => null); // Refused on a low battery.
    const held = await lock;
    if (held) held.addEventListener("release", () => (lock = null));
    else lock = null;
  }

  // The browser drops the lock whenever the tab is hidden.
  document.addEventListener("visibilitychange", update);
  update();
  return update;
}
