"""A match on its way between the database and a file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self
from uuid import UUID

from matches.models import Deal, DealSeat, Match, Notebook
from matches.records import Record, exact_fingerprint
from matches.rules import Announcement, Line, Standings
from matches.rules.replay import Entry, Played
from matches.rules.seats import by_seat

# `Match.origin` holds the id from the file, or else a fingerprint of what the file said.
_ID, _FINGERPRINT = "id:", "sum:"
_MATCHES_AT_ONCE = 200


class Cards(NamedTuple):
    """A deal's cards and moves as the database keeps them; blank for real cards."""

    dealt: str = ""
    moves: str = ""

    @classmethod
    def of(cls, entry: Entry) -> Self:
        deal = Deal()
        if isinstance(entry, Played):
            deal.played = entry
        return cls(deal.cards, deal.moves)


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
            cards[-1] = Cards()
        return cls(
            replace(record, entries=standings.lines),
            tuple(cards[: len(standings.lines)]),
            _ID + record.id if record.id else _FINGERPRINT + exact_fingerprint(record),
            cut_short=running is not None,
        )

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        return tuple(entry for entry in self.sheet.entries if isinstance(entry, Line))

    @cached_property
    def standings(self) -> Standings:
        return Standings(self.sheet.rules, self.sheet.first_announcer, self.lines)

    @property
    def totals_by_name(self) -> list[tuple[str, int]]:
        return list(zip(self.sheet.players, self.standings.totals, strict=True))

    @property
    def has_id(self) -> bool:
        return is_id(self.origin)

    @property
    def has_cards(self) -> bool:
        return any(cards.dealt for cards in self.cards)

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


def is_id(origin: str) -> bool:
    return origin.startswith(_ID)


def own_origin(match_id: UUID) -> str:
    """The origin of a file that carries this match's own id."""
    return _ID + str(match_id)


def started_matches(notebook: Notebook) -> list[Match]:
    """Oldest first. A table that still has a nameless seat has nothing to put in a file."""
    matches = Match.objects.filter(accesses__notebook=notebook).order_by("started_at", "pk")
    return [match for match in matches.prefetch_related("seats") if all(match.names)]


def load_copy(match: Match) -> Copy:
    return next(load_copies([match]))


def load_copies(matches: Sequence[Match]) -> Iterator[Copy]:
    """In the same order. Prefetch the seats."""
    for start in range(0, len(matches), _MATCHES_AT_ONCE):
        batch = matches[start : start + _MATCHES_AT_ONCE]
        # Tricks first: a deal that ends between the two queries then counts as running.
        tricks, deals = defaultdict(list), defaultdict(list)
        seats = DealSeat.objects.filter(deal__match__in=batch)
        for deal_id, count in seats.values_list("deal_id", "tricks"):
            if count is not None:
                tricks[deal_id].append(count)
        for deal in Deal.objects.filter(match__in=batch):
            deals[deal.match_id].append((deal, tricks[deal.pk]))
        yield from (_copy(match, deals[match.pk]) for match in batch)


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
        id=origin.removeprefix(_ID) if is_id(origin) else str(match.pk),
        started_at=match.started_at,
        kind="table" if match.kind == Match.Kind.TABLE else "sheet",
        ended_early=match.status == Match.Status.ENDED_EARLY,
        taken_back=match.taken_back,
        by_lot=match.by_lot,
        bots=by_seat(seat.bot_level if seat.is_bot else None for seat in match.seats.all()),
    )
    return Copy(sheet, tuple(Cards(deal.cards, deal.moves) for deal in kept), origin)
