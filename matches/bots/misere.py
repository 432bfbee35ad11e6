"""The club player's rules of thumb for misère: duck high, lead low, and shed what is in danger."""

from bisect import bisect

from matches.rules import Card, MustBeat, SeatView, Suit
from matches.rules.cards import RANKS, Cards, of_suit

from .danger import chance_to_hold, danger
from .heuristics import cards_to_bury
from .memory import Memory, winners

# In tricks. The expert's rollouts go by the same numbers.
SHORT_SUIT = 0.1  # for playing a singleton, and less for a longer suit: a void lets it shed
SHEDS_HIGH = 0.01  # for each unseen card below the one that is shed
HOPELESS = 0.7  # a card that is this likely to keep the trick might as well be the highest

_MIDDLE_RANK = 8
_TRICKS_PER_RANK = 0.1


def tricks_saved(hand: Cards) -> float:
    """How many tricks fewer than an average hand these cards should take in misère."""
    return _TRICKS_PER_RANK * sum(_MIDDLE_RANK - card.rank for card in hand)


def discards(view: SeatView) -> Cards:
    """The cards still to bury: from the top of the suits, wherever that takes most danger away."""
    cards, count = sorted((*view.hand, *view.kupon)), cards_to_bury(view)
    best: dict[int, tuple[float, Cards]] = {0: (0, ())}
    for suit in Suit:
        held = of_suit(cards, suit)
        gone = [card.rank for card in of_suit(view.buried, suit)]
        places = [
            card.rank - RANKS[0] - index - sum(rank < card.rank for rank in gone)
            for index, card in enumerate(held)
        ]
        unseen = len(RANKS) - len(held) - len(gone)
        ways = [
            (danger(places[:kept], unseen) - SHORT_SUIT / (kept + 1), held[kept:])
            for kept in range(max(0, len(held) - count), len(held) + 1)
        ]
        joined = [(a + b, some + more) for a, some in best.values() for b, more in ways]
        best = {len(way[1]): way for way in sorted(joined, reverse=True) if len(way[1]) <= count}
    return best[count][1]


def card(memory: Memory) -> Card:
    view = memory.view
    suits = [cards for suit in Suit if (cards := of_suit(view.playable, suit))]
    if not view.trick.cards:
        lead = min(suits, key=lambda cards: _holds(memory, cards[0]) - SHORT_SUIT / len(cards))
        return _low_unless_hopeless(memory, lead)
    if suits[0][0].suit is not view.trick.cards[0].suit:
        return max(suits, key=lambda cards: _relief(memory, cards))[-1]
    winning = winners(view)
    ducking = [each for each in view.playable if each not in winning]
    return ducking[-1] if ducking else _low_unless_hopeless(memory, winning)


def _low_unless_hopeless(memory: Memory, cards: Cards) -> Card:
    return cards[0] if _holds(memory, cards[0]) < HOPELESS else cards[-1]


def _holds(memory: Memory, card: Card) -> float:
    out = memory.still_to_come(card.suit)
    below = bisect(out, card)
    followers = sum(not memory.lacks(seat, card.suit) for seat in memory.still_to_play)
    must_beat = memory.view.standings.rules.must_beat is MustBeat.ALWAYS
    return chance_to_hold(below, len(out) - below, followers, must_beat)


def _relief(memory: Memory, cards: Cards) -> float:
    """The gain from shedding the highest of these cards: their danger, card for card."""
    out = memory.out(cards[0].suit)
    places = [bisect(out, each) for each in cards]
    return danger(places, len(out)) / len(cards) + SHEDS_HIGH * places[-1]
