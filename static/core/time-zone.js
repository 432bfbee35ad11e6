// The server learns the reader's time zone from a cookie.

const YEAR = 365 * 24 * 60 * 60;

document.cookie = `batak_time_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; max-age=${YEAR}; samesite=lax`;
