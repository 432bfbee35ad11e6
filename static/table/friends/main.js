// A table with other people at it.

import "./callouts.js";
import "./minute.js";
import "./reacting.js";
import "./returning.js";
