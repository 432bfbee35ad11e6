"""Starting a round, taking it back, and bringing its matches to an end."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from django.utils.translation import gettext as _

from matches.core.access.rate_limits import check_rate_limit
from matches.core.live.notifications import match_topic, publish
from matches.core.people import set_attendees
from matches.core.storage.deals import bulk_insert, load_entries, store_entries, update_totals
from matches.core.storage.writing import RefusedError, RepeatedError, StaleError, writing
from matches.evenings.seating import Seating, Table
from matches.evenings.state import EveningState, TableState
from matches.models import Evening, Link, Match, Role, Round, Seat
from matches.records import clean_note
from matches.rules import Standings
from matches.rules.house import ALL, RULE_VALUES
from matches.rules.standings import Row
from matches.wording.terms import announcement_name

from .evenings import (
    AlreadyStartedError,
    check_open,
    end_guests_scorekeeping,
    locked_evening,
    refresh_sheets,
)

# After each of these, everyone has called equally often.
_LENGTHS: list[int] = [deals for deals in RULE_VALUES["deals"] if deals != ALL]


def start_round(evening: Evening, round_id: UUID, number: int, seating: Seating) -> None:
    """Starts round `number` as its organiser saw it, if the same people are still here."""
    with locked_evening(evening) as state:
        if any(each.id == round_id for each in state.rounds):
            raise RepeatedError
        check_open(state)
        _check_is_next(state, number, seating)
        check_rate_limit("matches", len(seating.tables))
        end_guests_scorekeeping(state)
        new = Round(id=round_id, evening=evening, number=number, sitting_out=seating.sitting_out)
        matches = [
            _match_for(state.evening, new, table_number, table)
            for table_number, table in enumerate(seating.tables, 1)
        ]
        seats = [
            Seat(match=match, index=index, name=name)
            for match, table in zip(matches, seating.tables, strict=True)
            for index, name in enumerate(table.people)
        ]
        links = [Link(match=m, role=role) for m in matches for role in (Role.KEEP, Role.WATCH)]
        bulk_insert([new, *matches, *seats, *links])


def _check_is_next(state: EveningState, number: int, seating: Seating) -> None:
    current = state.current
    if current and current.number == number and state.running:
        started = current.tables[0].match if len(current.tables) == 1 else state.evening
        raise AlreadyStartedError(_("This round has been started on another device."), started)
    if state.running:
        raise RefusedError(_("A match is still being played. Finish it or end it first."))
    seated = [name for table in seating.tables for name in table.people]
    is_everyone = sorted([*seated, *seating.sitting_out]) == sorted(state.here)
    if number != state.next_number or not is_everyone or len(seating.tables) != state.table_count:
        raise RefusedError(_("The evening has moved on. This is how it stands."))


def _match_for(evening: Evening, its_round: Round, number: int, table: Table) -> Match:
    """The match is the group's, so nobody has it by a right of their own."""
    match = Match(
        kind=Match.Kind.SHEET,
        first_announcer=table.first_caller,
        by_lot=False,
        group_id=evening.group_id,
        evening=evening,
        round=its_round,
        table_number=number,
    )
    match.rules = evening.rules
    return match


def cancel_round(evening: Evening, round_id: str) -> None:
    """Deletes the latest round with its sheets, as long as none has a score."""
    with locked_evening(evening) as state:
        check_open(state)
        if all(str(each.id) != round_id for each in state.rounds):
            raise RepeatedError
        current = state.rounds[-1]
        if str(current.id) != round_id or current.has_scores:
            raise RefusedError(_("A deal has been scored, so this round cannot be taken back."))
        refresh_sheets(state)
        for table in current.tables:
            publish(match_topic(table.match.pk))
        Match.objects.filter(round=current.id, evening=evening).delete()
        # A match that was taken out has no round to return to.
        Match.objects.filter(round=current.id).update(former_evening=None)
        Round.objects.filter(pk=current.id).delete()


def deals_begun(standings: Standings) -> int:
    return standings.rows[-1].number if standings.rows else 0


def soonest_end(standings: Standings) -> int:
    """The first deal, from the one under way, after which all have called equally often."""
    return min(length for length in _LENGTHS if length >= deals_begun(standings))


def last_even_deal(standings: Standings) -> int:
    """The last deal after which all had called equally often, or 0."""
    return max((length for length in _LENGTHS if length <= standings.deals_played), default=0)


def shorten(evening: Evening, round_number: int | None, table_number: int | None) -> None:
    """Has one of the round's running matches, or all of them, end as soon as is fair."""
    with locked_evening(evening) as state:
        for table in state.running:
            if table.round_number == round_number and table_number in (None, table.number):
                with writing(table.match.pk) as write:
                    match = write.match
                    match.rules = replace(match.rules, deals=soonest_end(match.load_standings()))
                    update_totals(match, match.load_standings())


def leave_match(evening: Evening, match_id: UUID, name: str, *, deals_seen: int | None) -> None:
    """The player leaves the evening. With `deals_seen` the match ends; without, it plays on."""
    with locked_evening(evening) as state:
        check_open(state)
        table = next((each for each in state.running if each.match.pk == match_id), None)
        if table and deals_seen is not None:
            _end_evenly(table, deals_seen)
        set_attendees(state.evening, [each for each in state.here if each != name])


def _end_evenly(table: TableState, deals_seen: int) -> None:
    """A match has a winner only if it ends with an even deal, so later ones become a note on it."""
    with writing(table.match.pk) as write:
        match, standings = write.match, write.match.load_standings()
        if deals_seen != standings.deals_played:
            raise StaleError
        match.status = Match.Status.ENDED_EARLY
        last = last_even_deal(standings) or standings.number
        count = sum(row.number <= last for row in standings.rows)
        entries = load_entries(match)[:count]
        if uncounted := [row for row in standings.rows[count:] if row.tricks]:
            remark = entries[-1].remark
            note = clean_note(f"{remark.note} {_describe_uncounted(uncounted)}")
            entries[-1] = entries[-1]._replace(remark=remark._replace(note=note))
        store_entries(match, entries, start=max(count - 1, 0))


def _describe_uncounted(rows: Sequence[Row]) -> str:
    deals = (
        f"{announcement_name(row.announcement)} {'/'.join(map(str, row.tricks or ()))}"
        for row in rows
    )
    return _("Played after this, and not counted: %(deals)s.") % {"deals": ", ".join(deals)}
