// The offline page. It leads to the kept sheets, and loads the wanted page when the connection is back.

import { canReachServer, showConnected, untilAnswered } from "../core/connection.js";
import { watchClosedSheets } from "./closed-sheets.js";

const link = document.getElementById("try-again");
// The worker waits only briefly for home, unless it has a query. A reload keeps a form's draft.
const isHome = location.pathname === link.pathname;
const tryAgain = () => (isHome ? location.replace(`${link.pathname}?again`) : location.reload());

link.addEventListener("click", (event) => {
  event.preventDefault();
  tryAgain();
});

const firstProbe = canReachServer();
watchClosedSheets({ listsAll: true, addTile: (tile) => document.getElementById("kept-sheets").append(tile) });

// If the server answers from the start, this one page is failing, and asking again would never end.
if (!(await firstProbe)) {
  showConnected(false);
  await untilAnswered(canReachServer);
  tryAgain();
}
