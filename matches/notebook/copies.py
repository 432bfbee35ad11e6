"""A match on its way between the database and a file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import NamedTuple, Self
from uuid import UUID

from django.db.models import OuterRef, Subquery

from matches.core.storage.deals import NO_CARDS, Cards
from matches.models import Deal, DealSeat, Match
from matches.records import Record, exact_fingerprint, record_as_json
from matches.records.extras import remark_as_json
from matches.records.fields import JsonObject
from matches.rules import Announcement, HouseRules, Line, Passes, Standings
from matches.rules.seats import SEATS, by_seat

# `Match.origin` holds the id from the file, or else a fingerprint of what the file said,
# followed by the file's date if it gave one.
_ID, _FINGERPRINT, _DATED = "id:", "sum:", "@"
_MATCHES_AT_ONCE = 50
_RULES_OF_A_CSV_SHEET = (HouseRules(), HouseRules(passes=Passes.UNLIMITED))


@dataclass(frozen=True)
class Copy:
    """A judged match that can be compared and stored without replaying a card.

    The entries of `sheet` are all lines, and `cards` runs parallel to them. It never holds
    the cards of a running deal: `cut_short` says that the file did.
    """

    sheet: Record
    cards: tuple[Cards, ...]
    origin: str
    cut_short: bool = False

    @classmethod
    def of(cls, record: Record) -> Self:
        standings, running = record.position
        cards = [Cards.of(entry) for entry in record.entries]
        if running:
            cards[-1] = NO_CARDS
        copy = cls(
            replace(record, entries=standings.lines),
            tuple(cards[: len(standings.lines)]),
            _origin_of(record),
            cut_short=running is not None,
        )
        # The reader has worked them out already.
        vars(copy)["standings"] = standings
        return copy

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        return tuple(entry for entry in self.sheet.entries if isinstance(entry, Line))

    @cached_property
    def standings(self) -> Standings:
        return Standings(self.sheet.rules, self.sheet.first_announcer, self.lines)

    @property
    def has_id(self) -> bool:
        return self.origin.startswith(_ID)

    @property
    def is_file_dated(self) -> bool:
        """Whether it came from a file that gave a date, but no id."""
        return not self.has_id and _DATED in self.origin

    @property
    def has_cards(self) -> bool:
        return any(cards.dealt for cards in self.cards)

    @property
    def states_rules(self) -> bool:
        return self.has_id or self.has_cards or self.sheet.rules not in _RULES_OF_A_CSV_SHEET

    @property
    def date(self) -> datetime | None:
        """Nobody writes microseconds: a sheet that has them got the time of its upload."""
        started_at = self.sheet.started_at
        is_upload_time = started_at and started_at.microsecond and not self.is_file_dated
        return None if is_upload_time and not self.has_id else started_at

    @property
    def is_over(self) -> bool:
        return self.sheet.ended_early or self.standings.finished

    @property
    def kind(self) -> Match.Kind:
        """Nobody holds the seats of an uploaded table, so only a sheet can go on."""
        all_played = bool(self.cards) and all(cards.dealt for cards in self.cards)
        is_table = self.sheet.kind == "table" and self.is_over and all_played
        return Match.Kind.TABLE if is_table else Match.Kind.SHEET

    @property
    def record(self) -> Record:
        entries = (
            Deal(cards=cards.dealt, moves=cards.moves).played if cards.dealt else line
            for line, cards in zip(self.lines, self.cards, strict=True)
        )
        return replace(self.sheet, entries=tuple(entries))

    def as_json(self) -> JsonObject:
        """`record_as_json(self.record)`, without parsing every move only to write it again."""
        source = record_as_json(self.sheet)
        for index, cards in enumerate(self.cards):
            if cards.dealt:
                *hands, kupon = cards.dealt.splitlines()
                played = {"hands": hands, "kupon": kupon, "moves": cards.moves.splitlines()}
                source["deals"][index] = played | remark_as_json(self.sheet.remarks[index])
        return source


class Twin(NamedTuple):
    """A match in the notebook, and what a file would say of it."""

    match: Match
    copy: Copy


def _origin_of(record: Record) -> str:
    if record.id:
        return _ID + record.id
    day = f"{_DATED}{record.started_at.date()}" if record.started_at else ""
    return _FINGERPRINT + exact_fingerprint(record) + day


def own_origin(match_id: UUID) -> str:
    """The origin of a file that carries this match's own id."""
    return _ID + str(match_id)


def record_id(match_id: UUID, origin: str) -> str:
    """An uploaded match keeps the id that it came with."""
    return origin.removeprefix(_ID) if origin.startswith(_ID) else str(match_id)


def load_copy(match: Match) -> Copy:
    return _copy(match, _deals_of([match])[match.pk])


def load_twins(notebook_id: int | None, match_ids: Sequence[UUID]) -> Iterator[Twin]:
    """In the same order, but for those that have left the notebook or have a nameless seat."""
    held = Match.listed().held_by(notebook_id).prefetch_related("seats")
    for start in range(0, len(match_ids), _MATCHES_AT_ONCE):
        batch = match_ids[start : start + _MATCHES_AT_ONCE]
        matches = held.in_bulk(batch)
        deals = _deals_of(list(matches.values()))
        for match in map(matches.get, batch):
            if match and match.names and all(match.names):
                yield Twin(match, _copy(match, deals[match.pk]))


def _deals_of(matches: Sequence[Match]) -> dict[UUID, list[tuple[Deal, list[int]]]]:
    """With their tricks from the same query, so that no write can come between the two."""
    seats = DealSeat.objects.filter(deal=OuterRef("pk")).values("tricks")
    columns = {f"tricks_{seat}": Subquery(seats.filter(seat=seat)) for seat in SEATS}
    deals = defaultdict(list)
    for deal in Deal.objects.filter(match__in=matches).annotate(**columns):
        counts = (getattr(deal, column) for column in columns)
        deals[deal.match_id].append((deal, [count for count in counts if count is not None]))
    return deals


def _copy(match: Match, deals: list[tuple[Deal, list[int]]]) -> Copy:
    lines, kept = [], []
    for deal, tricks in deals:
        running = not tricks and deal.announcement != Announcement.PAS
        if running and deal.cards:
            break
        lines.append(Line(Announcement(deal.announcement), by_seat(tricks) if tricks else None))
        kept.append(deal)
        if running:
            break
    origin = match.origin or own_origin(match.pk)
    sheet = Record(
        by_seat(match.names),
        match.first_announcer,
        match.rules,
        tuple(lines),
        tuple(deal.remark for deal in kept),
        id=record_id(match.pk, origin),
        started_at=match.started_at,
        kind="table" if match.kind == Match.Kind.TABLE else "sheet",
        ended_early=match.status == Match.Status.ENDED_EARLY,
        taken_back=match.taken_back,
        hinted=match.hinted,
        by_lot=match.by_lot,
        bots=by_seat(seat.bot_level if seat.is_bot else None for seat in match.seats.all()),
    )
    return Copy(sheet, tuple(Cards(deal.cards, deal.moves) for deal in kept), origin)
