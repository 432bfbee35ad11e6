// A page that came from the service worker's cache. Home also stands in for any page that is not
// kept, and gives way to the wanted one when the connection is back.

import { canReachServer, sayConnectionIsNeeded, showConnected, untilAnswered } from "./connection.js";

const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";
for (const field of document.querySelectorAll("[name=csrfmiddlewaretoken]")) field.value = token;
for (const field of document.querySelectorAll("[name=request_id]")) field.value ||= crypto.getRandomValues(new Uint32Array(4)).join("-");

const home = document.getElementById("place-play").pathname;
const isHomePage = document.body.classList.contains("home");
const wantsHome = location.pathname === home;
showConnected(false);
if (isHomePage && (!wantsHome || location.search === "?needed")) sayConnectionIsNeeded();

const isReachable = await canReachServer();
if (!isReachable) await untilAnswered(canReachServer);
showConnected(true);
// If the server answered from the start, it is slow or this one page is failing. The worker waits
// longer for home with a query, and any other try would never end.
if (isHomePage && wantsHome && (!isReachable || location.search !== "?again")) location.replace(`${home}?again`);
else if (isHomePage && !isReachable) location.reload();
