"""Turning a copy into a match's rows. They are built first, to keep the transaction short."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

from django.db.models import Model

from matches.core.access.locks import lock_matches
from matches.core.storage.deals import NO_CARDS, bulk_insert, deal_rows, delete_deals
from matches.core.storage.hands import hands_of
from matches.core.storage.writing import writing
from matches.models import Access, Link, Match, Role, Seat
from matches.records import Remark
from matches.records.sheet_reading import NOON
from matches.rules import RuleError
from matches.rules.replay import replay
from matches.rules.rulings import Rulings
from matches.rules.seats import SEATS, by_seat, seat_after

from .copies import MatchCopy, load_copies, own_origin
from .matching import different_days


def new_match_rows(notebook_id: int, copy: MatchCopy) -> list[Model]:
    """The unsaved rows of a new match in the notebook. The first is the `Match`."""
    match = Match(kind=copy.kind, origin=copy.origin)
    _set_fields(match, copy)
    role = Role.KEEP if match.kind == Match.Kind.SHEET else Role.WATCH
    access = Access(
        notebook_id=notebook_id,
        match_id=match.pk,
        role=role,
        is_host=True,
        results_seen=match.deals_played,
        unseated="",
    )
    links = (Link(match_id=match.pk, role=each) for each in {role, Role.WATCH})
    return [match, access, *links, *_seats_and_deals(match, copy)]


class Replacement:
    """Another copy of a sheet, ready to take the place of the one that the notebook keeps."""

    def __init__(self, notebook_id: int, match_id: UUID, theirs: MatchCopy) -> None:
        self._notebook_id, self._match_id = notebook_id, match_id
        self._copy: MatchCopy | None = None
        self._rows: list[Model] = []
        for match, ours in load_copies(notebook_id, [match_id]):
            self._copy = _combined(theirs, ours)
            self._rows = list(_seats_and_deals(match, self._copy))

    def save(self, version: int | None) -> bool:
        """Call in a transaction. Returns False if the sheet is not at `version`, or not ours."""
        lock_matches(Match.objects.filter(pk=self._match_id))
        match = Match.objects.kept_by(self._notebook_id).filter(pk=self._match_id).first()
        if match is None or match.version != version or self._copy is None:
            return False
        with writing(match):
            _set_fields(match, self._copy)
            if self._copy.origin != own_origin(match.pk):
                match.origin = self._copy.origin
            match.seats.all().delete()
            delete_deals(match)
            bulk_insert(self._rows)
        return True


def _seats_and_deals(match: Match, copy: MatchCopy) -> Iterator[Model]:
    standings, sheet = copy.standings, copy.sheet
    places = standings.places if copy.is_over and standings.can_be_decided else None
    for index, name, bot_level in zip(SEATS, sheet.players, sheet.bots, strict=True):
        yield Seat(
            match_id=match.pk,
            index=index,
            name=name,
            bot_level=bot_level or "",
            total=standings.totals[index],
            place=places[index] if places else None,
            hands=hands_of(standings, index) if places else "",
        )
    yield from deal_rows(match, standings, sheet.remarks, copy.cards, sheet.rulings)


def _set_fields(match: Match, copy: MatchCopy) -> None:
    sheet = copy.sheet
    match.first_announcer, match.rules = sheet.first_announcer, sheet.rules
    match.by_lot, match.taken_back, match.hinted = sheet.by_lot, sheet.taken_back, sheet.hinted
    match.started_at = sheet.started_at or match.started_at
    match.deals_played = copy.standings.deals_played
    if copy.standings.finished:
        match.status = Match.Status.FINISHED
    else:
        match.status = Match.Status.ENDED_EARLY if sheet.ended_early else Match.Status.RUNNING


def with_details(copy: MatchCopy, index: int, details: Mapping[str, Any], zone: str) -> MatchCopy:
    """The copy with the date, the ending and the bots from `SheetDetailsForm.details`."""
    record, is_single = copy.sheet, details["is_single"]
    if details["day"] and (is_single or not record.started_at):
        noon = datetime.combine(date.fromisoformat(details["day"]), NOON, ZoneInfo(zone))
        # A second apart, the matches keep the file's order.
        record = replace(record, started_at=(noon + timedelta(seconds=index)).astimezone(UTC))
    is_ended = details["ended_early"] or (record.ended_early and not is_single)
    record = replace(record, ended_early=is_ended and not copy.standings.finished)
    levels = (
        details["bots"].get(name, level)
        for name, level in zip(record.players, record.bots, strict=True)
    )
    return replace(copy, sheet=replace(record, bots=by_seat(level or None for level in levels)))


def _combined(theirs: MatchCopy, ours: MatchCopy) -> MatchCopy:
    """Their copy, with what only ours has: notes, equal deals' cards and rulings, house rules."""
    sheet, own = theirs.sheet, ours.sheet
    remarks, cards = list(sheet.remarks), list(theirs.cards)
    for index, (line, our_line) in enumerate(zip(theirs.lines, ours.lines, strict=False)):
        if line.announcement is our_line.announcement or (line.tricks and our_line.tricks):
            is_blank = remarks[index]._replace(stand_in=()) == Remark()
            remark = own.remarks[index] if is_blank else remarks[index]
            remarks[index] = remark._replace(note=remark.note or own.remarks[index].note)
        if line == our_line and cards[index] == NO_CARDS:
            cards[index] = ours.cards[index]
        stand_in = own.remarks[index].stand_in if cards[index] == ours.cards[index] else ()
        remarks[index] = remarks[index]._replace(stand_in=sheet.remarks[index].stand_in or stand_in)
    is_redated = theirs.date and (
        theirs.has_id or not ours.date or different_days(theirs.date, ours.date)
    )
    sheet = replace(
        sheet,
        remarks=tuple(remarks),
        rulings=_combined_rulings(theirs, ours),
        started_at=theirs.date if is_redated else own.started_at,
        taken_back=sheet.taken_back or own.taken_back,
        hinted=sheet.hinted or own.hinted,
    )
    if not theirs.has_id:
        # A CSV sheet cannot say these.
        ends_alike = own.ended_early and len(theirs.lines) == len(ours.lines)
        seated_alike = sheet.first_announcer == own.first_announcer
        sheet = replace(
            sheet,
            by_lot=own.by_lot,
            ended_early=sheet.ended_early or ends_alike,
            bots=own.bots if seated_alike and not any(sheet.bots) else sheet.bots,
        )
    origin = theirs.origin if theirs.has_id else ours.origin
    rules = sheet.rules if theirs.states_rules else own.rules
    # Our cards, and then our rules, may not fit their lines.
    for attempt in (tuple(cards), theirs.cards):
        filled = MatchCopy(replace(sheet, rules=rules), attempt, origin)
        if (rules, attempt) == (sheet.rules, theirs.cards) or _is_legal(filled):
            return filled
    return MatchCopy(sheet, theirs.cards, origin)


def _combined_rulings(theirs: MatchCopy, ours: MatchCopy) -> tuple[Rulings, ...]:
    """Ours stay on each deal that counts the same in both, unless theirs has as many."""
    # A spreadsheet's columns may begin with another player, and it may leave out a pas.
    turn = ours.sheet.first_announcer - theirs.sheet.first_announcer
    order = [seat_after(seat, turn) for seat in SEATS]
    kept = {}
    for row, rulings in zip(ours.standings.rows, ours.sheet.rulings, strict=True):
        tricks = row.tricks and by_seat(row.tricks[seat] for seat in order)
        kept[row.number, row.announcement, tricks] = tuple(r.reordered(order) for r in rulings)
    return tuple(
        max(rulings, kept.get((row.number, row.announcement, row.tricks), ()), key=len)
        for row, rulings in zip(theirs.standings.rows, theirs.sheet.rulings, strict=True)
    )


def _is_legal(copy: MatchCopy) -> bool:
    try:
        standings, _deal = replay(copy.sheet.rules, copy.sheet.first_announcer, copy.record.entries)
    except RuleError:
        return False
    return standings.lines == copy.lines
