// The second half of a double tap would land on whatever the first has brought up.

const MILLISECONDS = 350;
const PIXELS = 16;
const touchScreen = matchMedia("(pointer: coarse)");

function repeats(tap, first) {
  if (tap.detail > 1) return true;
  // Safari does not count a finger's taps.
  const near = Math.hypot(tap.x - first.x, tap.y - first.y) < PIXELS;
  return touchScreen.matches && near && tap.timeStamp - first.timeStamp < MILLISECONDS;
}

/** After a tap on anything that matches `selector`, ignore the second half of a double tap, wherever that lands. */
export function ignoreDoubleTaps(root, selector) {
  let first = null;

  function filter(tap) {
    if (first && repeats(tap, first)) {
      tap.preventDefault();
      tap.stopPropagation();
    } else {
      // A key press clicks too, with a count of 0.
      first = tap.detail && tap.target.closest(selector) ? tap : null;
    }
  }

  root.addEventListener("click", filter, { capture: true });
}
