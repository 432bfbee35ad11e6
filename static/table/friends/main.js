// A table with other people at it.

import "./badge.js";
import "./callouts.js";
import "./minute.js";
import "./reacting.js";
import "./returning.js";
