"""Every kind of due work, and the chores that keep the database tidy."""

from matches.core.notices import clear_old_notices
from matches.core.presence import clear_the_absent
from matches.core.work import Work

# Within a lane, earlier kinds go first.
KINDS: tuple[Work, ...] = ()

CHORES = (clear_old_notices, clear_the_absent)
