// The table on the page, and bringing it up to date without disturbing the player.

export const room = document.getElementById("room");
export const table = document.getElementById("table");

export const has = (trait) => table.dataset.traits.split(" ").includes(trait);
export const preference = (name) => document.documentElement.dataset[name];

/** The pace multiplies every pause. Tests set it to 0. */
export const paced = (milliseconds) => milliseconds * Number(preference("pace"));

const regionsOf = (source) => [...source.querySelectorAll("[data-region]")];

// What the server last sent for each region, so that unchanged ones are left alone.
const rendered = new Map(regionsOf(table).map((region) => [region.id, region.outerHTML]));

export function parse(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return holder.content;
}

/** A script is about to change these regions, so the next render must replace them. */
export function markChanged(...ids) {
  for (const id of ids) rendered.delete(id);
}

/** Make the table look like `source`. Focus and the chosen kupon card survive. */
export function render(source) {
  const focused = table.contains(document.activeElement) ? document.activeElement.id : "";
  const chosen = table.querySelector("[name=take]:checked")?.id;

  Object.assign(table.dataset, source.dataset);
  for (const region of regionsOf(source)) {
    if (rendered.get(region.id) === region.outerHTML) continue;
    rendered.set(region.id, region.outerHTML);
    const fresh = document.importNode(region, true);
    document.getElementById(region.id).replaceWith(fresh);
    htmx.process(fresh);
  }

  const choice = chosen && document.getElementById(chosen);
  if (choice) choice.checked = true;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
