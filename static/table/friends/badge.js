// Keeps the number on the app's icon right as this table's turn comes and goes.

import { setBadge } from "../../core/badge.js";
import { has, table } from "../dom.js";

// A table that is played together counts the others only when its page is loaded.
let { otherTables } = document.getElementById("callouts").dataset;
let shown;

function update() {
  otherTables = table.dataset.otherTables ?? otherTables;
  const count = Number(otherTables) + has("due");
  if (count !== shown) setBadge((shown = count));
}

document.addEventListener("table:ready", update);
update();
