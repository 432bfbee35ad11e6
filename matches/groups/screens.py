"""What an evening's page shows."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from matches.core.display.picture import Picture, PictureRow
from matches.core.display.score_table import score_table
from matches.models import Member
from matches.sheet.screens.sheet import turn_of
from matches.wording.terms import signed

from .evenings import EveningState
from .standings import Standing


def evening_context(state: EveningState, member: Member | None) -> dict[str, Any]:
    """Without a member, the reader has only the evening's link."""
    context = {
        "state": state,
        "evening": state.evening,
        "member": member,
        "people": state.people,
        "table": [(standing, describe_standing(standing)) for standing in state.table],
        "over": [match for match in reversed(state.matches) if match is not state.running],
        "picture": _picture(state) if state.is_over and state.winners else None,
    }
    if match := state.running:
        standings = match.load_standings()
        sheet = score_table(standings, match.names)
        context |= {
            "standings": standings,
            "turn": turn_of(
                standings, list(match.seats.all()), standings.announcer, standings.contract
            ),
            "sheet": sheet._replace(rows=sheet.rows[::-1]),
        }
    return context


def describe_standing(standing: Standing) -> str:
    if not standing.matches:
        return _("No result yet")
    matches = ngettext("%(count)s match", "%(count)s matches", standing.matches)
    wins = ngettext("%(count)s win", "%(count)s wins", standing.wins)
    return f"{matches % {'count': standing.matches}} · {wins % {'count': standing.wins}}"


def _picture(state: EveningState) -> Picture:
    rows = [
        PictureRow(each.place, each.name, signed(each.points), describe_standing(each))
        for each in state.table
    ]
    return Picture(state.evening.group.name, state.evening.started_at, rows)
