"""A match's result, for the picture that its summary offers."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from matches.core.display.picture import Picture, PictureRow
from matches.core.display.standings import placings
from matches.models import Match
from matches.rules import Standings
from matches.season.formats import format_of
from matches.wording.outcomes import match_headline
from matches.wording.terms import signed


def match_picture(match: Match, standings: Standings, names: Sequence[str]) -> Picture | None:
    """Without a winner, it shows the totals so far. Before the first deal there is none."""
    scores = [row.scores for row in standings.rows if row.scores]
    if not scores:
        return None
    has_winner, played = match.is_over and standings.can_be_decided, standings.deals_played
    if has_winner:
        title = match_headline(standings, names, you=None)
    else:
        title = ngettext("After %(deals)s deal", "After %(deals)s deals", played)
        title %= {"deals": played}
    rows = [
        PictureRow(
            place if has_winner else None,
            name,
            signed(total),
            _("Best deal: %(score)s") % {"score": signed(max(each[seat] for each in scores))},
        )
        for seat, name, place, total in placings(standings, names)
    ]
    match_format = format_of(
        standings.rules, played if has_winner and not standings.finished else None
    )
    return Picture(title, match.started_at, rows, match_format.label)
