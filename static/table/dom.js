// The table on the page, and bringing it up to date without disturbing the player.

import { patch } from "../core/parts.js";

export const room = document.getElementById("room");
export const table = document.getElementById("table");

export const has = (trait) => table.dataset.traits.split(" ").includes(trait);
export const preference = (name) => document.documentElement.dataset[name];

/** The pace multiplies every pause. Tests set it to 0. */
export const paced = (milliseconds) => milliseconds * Number(preference("pace"));

/** Make the table look like `source`. Chosen cards stay chosen, and what is unfolded stays so. */
export function render(source) {
  const chosen = [...table.querySelectorAll(":checked")].map(({ id }) => id);
  const unfolded = [...table.querySelectorAll("details[open][id]")].map(({ id }) => id);
  patch(table, source);
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  for (const input of table.querySelectorAll("[name=take], [name=bury]")) input.checked = chosen.includes(input.id);
}
