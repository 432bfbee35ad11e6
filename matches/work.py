"""Every kind of due work, and the periodic cleanups of the database."""

from matches.core.access.notebooks import clear_empty_notebooks
from matches.core.background.dispatcher import Work
from matches.core.live.notifications import clear_old_notifications
from matches.core.live.presence import clear_expired_presences
from matches.daily.actions import EXPERTS_ATTEMPT
from matches.imports.pipeline import IMPORTS, clear_old_imports
from matches.practice.retries import clear_old_retries
from matches.push.events import clear_old_push_states
from matches.push.work import NOTIFICATIONS
from matches.review.work import DEAL_REVIEWS
from matches.table.actions.clearing import clear_abandoned_tables
from matches.table.work import BOTS, HINTS

# Within a worker pool, earlier kinds go first.
KINDS: tuple[Work, ...] = (BOTS, HINTS, EXPERTS_ATTEMPT, DEAL_REVIEWS, IMPORTS, NOTIFICATIONS)

CLEANUPS = (
    clear_old_notifications,
    clear_expired_presences,
    clear_abandoned_tables,
    clear_old_retries,
    clear_empty_notebooks,
    clear_old_imports,
    clear_old_push_states,
)
