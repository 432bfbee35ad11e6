"""What an evening's pages show."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from matches.core.display.names import among
from matches.core.display.picture import Picture, PictureRow
from matches.core.display.score_table import score_table
from matches.models import Guest, Member
from matches.sheet.screens.sheet import turn_of
from matches.wording.names import short_names
from matches.wording.terms import signed

from .seating import Seating
from .standings import Standing
from .state import EveningState, TableState, digest

# About so many letters of a name fit beside a score on the smallest phone.
_ROOM_IN_A_CARD = 9


class SeatRow(NamedTuple):
    name: str
    short_name: str
    calls_first: bool
    total: int | None = None
    place: int | None = None


class TableCard(NamedTuple):
    """A table of a round that has started, or with no `table` one that is only proposed."""

    number: int
    seats: list[SeatRow]
    table: TableState | None = None


class Whereabouts(NamedTuple):
    """Where a guest is in the latest round."""

    name: str
    round_number: int | None
    card: TableCard | None
    sits_out: bool
    is_here: bool


def _short_names(state: EveningState) -> dict[str, str]:
    seated = (name for table in state.tables for name in table.played.people)
    return _labels(frozenset([*state.here, *seated]))


@lru_cache(maxsize=64)
def _labels(names: frozenset[str]) -> dict[str, str]:
    short = shortened(names, _ROOM_IN_A_CARD)
    return {name: among(each, short.values()) for name, each in short.items()}


@lru_cache(maxsize=64)
def shortened(names: frozenset[str], room: int) -> dict[str, str]:
    """Each name's short form. Cached, because every pair is compared, and for every open page."""
    listed = list(names)
    pairs = zip(listed, short_names(listed, room), strict=True)
    return {name: short if len(name) > room else name for name, short in pairs}


def table_cards(state: EveningState, tables: Sequence[TableState]) -> list[TableCard]:
    short = _short_names(state) if tables else {}
    return [
        TableCard(
            table.number,
            [
                SeatRow(name, short[name], seat == table.played.first_caller, total, place)
                for seat, (name, total, place) in enumerate(zip(*table.played[:3], strict=True))
            ],
            table,
        )
        for table in tables
    ]


def proposed_cards(state: EveningState, seating: Seating) -> list[TableCard]:
    short = _short_names(state)
    return [
        TableCard(
            number,
            [
                SeatRow(name, short.get(name, name), seat == table.first_caller)
                for seat, name in enumerate(table.people)
            ],
        )
        for number, table in enumerate(seating.tables, 1)
    ]


def evening_context(state: EveningState, member: Member | None) -> dict[str, Any]:
    """Without a member, the reader has only the link for watchers."""
    at_one_table = state.table_count <= 1 and all(table.number == 1 for table in state.tables)
    context = standings_context(state) | {"member": member, "at_one_table": at_one_table}
    if at_one_table:
        shown = state.running[-1:] if not state.is_over else []
        context["over"] = [table.match for table in reversed(state.tables) if table not in shown]
    else:
        numbers = {table.round_number for table in state.tables}
        shown_number = state.running[-1].round_number if state.running else None
        context["past_rounds"] = sorted(numbers if state.is_over else numbers - {shown_number})
    if state.is_over:
        return context
    if not state.running:
        proposal = state.proposal
        return context | {
            "cards": proposed_cards(state, proposal),
            "sitting_out": proposal.sitting_out,
        }
    playing = next(each for each in state.rounds if each.number == state.running[-1].round_number)
    context |= {
        "round": playing,
        "cards": table_cards(state, playing.tables),
        "sitting_out": playing.sitting_out if playing is state.current else (),
    }
    return context | _one_table_context(state.running[-1]) if at_one_table else context


def _one_table_context(table: TableState) -> dict[str, Any]:
    match, standings = table.match, table.match.load_standings()
    sheet = score_table(standings, match.names)
    seats = list(match.seats.all())
    return {
        "match": match,
        "standings": standings,
        "turn": turn_of(standings, seats, standings.announcer, standings.contract),
        "sheet": sheet._replace(rows=sheet.rows[::-1]),
    }


def standings_context(state: EveningState) -> dict[str, Any]:
    points = [standing.points for standing in state.standings if standing.place]
    return {
        "has_tie": len(set(points)) < len(points),
        "state": state,
        "evening": state.evening,
        "people": state.people,
        "table": [(standing, describe_standing(standing)) for standing in state.standings],
        "picture": _picture(state) if state.is_over and state.winners else None,
    }


def whereabouts(state: EveningState, guest: Guest) -> Whereabouts:
    name, current = state.people.name_of(guest.name), state.current
    table = current.table_of(name) if current else None
    return Whereabouts(
        name,
        current.number if current else None,
        table_cards(state, [table])[0] if table else None,
        sits_out=current is not None and name in current.sitting_out,
        is_here=name in state.here,
    )


def guest_fingerprint(state: EveningState, own: Whereabouts) -> str:
    """Unlike the evening's own, it stays the same while other tables enter their deals."""
    card, evening = own.card, state.evening
    sheet = card and card.table and (card.seats, card.table.match.pk, card.table.match.version)
    shown = evening.group.name, evening.ended_at, evening.planned_rounds, state.standings
    return digest(own._replace(card=None), sheet, shown)


def describe_standing(standing: Standing) -> str:
    if not standing.matches:
        return _("No result yet")
    matches = ngettext("%(count)s match", "%(count)s matches", standing.matches)
    wins = ngettext("%(count)s win", "%(count)s wins", standing.wins)
    return f"{matches % {'count': standing.matches}} · {wins % {'count': standing.wins}}"


def _picture(state: EveningState) -> Picture:
    rows = [
        PictureRow(each.place, each.name, signed(each.points), describe_standing(each))
        for each in state.standings
    ]
    return Picture(state.evening.group.name, state.evening.started_at, rows)
