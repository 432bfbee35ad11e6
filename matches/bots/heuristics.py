"""Heuristics that all levels share. They also keep a bot from stalling a match."""

from collections.abc import Collection, Iterable
from itertools import takewhile

from matches.rules import Announcement, Bury, Card, Entitlement, SeatView, Standings, Start, Swap
from matches.rules.cards import KUPON_SIZE
from matches.rules.seats import SEATS

MOST_PASSES_RUNNING = 2


def consecutive_passes(standings: Standings) -> int:
    said = (line.announcement for line in reversed(standings.lines))
    return len(list(takewhile(lambda each: each is Announcement.PAS, said)))


def candidate_announcements(standings: Standings) -> tuple[Announcement, ...]:
    """What a bot allows itself to announce."""
    remaining = standings.remaining(standings.announcer)
    if consecutive_passes(standings) < MOST_PASSES_RUNNING:
        return remaining
    return tuple(each for each in remaining if each is not Announcement.PAS)


def candidate_contracts(standings: Standings) -> tuple[Announcement, ...]:
    return tuple(
        each for each in candidate_announcements(standings) if each is not Announcement.PAS
    )


def deals_to_announce(standings: Standings) -> int:
    """How many deals the announcer may still have to announce, this one included."""
    return (standings.rules.most_deals - standings.number) // len(SEATS) + 1


def must_use_every_contract(standings: Standings) -> bool:
    rules = standings.rules
    return not rules.repeat and rules.most_deals == rules.deals_for_all_contracts


def is_misere(view: SeatView) -> bool:
    return view.standings.contract is Announcement.MISERE


def cards_to_bury(view: SeatView) -> int:
    return KUPON_SIZE - len(view.buried)


def step_towards(view: SeatView, discards: Collection[Card]) -> Bury | Swap | Start:
    """The next step to a kupon that holds `discards`. The worst card goes first."""
    worst, best = (max, min) if is_misere(view) else (min, max)
    held = [card for card in discards if card in view.hand]
    if view.standings.rules.is_blind:
        return Bury(worst(held, key=low_first))
    wanted = [card for card in view.kupon if card not in discards]
    if not wanted:
        return Start()
    take = best(wanted, key=lambda card: (card.suit is view.trump, card.rank, card))
    return Swap(take, worst(held, key=low_first))


def net_draws(draws: Iterable[Entitlement], seat: int) -> int:
    """The draws that a seat may make, or below 0, that it owes."""
    return sum(each.cards * ((each.by == seat) - (each.source == seat)) for each in draws)


def low_first(card: Card) -> tuple[int, Card]:
    return card.rank, card
