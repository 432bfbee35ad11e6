// The view that is read across the table.

import { keepAwake } from "../core/wake-lock.js";

const root = document.getElementById("sheet");

root.addEventListener("parts:patched", keepAwake(() => !("over" in root.dataset)));
