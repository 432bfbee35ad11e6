// Served ahead of the product's first script, since not every driver can add one or hear of errors.
{
  const note = (what) => (sessionStorage.errors = `${sessionStorage.errors ?? ""}${location.pathname}: ${what}\n`);
  addEventListener("error", (event) => note(event.message));
  addEventListener("unhandledrejection", (event) => note(event.reason));
  addEventListener("securitypolicyviolation", (event) => note(`${event.violatedDirective} ${event.blockedURI}`));
  localStorage["batak.pace"] = 0;
}
