// The card table. The server decides everything; these modules send taps and pace what comes back.

import { keepAwake } from "../core/wake-lock.js";
import "./calls.js";
import { has } from "./dom.js";
import { scheduleHelpers } from "./helpers.js";
import { countBuried } from "./input.js";
import { recoverFocus } from "./keys.js";
import { refreshSide, showGuidance } from "./panels.js";
import { catchUp } from "./server.js";
import { sayPrompt } from "./voice.js";

const updateWakeLock = keepAwake(() => has("live") && !has("over"));

document.addEventListener("table:ready", () => {
  sayPrompt();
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
