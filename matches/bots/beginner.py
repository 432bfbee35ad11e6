"""A learner: grabs tricks with big cards, and does not count what has gone."""

from random import Random

from matches.rules import Announce, Announcement, Card, Draw, Move, Phase, Play, SeatView
from matches.rules.cards import ACE, HAND_SIZE, Cards, of_suit

from .heuristics import candidate_announcements, cards_to_bury, is_misere, low_first, step_towards
from .memory import winners

_FORGETS_TO_RUFF = 0.25
_LOW_RANK = 5


def choose(view: SeatView, rng: Random) -> Move:
    match view.phase:
        case Phase.ANNOUNCE:
            return Announce(_longest_suit(view))
        case Phase.KUPON:
            return step_towards(view, _discards(view))
        case Phase.DRAW:
            draws = [move for move in view.legal_moves if isinstance(move, Draw)]
            return rng.choice(draws)
    if is_misere(view):
        return Play(_stay_low(view))
    return Play(_follow(view, rng) if view.trick.cards else _lead(view, rng))


def _longest_suit(view: SeatView) -> Announcement:
    def appeal(announcement: Announcement) -> float:
        if announcement.trump:
            return len(of_suit(view.hand, announcement.trump))
        if announcement is Announcement.MISERE:
            return 0.75 * sum(card.rank <= _LOW_RANK for card in view.hand)
        return (3.5 if announcement is Announcement.NO_TRUMP else 3.25) * len(view.hand) / HAND_SIZE

    return max(candidate_announcements(view.standings), key=appeal)


def _discards(view: SeatView) -> Cards:
    cards = sorted(
        (*view.hand, *view.kupon),
        key=lambda card: (card.suit is view.trump, low_first(card)),
        reverse=is_misere(view),
    )
    return tuple(cards[: cards_to_bury(view)])


def _stay_low(view: SeatView) -> Card:
    """Its lowest card, even where a higher one would duck; its highest when it cannot follow."""
    is_void = view.trick.cards and not of_suit(view.hand, view.trick.cards[0].suit)
    return (max if is_void else min)(view.playable, key=low_first)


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
