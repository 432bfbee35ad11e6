"""Correcting a past deal, or the names, the seating and the rules."""

from collections.abc import Collection, Sequence
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from matches.core.live.notifications import rounds_topic
from matches.core.storage.deals import StoredEntry, load_entries, store_entries
from matches.core.storage.writing import RefusedError, WriteConditions, writing
from matches.models import Match, Seat
from matches.rules import Announcement, Fault, HouseRules, Line, RuleError, Standings
from matches.rules.corrections import clashing_row, retargeted
from matches.rules.names import clean_names
from matches.rules.replay import Played
from matches.rules.rulings import Rulings, apply_rulings, before_rulings, check_rulings
from matches.rules.seats import SEATS, by_seat
from matches.rules.standings import Row
from matches.wording.faults import explain

from .draft import Draft, PlayedWithCardsError, check_nothing_is_cut_off
from .totals import confirming_total_changes


class Correction(NamedTuple):
    """What a deal should say. It has no `line` while nothing but pas has been announced."""

    number: int
    # With the tricks as they lay.
    line: Line | None
    # One for each pas that was said.
    pas_notes: Sequence[str]
    note: str
    # `None` leaves them as they are.
    rulings: Rulings | None = None


class ClashError(RefusedError):
    """The correction would repeat what `rows` announce."""

    def __init__(self, rows: Sequence[Row]) -> None:
        super().__init__(_("Not saved: the same contract would be called twice."))
        self.rows = rows


class Setup(NamedTuple):
    """`names` and `first_announcer` go by the present seats; `order` lists them as they sit.

    With `keep_scores`, tricks follow the new targets, as they should if scores were typed in.
    """

    names: Sequence[str]
    order: Sequence[int]
    first_announcer: int
    rules: HouseRules
    keep_scores: bool = False


def correct_deal(
    match_id: UUID,
    conditions: WriteConditions,
    correction: Correction,
    agreed: str,
    *,
    swap_with: Collection[int] = (),
) -> Standings:
    """A deal in `swap_with` gives up a clashing announcement, and takes this deal's old one."""
    with writing(match_id, conditions) as write, confirming_total_changes(write.match, agreed):
        draft = Draft(write.match)
        draft.check_reached(correction.number)
        deal, pas_notes = draft.deal(correction.number), list(correction.pas_notes)
        clashes = _clashes(draft.standings, correction)
        if any(row.number not in swap_with for row in clashes):
            raise ClashError(clashes)
        for row in clashes:
            other = draft.deal(row.number)
            if row.announcement is Announcement.PAS:
                pas_notes[0] = pas_notes[0] or other.passes[0].remark.note
                other.set_passes(0)
            elif deal.line and other.line:
                other.cross_out(Line(deal.line.announcement, other.line.tricks))
        if correction.line:
            deal.cross_out(correction.line, correction.rulings)
        deal.set_passes(len(pas_notes))
        deal.set_notes(pas_notes, correction.note)
        return draft.save()


def _clashes(standings: Standings, correction: Correction) -> list[Row]:
    wanted = [correction.line.announcement] if correction.line else []
    if correction.pas_notes:
        wanted.append(Announcement.PAS)
    return [row for each in wanted if (row := clashing_row(standings, correction.number, each))]


def correct_setup(
    match_id: UUID,
    conditions: WriteConditions,
    setup: Setup,
    agreed: str,
    *,
    as_guest: bool = False,
) -> None:
    """Tricks and rulings stay with their people, and announcements with their deals."""
    with writing(match_id, conditions) as write, confirming_total_changes(write.match, agreed):
        clean_names(setup.names)
        if as_guest and (tuple(setup.names), setup.rules) != (write.match.names, write.match.rules):
            raise RefusedError(_("Only the evening’s organiser can change the names or the rules."))
        if write.match.evening_id:
            # Another name in a seat is news to the guest who has it.
            write.topics.append(rounds_topic(write.match.evening_id))
        _reseat(write.match, setup)
        rearrange(
            write.match,
            setup.order,
            setup.first_announcer,
            setup.rules,
            keep_scores=setup.keep_scores,
        )


def rearrange(
    match: Match,
    order: Sequence[int],
    first_announcer: int,
    rules: HouseRules,
    *,
    keep_scores: bool = False,
) -> None:
    """Store the deals again under `rules`, for seats put in `order`. Call inside a write."""
    before = match.load_standings()
    if (tuple(order), first_announcer, rules) == (SEATS, before.first_announcer, before.rules):
        return
    kept, match.rules = load_entries(match), rules
    match.by_lot = match.by_lot and first_announcer == match.first_announcer
    match.first_announcer = order.index(first_announcer)
    after = Standings(match.rules, match.first_announcer)
    if tuple(order) != SEATS or after.first_announcer != before.first_announcer:
        if played := match.deals.exclude(cards="").first():
            raise PlayedWithCardsError(played.number)
        kept = [_reordered(each, order) for each in kept]
    try:
        for position, row in enumerate(before.rows):
            try:
                kept[position] = _rescored(
                    kept[position], row, order, after, keep_scores=keep_scores
                )
            except RuleError as error:
                raise error.at(entry=position) from None
        store_entries(match, kept)
    except RuleError as error:
        check_nothing_is_cut_off(error, before)
        number = before.rows[error.entry or 0].number
        if error.fault is Fault.TRICKS_RANGE:
            refusal = _("The scores of deal %(number)s cannot be made with the new targets.")
            raise RefusedError(refusal % {"number": number}) from None
        refusal = _("Deal %(number)s would break the rules.") % {"number": number}
        raise RefusedError(f"{refusal} {explain(error, match.names)}") from None


def _rescored(
    kept: StoredEntry, row: Row, order: Sequence[int], after: Standings, *, keep_scores: bool
) -> StoredEntry:
    """The entry under its new targets. `row` is as it was before the seats took `order`."""
    line, announcer = kept.entry, after.announcer_of(row.number)
    if isinstance(line, Played) or not row.scores:
        return kept
    targets = after.rules.targets_for(announcer, row.announcement)
    if keep_scores:
        scores = [row.scores[seat] for seat in order]
        line = line._replace(tricks=retargeted(scores, targets, row.announcement))
        if kept.rulings:
            check_rulings(line, kept.rulings)
        return kept._replace(entry=line)
    if (tuple(order), targets) == (SEATS, row.targets):
        return kept
    # Who gets an offender's only trick depends on the targets and the order.
    lying = before_rulings(line, kept.rulings)
    line, rulings = apply_rulings(lying, kept.rulings, after.rules, announcer)
    return kept._replace(entry=line, rulings=rulings)


def _reseat(match: Match, setup: Setup) -> None:
    """Rename and reorder the seats. Their ids stay, because unsent steps refer to them."""
    seats = list(match.seats.all())
    for seat, name in zip(seats, setup.names, strict=True):
        seat.name, seat.index = name, setup.order.index(seat.index)
    # Deleted and inserted again because SQLite cannot defer a unique constraint.
    match.seats.all().delete()
    Seat.objects.bulk_create(seats)


def _reordered(kept: StoredEntry, order: Sequence[int]) -> StoredEntry:
    def reorder(line: Line) -> Line:
        tricks = line.tricks
        return line._replace(tricks=by_seat(tricks[seat] for seat in order)) if tricks else line

    entry, remark, rulings = kept
    assert not isinstance(entry, Played)
    remark = remark._replace(was=remark.was and reorder(remark.was))
    return StoredEntry(reorder(entry), remark, tuple(each.reordered(order) for each in rulings))
