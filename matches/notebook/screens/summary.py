"""A match's own page. It is built from the lines alone, so it cannot hold a card."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from matches.core.display.chart import totals_chart
from matches.core.display.score_table import score_table
from matches.core.display.standings import placings
from matches.core.people import People
from matches.notebook.results import Sheet
from matches.rules.standings import Row
from matches.wording.games import describe_ending
from matches.wording.outcomes import match_headline

from .picture import match_picture


def summary_context(sheet: Sheet, people: People) -> dict[str, Any]:
    match, standings, deals = sheet
    names = people.in_seats(match.seats.all())
    # A reader without a name is "You", which needs a verb of its own.
    you = names.index(_("You")) if _("You") in names else None
    with_cards = {deal.position for deal in deals if deal.cards}

    def replay_link(position: int, row: Row) -> str:
        can_replay = row.tricks and position in with_cards
        return reverse("review:deal", args=[match.pk, row.number]) if can_replay else ""

    remarks, rulings = [deal.remark for deal in deals], [deal.rulings for deal in deals]
    table = score_table(standings, names, remarks, replay_link, rulings)
    has_winner = match.is_over and standings.can_be_decided
    return {
        "match": match,
        "names": names,
        "has_started": all(names),
        "has_winner": has_winner,
        "headline": match_headline(standings, names, you) if has_winner else "",
        "ending": describe_ending(standings, names, you),
        "placings": placings(standings, names),
        "chart": totals_chart(standings, names),
        "table": table,
        "picture": match_picture(match, standings, names),
    }
