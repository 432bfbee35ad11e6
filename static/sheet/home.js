// The home page brings the kept sheets up to date, so that offline none is behind what was shown here.

import { request } from "../core/connection.js";
import { parse } from "../core/parts.js";
import { keptSheets, updateSheet } from "./kept.js";

async function refresh({ url, version }) {
  const reply = await request(`${url}?since=${version}`);
  const view = reply?.status === 200 && parse(reply.html, "sheet");
  if (view || reply?.status === 404) updateSheet(url, view);
}

await Promise.allSettled(keptSheets().map(refresh));
document.documentElement.dataset.keptSheets = "current";
