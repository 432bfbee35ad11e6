// The home page brings the kept sheets up to date, so that offline none is behind what was shown here.

import { keptSheets, updateSheet } from "./kept.js";
import { parse } from "./parts.js";

async function refresh({ url, version }) {
  const response = await fetch(`${url}?since=${version}`, { headers: { "HX-Request": "true" } });
  const view = response.status === 200 && parse(await response.text());
  if (view || response.status === 404) updateSheet(url, view);
}

await Promise.allSettled(keptSheets().map(refresh));
document.documentElement.dataset.keptSheets = "current";
