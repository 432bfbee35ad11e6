// Calling the player: when their turn comes, and when the match is decided.

import { has, table } from "./dom.js";
import { sound } from "./sound.js";

const { title } = document;
let wasCalled = has("awaited");
let { stage } = table.dataset;

document.addEventListener("table:ready", () => {
  // Against bots every other moment is the player's turn, which is news only to a hidden tab.
  const isCalled = has("awaited") || (has("on-turn") && document.hidden);
  document.title = isCalled ? `● ${title}` : title;
  // A turn that goes on, from the announcement to the kupon to the lead, is called once.
  if (isCalled && !wasCalled) sound("turn");
  wasCalled = isCalled;

  if (table.dataset.stage === "final" && stage !== "final") sound(table.querySelector(".final--won") ? "won" : "over");
  ({ stage } = table.dataset);
});
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && !has("awaited")) document.title = title;
});
