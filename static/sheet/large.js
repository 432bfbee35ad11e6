// The view that is read across the table.

import { request } from "../core/connection.js";
import { follow } from "./following.js";
import { noteParts, parse, patch } from "./parts.js";

const root = document.getElementById("sheet");
let state = root.dataset;

noteParts(root);
follow({
  isOver: () => "over" in state,
  async ask() {
    const reply = await request(`${state.url}?since=${state.version}`);
    if (reply?.status === 404) location.reload();
    const view = reply?.status === 200 && parse(reply.html);
    if (!view) return;
    state = view.dataset;
    patch(root, view);
  },
});
