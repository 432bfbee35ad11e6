// The card table. The server decides everything; these modules send taps and pace what comes back.

import { keepAwake } from "../core/wake-lock.js";
import { has } from "./dom.js";
import { scheduleHelpers } from "./helpers.js";
import { countBuried, recoverFocus } from "./input.js";
import { refreshSide, showGuidance } from "./panels.js";
import { catchUp } from "./server.js";
import { sayPrompt } from "./voice.js";

const { title } = document;
const updateWakeLock = keepAwake(() => !has("over"));

document.addEventListener("table:ready", () => {
  sayPrompt();
  // A player who waits in another tab sees their turn come.
  document.title = has("awaited") ? `● ${title}` : title;
  showGuidance();
  refreshSide();
  countBuried();
  recoverFocus();
  updateWakeLock();
  scheduleHelpers();
});

document.addEventListener("change", ({ target }) => target.dataset.preference && scheduleHelpers());

refreshSide();
catchUp();
