// A match's summary, alone or beside the list: printing it, and handing its text to the buttons
// that copy and send.

import "../core/share-picture.js";
import "./print.js";

// Read at the tap, when its date is in the reader's zone. site.js takes the click from here.
function fillIn({ target }) {
  const button = target.closest(".summary__share > button");
  if (button) button.dataset["copy" in button.dataset ? "copy" : "share"] = document.getElementById("chat-text").textContent;
}

document.addEventListener("click", fillIn, { capture: true });
