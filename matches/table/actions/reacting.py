"""Saying one of the fixed phrases."""

from datetime import timedelta
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from matches.core.live.table_events import add_table_event
from matches.core.storage.writing import RefusedError, writing
from matches.wording.friends import REACTIONS

MOST_REACTIONS, WITHIN = 4, timedelta(seconds=30)


def react(match_id: UUID, seat: int, reaction: str) -> None:
    if reaction not in REACTIONS:
        raise RefusedError(_("Choose one of the phrases."))
    with writing(match_id) as write:
        write.bump_version, match = False, write.match
        said = match.table_events.filter(seat=seat, kind__in=REACTIONS)
        if said.filter(made_at__gt=timezone.now() - WITHIN).count() >= MOST_REACTIONS:
            raise RefusedError(_("That was a lot at once. Give it half a minute."))
        add_table_event(match, reaction, match.load_seats()[seat])
