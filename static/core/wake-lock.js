// Keeps the screen on where the browser allows it.

/**
 * Holds the lock while `wanted()` is true. Call the returned function when that may have changed.
 * The page's #wake-lock, if it has one, is shown for as long as the browser refuses.
 */
export function keepAwake(wanted) {
  let lock = null;

  function showRefused(refused) {
    document.getElementById("wake-lock")?.toggleAttribute("hidden", !refused);
  }

  async function update() {
    if (!navigator.wakeLock) return;
    if (!wanted()) {
      showRefused(false);
      return (await lock)?.release();
    }
    if (lock || document.hidden) return;
    // WebKit refuses unless there has just been a tap, and any browser may on a low battery.
    lock = navigator.wakeLock.request("screen").catch(() => null);
    const held = await lock;
    if (held) held.addEventListener("release", () => (lock = null));
    else lock = null;
    showRefused(!held);
  }

  // The browser drops the lock whenever the tab is hidden.
  document.addEventListener("visibilitychange", update);
  // Safari sends no click for a tap on plain text.
  for (const tap of ["click", "touchend"]) document.addEventListener(tap, update, { capture: true });
  update();
  return update;
}
