"""A learner: grabs tricks with big cards, and does not count what has gone."""

from random import Random

from matches.rules import Announce, Announcement, Card, Draw, Move, Phase, Play, SeatView
from matches.rules.cards import ACE, KUPON_SIZE, of_suit

from .manners import low_first, open_announcements, swap_towards
from .memory import winners

_FORGETS_TO_RUFF = 0.25


def choose(view: SeatView, rng: Random) -> Move:
    match view.phase:
        case Phase.ANNOUNCE:
            return Announce(_longest_suit(view))
        case Phase.KUPON:
            cards = sorted(
                (*view.hand, *view.kupon), key=lambda c: (c.suit is view.trump, low_first(c))
            )
            return swap_towards(view, cards[:KUPON_SIZE])
        case Phase.DRAW:
            draws = [move for move in view.legal_moves if isinstance(move, Draw)]
            return rng.choice(draws)
    return Play(_follow(view, rng) if view.trick.cards else _lead(view, rng))


def _longest_suit(view: SeatView) -> Announcement:
    def appeal(announcement: Announcement) -> float:
        if announcement.trump:
            return len(of_suit(view.hand, announcement.trump))
        return 3.5 if announcement is Announcement.NO_TRUMP else 3.25

    return max(open_announcements(view.standings), key=appeal)


def _lead(view: SeatView, rng: Random) -> Card:
    if aces := [card for card in view.hand if card.rank == ACE]:
        return rng.choice(aces)
    suit = of_suit(view.hand, rng.choice(view.hand).suit)
    return rng.choice((suit[0], suit[-1]))


def _follow(view: SeatView, rng: Random) -> Card:
    lowest = min(view.playable, key=lambda card: (card.suit is view.trump, low_first(card)))
    winning = winners(view)
    if not winning:
        return lowest
    if winning[0].suit is not view.trick.cards[0].suit:
        return lowest if rng.random() < _FORGETS_TO_RUFF else winning[0]
    is_last = len(view.trick.cards) == 2
    return winning[0] if is_last else winning[-1]
