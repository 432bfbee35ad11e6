// The keyboard. Focus lands on a move only by the player's own key, so that an Enter which was
// meant to hurry the bots makes none.

import { table } from "./dom.js";

const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const OPEN_CARDS = '.slot[aria-disabled="false"], [name=bury]';
const CHOICES = `#come-back, .stage :is(button:enabled, a.button), ${OPEN_CARDS}`;
const HAS_OWN_ARROWS = "dialog[open], #side, [type=radio]:not(dialog *)";
const FIRST_CHOICES = [".is-hinted", "#come-back", "#tap-on", "#rematch", "#claim", ".announcement:enabled", "[name=take]", ".source button", "#stop", OPEN_CARDS];

let usesKeyboard = false;

const firstOf = (selectors) => selectors.map((selector) => table.querySelector(selector)).find(Boolean);
const isResting = () => document.activeElement.matches("body, #stage, #hand");

/** Put the focus on the part that asks something, where Tab or an arrow key finds the first choice. */
function rest() {
  const asksForCard = ["play", "bury"].includes(table.dataset.stage) && !table.querySelector("#claim");
  document.getElementById(asksForCard ? "hand" : "stage").focus({ preventScroll: true });
}

/** Call when a move is made: its button may be there again, for another move. */
export function leaveChoice() {
  if (document.activeElement.closest("#stage, #hand")) rest();
}

export function recoverFocus() {
  if (isResting() && (usesKeyboard || document.activeElement !== document.body)) rest();
}

function step(event) {
  const choices = [...table.querySelectorAll(CHOICES)].filter((choice) => choice.offsetWidth);
  const at = choices.indexOf(event.target);
  // The end of a match is a long page, which the arrow keys should scroll.
  const scrolls = table.dataset.stage === "final" && /Up|Down/.test(event.key);
  if (scrolls || event.target.closest(HAS_OWN_ARROWS)) return;
  event.preventDefault();
  (at < 0 ? firstOf(FIRST_CHOICES) : choices.at((at + ARROWS[event.key]) % choices.length))?.focus();
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  usesKeyboard = true;
  if (key === "Enter" && event.repeat) {
    event.preventDefault();
  } else if (key === "Enter" && target.name === "take") {
    // Left alone, Enter would press the form's first button.
    event.preventDefault();
    target.checked = true;
    firstOf([".slot.is-hinted", OPEN_CARDS]).focus();
  } else if (key === "Enter" && target.name === "bury") {
    event.preventDefault();
    target.click();
  } else if (key in ARROWS && !(event.altKey || event.metaKey)) {
    step(event);
  }
});
document.addEventListener("pointerdown", () => (usesKeyboard = false));
