"""Facts that speak for one announcement, set of discards or draw against another."""

from collections.abc import Iterator

from matches.bots.drawing import within_reach
from matches.bots.heuristics import candidate_contracts, is_misere, low_first, net_draws
from matches.rules import Announcement, Draw, SeatView, Stop, Suit
from matches.rules.cards import ACE, HAND_SIZE, JACK, KING, Cards, of_suit

from .kinds import Contrast, Why

_LOW_RANK = 6
_LONG_SUIT = 5
_MANY_HIGH_CARDS = 4
_FEW_HIGH_CARDS = 2
# For either, when the announcer has seen only the first cards.
_MANY_SO_FAR = 3


def between_announcements(
    view: SeatView, worse: Announcement, better: Announcement
) -> Iterator[Contrast]:
    hand, standings = view.hand, view.standings
    weak, strong = of_suit(hand, worse.trump), of_suit(hand, better.trump)
    if worse.trump and better.trump:
        honours = [sum(card.rank >= JACK for card in cards) for cards in (strong, weak)]
        suits = better.trump, worse.trump
        if len(strong) > len(weak):
            yield Contrast(Why.LONGER_TRUMPS, None, None, *suits, len(strong), len(weak))
        if honours[0] > honours[1]:
            yield Contrast(Why.HIGHER_TRUMPS, None, None, *suits, honours[0], honours[1])
        return

    draws, cancels = net_draws(view.owed, standings.announcer), standings.rules.cancels_draws
    if draws < 0 and cancels(better) and worse.trump:
        yield Contrast(Why.CANCELS_DRAWS_OWED, count=-draws)
    if draws > 0 and cancels(worse) and not cancels(better):
        yield Contrast(Why.FORFEITS_DRAWS, count=draws)
    sees_all = len(hand) == HAND_SIZE
    if len(strong) >= (_LONG_SUIT if sees_all else _MANY_SO_FAR):
        yield Contrast(Why.LONG_SUIT_UNUSED, suit=better.trump, count=len(strong))
    low = sum(card.rank <= _LOW_RANK for card in hand)
    if better is Announcement.MISERE and 2 * low >= len(hand):
        yield Contrast(Why.LOW_CARDS, count=low)
    high = sum(card.rank >= KING for card in hand)
    wants_high = better is Announcement.NO_TRUMP or worse in (Announcement.PAS, Announcement.MISERE)
    is_rich = high >= (_MANY_HIGH_CARDS if sees_all else _MANY_SO_FAR)
    if wants_high and is_rich and better not in (Announcement.MISERE, Announcement.PAS):
        yield Contrast(Why.HIGH_CARDS, count=high)
    if not sees_all:
        return
    if better is Announcement.PAS:
        yield from _against_every_contract(view, worse, high)
        return
    if worse is Announcement.NO_TRUMP:
        for suit in Suit:
            if all(card.rank < KING for card in of_suit(hand, suit)):
                yield Contrast(Why.UNSTOPPED_SUIT, suit=suit)
    if worse.trump and len(weak) < _LONG_SUIT:
        yield Contrast(Why.FEW_TRUMPS, suit=worse.trump, count=len(weak))


def _against_every_contract(view: SeatView, said: Announcement, high: int) -> Iterator[Contrast]:
    suits = [each.trump for each in candidate_contracts(view.standings) if each.trump]
    if suits and (longest := max(len(of_suit(view.hand, suit)) for suit in suits)) < _LONG_SUIT:
        yield Contrast(Why.NO_LONG_SUIT, count=longest)
    if high <= _FEW_HIGH_CARDS and said is not Announcement.MISERE:
        yield Contrast(Why.FEW_HIGH_CARDS, count=high)


def between_discards(view: SeatView, worse: Cards, better: Cards) -> Iterator[Contrast]:
    cards, trump = (*view.hand, *view.kupon), view.trump

    def kept(discards: Cards, suit: Suit | None) -> int:
        return len(of_suit(cards, suit)) - len(of_suit(discards, suit))

    def lengths(why: Why, suit: Suit | None) -> Contrast:
        return Contrast(why, suit=suit, count=kept(better, suit), other_count=kept(worse, suit))

    lost = max(set(worse) - set(better), key=low_first)
    if is_misere(view):
        if (danger := max(set(better) - set(worse), key=low_first)).rank > lost.rank:
            yield Contrast(Why.KEEPS_DANGER, danger)
        return
    if kept(better, trump) > kept(worse, trump):
        yield lengths(Why.MORE_TRUMPS, trump)
    if sum(card >= lost for card in of_suit(cards, lost.suit)) == ACE - lost.rank + 1:
        yield Contrast(Why.BURIES_TOP_CARD, lost, suit=lost.suit)
    side_suits = sorted((suit for suit in Suit if suit is not trump), key=lambda s: kept(better, s))
    shortened = [suit for suit in side_suits if kept(better, suit) < kept(worse, suit)]
    if kept(better, trump) and shortened:
        if not kept(better, shortened[0]):
            yield Contrast(Why.EMPTIES_SUIT, suit=shortened[0])
        if kept(better, shortened[0]) <= 2:
            yield lengths(Why.SHORTER_SUIT, shortened[0])
    if kept(better, side_suits[-1]) > max(kept(worse, side_suits[-1]), 3):
        yield lengths(Why.LONGER_SUIT, side_suits[-1])


def between_draws(view: SeatView, worse: Draw | Stop, better: Draw | Stop) -> Iterator[Contrast]:
    if isinstance(better, Stop):
        if not view.standings.contract and candidate_contracts(view.standings) == (
            Announcement.MISERE,
        ):
            yield Contrast(Why.DRAW_BEFORE_MISERE)
        return
    held, prizes = of_suit(view.hand, better.suit), within_reach(view, better)
    if not prizes:
        return
    if isinstance(worse, Stop):
        yield Contrast(Why.DRAW_UNUSED, held[0], prizes[0])
        return
    others, lesser = of_suit(view.hand, worse.suit), within_reach(view, worse)
    if not lesser:
        yield Contrast(Why.NOTHING_TO_DRAW, others[0])
    elif prizes[0].rank > lesser[0].rank:
        yield Contrast(Why.HIGHER_PRIZE, prizes[0], lesser[0])
    if held[0].rank < others[0].rank and others[0].rank > _LOW_RANK:
        yield Contrast(Why.CHEAPER_DRAW, held[0], others[0])
    if len(held) > len(others):
        suits = better.suit, worse.suit
        yield Contrast(Why.DRAW_IN_LONG_SUIT, None, None, *suits, len(held), len(others))
