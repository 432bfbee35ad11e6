// The offline page: the way to each kept sheet that is running, or that has something to save.

import { parse } from "../core/parts.js";
import { keptSheets } from "./kept.js";
import { Outbox } from "./outbox.js";

function tileFor({ url, html }) {
  const tile = document.getElementById("kept-sheet").content.firstElementChild.cloneNode(true);
  const view = parse(html, "sheet");
  const names = [...view.querySelectorAll("#lines thead .name")].map((name) => name.textContent);
  tile.href = url;
  tile.querySelector("b").textContent = names.join(" · ");
  tile.querySelector("small").textContent = view.querySelector("#title").textContent;
  tile.querySelector("[data-unsaved]").hidden = !new Outbox(url).steps.length;
  return tile;
}

// The query takes the request past the worker's impatience.
document.getElementById("try-again").href = location.pathname + (location.search || "?again");

const wanted = keptSheets().filter(({ url, over }) => !over || new Outbox(url).steps.length);
document.getElementById("kept-sheets").append(...wanted.map(tileFor));
