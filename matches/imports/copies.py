"""A match on its way between the database and a file."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple, Self
from uuid import UUID

from django.db.models import F, OuterRef, Subquery

from matches.core.storage.deals import NO_CARDS, Cards
from matches.models import Deal, DealRuling, DealSeat, Match
from matches.records import Record, exact_fingerprint, record_as_json
from matches.records.extras import parse_extras, parse_remark, remark_as_json
from matches.records.fields import JsonObject, parse_line
from matches.records.rulings import parse_rulings
from matches.rules import Announcement, HouseRules, Line, Passes, Standings
from matches.rules.rulings import Ruling
from matches.rules.seats import SEATS, by_seat

# `Match.origin` holds the id from the file, or else a fingerprint of what the file said,
# followed by the file's date if it gave one.
_ID, _FINGERPRINT, _DATED = "id:", "sum:", "@"
_MATCHES_AT_ONCE = 50
_RULING_FIELDS = ("foul", "by", "drawer", "moved_0", "moved_1", "moved_2")
_RULES_OF_A_CSV_SHEET = (HouseRules(), HouseRules(passes=Passes.UNLIMITED))


@dataclass(frozen=True)
class MatchCopy:
    """A valid match that can be compared and stored without replaying a card.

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

    def pack(self) -> bytes:
        """The form in which an `ImportItem` stores it."""
        parts = (record_as_json(self.sheet), self.cards, self.origin, self.cut_short)
        return zlib.compress(json.dumps(parts).encode(), level=1)

    @classmethod
    def unpack(cls, content: bytes | memoryview) -> Self:
        """It was valid when it was packed, so no deal is checked again."""
        source, cards, origin, cut_short = json.loads(zlib.decompress(content))
        lines = tuple(map(parse_line, source["deals"]))
        # A remark may refer to the moves, which are packed apart from their entry.
        entries = (
            entry | {"moves": moves.splitlines()}
            for entry, (_dealt, moves) in zip(source["deals"], cards, strict=True)
        )
        sheet = Record(
            by_seat(source["players"]),
            source["first_announcer"],
            HouseRules.parse(source["rules"]),
            lines,
            tuple(map(parse_remark, entries)),
            rulings=tuple(map(parse_rulings, source["deals"], lines)),
            **parse_extras(source),
        )
        cards = tuple(Cards(dealt, moves) if dealt else NO_CARDS for dealt, moves in cards)
        return cls(sheet, cards, origin, cut_short)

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
        """When it was played, if known. Microseconds show the upload time of an undated sheet."""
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


class StoredCopy(NamedTuple):
    """A match in the notebook, and what a file would say of it."""

    match: Match
    copy: MatchCopy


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


def oldest_first(notebook_id: int | None) -> list[UUID]:
    """The ids of the notebook's matches."""
    matches = Match.listed().held_by(notebook_id).order_by("started_at", "pk")
    return list(matches.values_list("pk", flat=True))


def load_copy(match: Match) -> MatchCopy:
    return _copy(match, _deals_of([match])[match.pk])


def load_copies(notebook_id: int | None, match_ids: Sequence[UUID]) -> Iterator[StoredCopy]:
    """Yields them in order. Skips any that the notebook lacks, or that has a nameless seat."""
    held = Match.listed().held_by(notebook_id).prefetch_related("seats")
    for start in range(0, len(match_ids), _MATCHES_AT_ONCE):
        batch = match_ids[start : start + _MATCHES_AT_ONCE]
        matches = held.in_bulk(batch)
        deals = _deals_of(list(matches.values()))
        for match in map(matches.get, batch):
            if match and match.names and all(match.names):
                yield StoredCopy(match, _copy(match, deals[match.pk]))


class _LoadedDeal(NamedTuple):
    deal: Deal
    tricks: list[int]
    rulings: list[Ruling]


def _deals_of(matches: Sequence[Match]) -> dict[UUID, list[_LoadedDeal]]:
    """Each match's deals, in one query so that no write comes between."""
    seats = DealSeat.objects.filter(deal=OuterRef("pk")).values("tricks")
    columns = {f"tricks_{seat}": Subquery(seats.filter(seat=seat)) for seat in SEATS}
    joined = {f"ruling_{name}": F(f"ruling_rows__{name}") for name in _RULING_FIELDS}
    rows = Deal.objects.filter(match__in=matches).annotate(**columns, **joined)
    deals: defaultdict[UUID, list[_LoadedDeal]] = defaultdict(list)
    # The join repeats a deal for each of its rulings.
    for deal in rows.order_by("position", "ruling_rows__position"):
        loaded = deals[deal.match_id]
        if not loaded or loaded[-1].deal != deal:
            counts = (getattr(deal, column) for column in columns)
            loaded.append(_LoadedDeal(deal, [count for count in counts if count is not None], []))
        values = {name: getattr(deal, f"ruling_{name}") for name in _RULING_FIELDS}
        if values["foul"]:
            loaded[-1].rulings.append(DealRuling(**values).ruling)
    return deals


def _copy(match: Match, deals: list[_LoadedDeal]) -> MatchCopy:
    lines, kept = [], []
    for deal, tricks, _rulings in deals:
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
        rulings=tuple(tuple(each.rulings) for each in deals),
        id=record_id(match.pk, origin),
        started_at=match.started_at,
        kind="table" if match.kind == Match.Kind.TABLE else "sheet",
        ended_early=match.status == Match.Status.ENDED_EARLY,
        taken_back=match.taken_back,
        hinted=match.hinted,
        by_lot=match.by_lot,
        bots=by_seat(seat.bot_level if seat.is_bot else None for seat in match.seats.all()),
    )
    return MatchCopy(sheet, tuple(Cards(deal.cards, deal.moves) for deal in kept), origin)


class MatchSummary(NamedTuple):
    """What a preview shows of a match."""

    totals_by_name: list[tuple[str, int]]
    deals_played: int
    started_at: datetime | None
    rules: HouseRules

    @classmethod
    def of_copy(cls, copy: MatchCopy) -> Self:
        totals = list(zip(copy.sheet.players, copy.standings.totals, strict=True))
        return cls(totals, copy.standings.deals_played, copy.sheet.started_at, copy.sheet.rules)

    @classmethod
    def of_match(cls, match: Match) -> Self:
        totals = [(seat.name, seat.total) for seat in match.seats.all()]
        return cls(totals, match.deals_played, match.started_at, match.rules)

    @classmethod
    def from_json(cls, source: dict[str, Any]) -> Self:
        started_at = source["started_at"] and datetime.fromisoformat(source["started_at"])
        # A preview may have been made by a version that kept no rules here.
        rules = HouseRules.parse(source.get("rules", {}))
        return cls(source["totals_by_name"], source["deals_played"], started_at, rules)

    def as_json(self) -> dict[str, Any]:
        started_at = self.started_at and self.started_at.isoformat()
        return self._asdict() | {"started_at": started_at, "rules": self.rules.as_dict()}
