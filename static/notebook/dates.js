// Dates in the reader's time zone. The server learns the zone only after the first view, so the
// dates on the page are written again here.

import "../core/time-zone.js";

const { lang } = document.documentElement;
const locale = lang === "en" ? "en-GB" : lang;
const day = new Intl.DateTimeFormat(locale, { dateStyle: "long" });
const hour = new Intl.DateTimeFormat(locale, { hour: "2-digit", minute: "2-digit" });

function rewriteDates() {
  for (const time of document.querySelectorAll("time[datetime]")) {
    const moment = new Date(time.dateTime);
    time.textContent = `${day.format(moment)}, ${hour.format(moment)}`;
  }
}

document.addEventListener("htmx:afterSwap", rewriteDates);
rewriteDates();
