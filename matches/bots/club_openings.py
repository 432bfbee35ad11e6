"""What a club player announces, buries and draws."""

from matches.rules import (
    Announcement,
    Draw,
    Move,
    MustBeat,
    SeatView,
    Stop,
    Suit,
)
from matches.rules.cards import Cards, of_suit

from . import misere
from .counting import count_tricks, shape_of, tricks_to_expect
from .drawing import useful_draws, within_reach
from .heuristics import (
    candidate_announcements,
    candidate_contracts,
    cards_to_bury,
    must_use_every_contract,
    net_draws,
)

_TRICKS_PER_DRAW = 0.5
# Below this it passes. With contracts to spare, a new hand promises more.
_POOR_HAND, _POOR_HAND_WITH_SPARES = 7.2, 7.6
# An average hand in misère, as the tricks that would score the same in another contract. It is
# worth less where one must beat, and where it is due anyway and can wait for a hand of low cards.
_MISERE, _HARD_MISERE, _DUE_MISERE = 8.2, 6.6, 6.6


def _worth(view: SeatView, contract: Announcement) -> float:
    standings = view.standings
    if contract is Announcement.MISERE:
        is_due = must_use_every_contract(standings)
        is_hard = standings.rules.must_beat is MustBeat.ALWAYS
        average = _DUE_MISERE if is_due else _HARD_MISERE if is_hard else _MISERE
        return average + misere.tricks_saved(view.hand)
    draws = net_draws(view.owed, standings.announcer) if contract.trump else 0
    return tricks_to_expect(view.hand, contract.trump) + _TRICKS_PER_DRAW * draws


def _best_contract(view: SeatView) -> Announcement:
    return max(candidate_contracts(view.standings), key=lambda contract: _worth(view, contract))


def announce(view: SeatView) -> Announcement:
    best, draws = _best_contract(view), net_draws(view.owed, view.standings.announcer)
    enough = _POOR_HAND if must_use_every_contract(view.standings) else _POOR_HAND_WITH_SPARES
    is_poor = _worth(view, best) - _TRICKS_PER_DRAW * draws < enough
    may_pass = Announcement.PAS in candidate_announcements(view.standings)
    return Announcement.PAS if is_poor and may_pass else best


def ways_to_bury(cards: Cards, count: int, *, from_top: bool = False) -> list[Cards]:
    """Every way to bury `count` of the cards that takes each suit from the bottom, or the top."""
    in_order = sorted(cards, reverse=from_top)
    ways: list[Cards] = [()]
    for suit in Suit:
        held = of_suit(in_order, suit)
        ways = [
            way + held[:more]
            for way in ways
            for more in range(min(len(held), count - len(way)), -1, -1)
        ]
    return [way for way in ways if len(way) == count]


def discards(view: SeatView) -> Cards:
    cards, trump = tuple(sorted((*view.hand, *view.kupon))), view.trump
    shape = shape_of(cards)

    def worth(way: Cards) -> float:
        kept, ranks = shape.copy(), 0
        for card in way:
            kept[card.suit] = kept[card.suit][1:]
            ranks += card.rank
        return round(count_tricks(kept, trump) - ranks / 100, 6)

    return max(ways_to_bury(cards, cards_to_bury(view)), key=worth)


def draw_early(view: SeatView) -> Move:
    """An announcer draws for the contract that it has in mind. High cards are no use in misère."""
    contracts = candidate_contracts(view.standings)
    if view.seat == view.standings.announcer:
        contracts = (_best_contract(view),)
    if contracts == (Announcement.MISERE,):
        return Stop()
    return draw(view, contracts[0].trump if len(contracts) == 1 else None)


def draw(view: SeatView, trump: Suit | None) -> Move:
    """Draw where the likely card adds most."""
    draws = useful_draws(view)
    return max(draws, key=lambda each: draw_gain(view, each, trump)) if draws else Stop()


def draw_gain(view: SeatView, move: Draw, trump: Suit | None) -> float:
    """In tricks, if each higher card lies with the opponent at even odds."""
    shape = shape_of(view.hand)
    given, *kept = shape[move.suit]
    now = count_tricks(shape, trump) + given / 100
    return sum(
        (count_tricks(shape | {move.suit: (*kept, rank)}, trump) + rank / 100 - now) / 2**place
        for place, (_, rank) in enumerate(within_reach(view, move), 1)
    )
