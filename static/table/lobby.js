// Shows friends as they sit down, and opens the table when it is full.

import { request } from "../core/connection.js";
import { poll } from "../core/polling.js";

const INTERVAL = 800;
const lobby = document.getElementById("lobby");

async function ask() {
  const reply = await request(`${location.pathname}?since=${lobby.dataset.version}`);
  if (!reply || reply.status === 204 || reply.status >= 500) return;
  const fresh = new DOMParser().parseFromString(reply.html, "text/html").getElementById("lobby");
  if (!fresh) return location.reload();
  lobby.dataset.version = fresh.dataset.version;
  lobby.replaceChildren(...fresh.children);
}

poll({ ask, interval: () => INTERVAL });
