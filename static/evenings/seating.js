// The second name that is tapped swaps with the first, without the button.

import { sayConnectionIsNeeded } from "../core/connection.js";

document.addEventListener("change", ({ target: { form } }) => {
  if (form.querySelectorAll("[name=pair]:checked").length >= 2) form.elements.swap.click();
});
for (const failure of ["htmx:sendError", "htmx:responseError"]) document.addEventListener(failure, sayConnectionIsNeeded);
