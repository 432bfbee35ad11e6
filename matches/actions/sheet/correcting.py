"""Crossing out a past deal, and mending what was said at the start."""

from collections.abc import Collection, Sequence
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from matches.actions.ledger import Kept, load_entries, store_entries
from matches.actions.notebooks import player_named
from matches.actions.writing import RefusedError, Ticket, writing
from matches.models import Match, Notebook, Player, Seat
from matches.rules import Announcement, HouseRules, Line, RuleError, Standings
from matches.rules.corrections import clashing_row
from matches.rules.replay import Played
from matches.rules.seats import SEATS, by_seat
from matches.rules.standings import Row
from matches.wording.faults import explain

from .draft import Draft, PlayedWithCardsError


class Correction(NamedTuple):
    """What a deal should say. It has no `line` while nothing but pas has been announced."""

    number: int
    line: Line | None
    passes: int
    note: str


class ClashError(RefusedError):
    """The correction would repeat what `rows` announce."""

    def __init__(self, rows: Sequence[Row]) -> None:
        super().__init__(_("Not saved: that would repeat an announcement."))
        self.rows = rows


class Setup(NamedTuple):
    """`names` and `first_announcer` go by the present seats; `order` lists them as they sit."""

    names: Sequence[str]
    order: Sequence[int]
    first_announcer: int
    rules: HouseRules


def correct_deal(
    match_id: UUID, ticket: Ticket, correction: Correction, *, swap_with: Collection[int] = ()
) -> Standings:
    """A deal in `swap_with` gives up a clashing announcement, and takes this deal's old one."""
    with writing(match_id, ticket) as write:
        draft = Draft(write.match)
        deal = draft.deal(correction.number)
        clashes = _clashes(draft.standings, correction)
        if any(row.number not in swap_with for row in clashes):
            raise ClashError(clashes)
        for row in clashes:
            other = draft.deal(row.number)
            if row.announcement is Announcement.PAS:
                other.set_passes(0)
            elif deal.line:
                other.cross_out(Line(deal.line.announcement, row.tricks))
        if correction.line:
            deal.cross_out(correction.line)
        deal.set_passes(correction.passes)
        deal.set_note(correction.note)
        return draft.save()


def _clashes(standings: Standings, correction: Correction) -> list[Row]:
    wanted = [correction.line.announcement] if correction.line else []
    if correction.passes:
        wanted.append(Announcement.PAS)
    return [row for each in wanted if (row := clashing_row(standings, correction.number, each))]


def correct_setup(match_id: UUID, ticket: Ticket, setup: Setup, editor: Notebook) -> None:
    """Tricks stay with the people who took them, and announcements with their deals."""
    with writing(match_id, ticket) as write:
        match = write.match
        first_announcer = setup.order.index(setup.first_announcer)
        moved = tuple(setup.order) != SEATS or first_announcer != match.first_announcer
        match.by_lot = match.by_lot and setup.first_announcer == match.first_announcer
        match.first_announcer, match.rules = first_announcer, setup.rules
        _reseat(match, setup, editor)
        kept = load_entries(match)
        if moved:
            if played := match.deals.exclude(cards="").first():
                raise PlayedWithCardsError(played.number)
            kept = [_reordered(each, setup.order) for each in kept]
        try:
            store_entries(match, kept)
        except RuleError as error:
            number = match.deals.get(position=error.entry or 0).number
            refusal = _("Deal %(number)s would break the rules.") % {"number": number}
            names = [setup.names[seat] for seat in setup.order]
            raise RefusedError(f"{refusal} {explain(error, names)}") from None


def _reseat(match: Match, setup: Setup, editor: Notebook) -> None:
    """A seat keeps its id, by which entries that still wait on a phone name its tricks."""
    seats = list(match.seats.select_related("player"))
    former_players = [seat.player_id for seat in seats if seat.player_id]
    for seat, name in zip(seats, setup.names, strict=True):
        if name != seat.name:
            notebook = seat.player.notebook if seat.player else editor
            seat.name, seat.player = name, player_named(notebook, name)
            Player.objects.filter(pk=seat.player.pk).update(name=name)
        seat.index = setup.order.index(seat.index)
    # Deleted and inserted again because SQLite cannot defer a unique constraint.
    match.seats.all().delete()
    Seat.objects.bulk_create(seats)
    Player.objects.filter(pk__in=former_players, seats=None).delete()


def _reordered(kept: Kept, order: Sequence[int]) -> Kept:
    def reorder(line: Line) -> Line:
        tricks = line.tricks
        return line._replace(tricks=by_seat(tricks[seat] for seat in order)) if tricks else line

    entry, remark = kept
    assert not isinstance(entry, Played)
    return Kept(reorder(entry), remark._replace(was=remark.was and reorder(remark.was)))
