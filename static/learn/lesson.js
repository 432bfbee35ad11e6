// A lesson runs on the card table's scripts. This adds its speech bubble and its address.

import { noteParts } from "../core/parts.js";
import { placeOf } from "../table/cards.js";
import { table } from "../table/dom.js";
import { pointAt } from "../table/hint.js";
import { press } from "../table/input.js";
import { recoverFocus } from "../table/keys.js";
import { catchUp } from "../table/server.js";
import { sound } from "../table/sound.js";
import { sayPrompt } from "../table/voice.js";

document.addEventListener("table:ready", () => {
  const bubble = document.getElementById("bubble");
  // So that a reload shows this step, and Back leaves the lesson in one go.
  history.replaceState(null, "", table.dataset.url);
  if (bubble.dataset.winner) placeOf(bubble.dataset.winner).classList.add("wins");
  if (bubble.matches(".bubble--wrong")) sound("refused");
  pointAt(bubble);
  sayPrompt();
  recoverFocus();
  // Tab leads from the stage to the bubble's button, but from the hand out of the page.
  if (document.activeElement.id === "hand" && bubble.querySelector(".button")) document.getElementById("stage").focus({ preventScroll: true });
});

// The table refuses a dimmed card with a passing note. A lesson has the server explain it.
function explainDimmedCard(event) {
  if (!event.submitter?.matches('[name=move][aria-disabled="true"]')) return;
  event.preventDefault();
  event.stopPropagation();
  press(event.submitter);
}

addEventListener("submit", explainDimmedCard, { capture: true });
noteParts(table);
catchUp();
