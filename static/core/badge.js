/** Puts the number of tables that wait on the installed app's icon. Zero clears it. */
export function setBadge(count) {
  // An iPhone refuses until notifications are allowed.
  navigator.setAppBadge?.(count).catch(() => {});
}
