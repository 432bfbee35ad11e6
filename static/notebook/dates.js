// Dates in the reader's time zone. The server learns the zone from a cookie, but only after
// the first view, so the dates on the page are written again here.

const YEAR = 365 * 24 * 60 * 60;
const locale = document.documentElement.lang === "tr" ? "tr" : "en-GB";
const day = new Intl.DateTimeFormat(locale, { dateStyle: "long" });
const hour = new Intl.DateTimeFormat(locale, { timeStyle: "short" });

document.cookie = `batak_time_zone=${day.resolvedOptions().timeZone}; path=/; max-age=${YEAR}; samesite=lax`;

for (const time of document.querySelectorAll("time[datetime]")) {
  const moment = new Date(time.dateTime);
  time.textContent = `${day.format(moment)}, ${hour.format(moment)}`;
}
