"""Habits that the levels share. They keep a bot from stalling a match."""

from collections.abc import Collection, Iterable
from itertools import takewhile

from matches.rules import Announcement, Card, Entitlement, SeatView, Standings, Start, Swap

MOST_PASSES_RUNNING = 2


def passes_running(standings: Standings) -> int:
    said = (line.announcement for line in reversed(standings.lines))
    return len(list(takewhile(lambda each: each is Announcement.PAS, said)))


def open_announcements(standings: Standings) -> tuple[Announcement, ...]:
    """What a bot allows itself to announce."""
    remaining = standings.remaining(standings.announcer)
    if passes_running(standings) < MOST_PASSES_RUNNING:
        return remaining
    return tuple(each for each in remaining if each is not Announcement.PAS)


def swap_towards(view: SeatView, discards: Collection[Card]) -> Swap | Start:
    """The next step to a kupon that holds exactly `discards`."""
    wanted = [card for card in view.kupon if card not in discards]
    if not wanted:
        return Start()
    take = max(wanted, key=lambda card: (card.suit is view.trump, card.rank, card))
    return Swap(take, min((card for card in discards if card in view.hand), key=low_first))


def net_draws(draws: Iterable[Entitlement], seat: int) -> int:
    """The draws that a seat may make, or below 0, that it owes."""
    return sum(each.cards * ((each.by == seat) - (each.source == seat)) for each in draws)


def low_first(card: Card) -> tuple[int, Card]:
    return card.rank, card
