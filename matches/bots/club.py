"""A club player: counts cards, remembers voids, and goes by rules of thumb."""

from itertools import combinations_with_replacement

from matches.rules import (
    Announce,
    Announcement,
    Card,
    Draw,
    Move,
    Phase,
    Play,
    SeatView,
    Stop,
    Suit,
)
from matches.rules.cards import ACE, HAND_SIZE, RANKS, Cards, of_suit

from . import misere
from .manners import (
    cards_to_bury,
    is_misere,
    low_first,
    must_use_every_contract,
    net_draws,
    open_announcements,
    open_contracts,
    step_towards,
)
from .memory import Memory, winners

_HONOUR_TRICKS = (1.0, 0.75, 0.45, 0.2)  # ace, king, queen, jack, with enough cards to guard them
_RUFFS = (1.0, 0.6, 0.25)  # by the length of a side suit
_TRICKS_PER_DRAW = 0.6
_POOR_HAND = 5.0
_PERFECT_MISERE = 8.2  # what a misère without a trick is worth, as `count_tricks` counts
_FEW_OUT = 3


def choose(view: SeatView) -> Move:
    match view.phase:
        case Phase.ANNOUNCE:
            return Announce(_announce(view))
        case Phase.KUPON:
            return step_towards(view, misere.discards(view) if is_misere(view) else _discards(view))
        case Phase.DRAW:
            return _draw(view, view.trump) if view.standings.contract else _draw_early(view)
    memory = Memory(view)
    if is_misere(view):
        return Play(misere.card(memory))
    return Play(_follow(memory) if view.trick.cards else _lead(memory))


def count_tricks(hand: Cards, trump: Suit | None) -> float:
    """Guarded honours, long cards and ruffs."""
    trumps = len(of_suit(hand, trump))
    tricks = 0.0
    for suit in Suit:
        cards = of_suit(hand, suit)
        for card in cards:
            if (above := ACE - card.rank) < len(_HONOUR_TRICKS):
                tricks += _HONOUR_TRICKS[above] * (1 if len(cards) > above else 0.4)
        if suit is trump:
            tricks += 0.3 * len(cards) + 0.7 * max(0, len(cards) - 4)
        else:
            tricks += (0.4 if trump else 0.7) * max(0, len(cards) - 4)
            if len(cards) < len(_RUFFS):
                tricks += _RUFFS[len(cards)] * min(trumps, 5) / 5
    return tricks


def _count_first_cards(seen: Cards, trump: Suit | None) -> float:
    """As `count_tricks` would count the whole hand. A short suit means nothing yet."""
    honours = sum(_HONOUR_TRICKS[ACE - c.rank] for c in seen if ACE - c.rank < len(_HONOUR_TRICKS))
    return 2.9 + honours + 0.65 * len(of_suit(seen, trump)) if trump else 2.1 + 1.2 * honours


def _worth(view: SeatView, contract: Announcement) -> float:
    count = count_tricks if len(view.hand) == HAND_SIZE else _count_first_cards
    if contract.trump:
        draws = net_draws(view.owed, view.standings.announcer)
        return count(view.hand, contract.trump) + _TRICKS_PER_DRAW * draws
    # Without trumps it counts too few tricks. A contract that has to be played some time needs
    # a further head start, or it would always be left to the last hand.
    head_start = 2.0 if must_use_every_contract(view.standings) else 1.0
    if contract is Announcement.MISERE:
        return _PERFECT_MISERE - misere.expected_tricks(view.hand) + head_start
    return count(view.hand, None) + head_start


def _best_contract(view: SeatView) -> Announcement:
    return max(open_contracts(view.standings), key=lambda contract: _worth(view, contract))


def _announce(view: SeatView) -> Announcement:
    best, draws = _best_contract(view), net_draws(view.owed, view.standings.announcer)
    is_poor = _worth(view, best) - _TRICKS_PER_DRAW * draws < _POOR_HAND
    may_pass = Announcement.PAS in open_announcements(view.standings)
    return Announcement.PAS if is_poor and may_pass else best


def ways_to_bury(cards: Cards, count: int, *, from_top: bool = False) -> list[Cards]:
    """Every way to bury `count` of the cards that takes each suit from the bottom, or the top."""
    suits = {suit: of_suit(sorted(cards, reverse=from_top), suit) for suit in Suit}
    ways = (
        tuple(card for suit in Suit for card in suits[suit][: chosen.count(suit)])
        for chosen in combinations_with_replacement(Suit, count)
    )
    return [way for way in ways if len(way) == count]


def _discards(view: SeatView) -> Cards:
    cards, trump = (*view.hand, *view.kupon), view.trump

    def worth(discards: Cards) -> float:
        kept = tuple(card for card in cards if card not in discards)
        return round(count_tricks(kept, trump) - sum(c.rank for c in discards) / 100, 6)

    return max(ways_to_bury(cards, cards_to_bury(view)), key=worth)


def _draw_early(view: SeatView) -> Move:
    """An announcer draws for the contract that it has in mind. High cards are no use in misère."""
    contracts = open_contracts(view.standings)
    if view.seat == view.standings.announcer:
        contracts = (_best_contract(view),)
    if contracts == (Announcement.MISERE,):
        return Stop()
    return _draw(view, contracts[0].trump if len(contracts) == 1 else None)


def _draw(view: SeatView, trump: Suit | None) -> Move:
    """Draw where the likely card adds most, and not where the last one came back."""
    ceilings = {
        (drew.source, drew.exchange.given.suit): drew.exchange.received.rank
        for drew in view.draws
        if drew.seat == view.seat and drew.exchange
    }

    def gain(draw: Draw) -> float:
        given = of_suit(view.hand, draw.suit)[0]
        ceiling = ceilings.get((draw.source, draw.suit), ACE + 1)
        higher = (Card(draw.suit, rank) for rank in reversed(RANKS) if given.rank < rank < ceiling)
        missing = [card for card in higher if card not in view.hand + view.kupon]
        kept = tuple(card for card in view.hand if card != given)
        now = count_tricks(view.hand, trump) + given.rank / 100
        return sum(
            (count_tricks((*kept, card), trump) + card.rank / 100 - now) / 2**place
            for place, card in enumerate(missing, 1)
        )

    draws = [move for move in view.legal_moves if isinstance(move, Draw)]
    return max(draws, key=gain)


def _lead(memory: Memory) -> Card:
    trump = memory.view.trump
    trumps, missing = memory.held(trump), len(memory.out(trump))
    trumps_out = any(not memory.lacks(seat, trump) for seat in memory.still_to_play)
    if trumps_out and 2 * len(trumps) > missing and memory.is_master(trumps[-1]):
        return trumps[-1]
    sides = [cards for suit in Suit if suit is not trump and (cards := memory.held(suit))]
    if not sides or (trumps_out and len(trumps) >= max(3, missing - 2)):
        return _top_or_low(memory, trumps)

    safe = [cards for cards in sides if not memory.may_be_ruffed(cards[0].suit)]
    masters = [cards for cards in safe if memory.is_master(cards[-1])]
    # A master with no other behind it waits to catch an honour, unless it may soon be ruffed.
    ready = [cards for cards in masters if len(cards) == 1 or memory.is_master(cards[-2])] or [
        cards for cards in masters if trumps_out and len(memory.out(cards[0].suit)) <= _FEW_OUT
    ]
    if ready:
        return max(ready, key=lambda cards: len(memory.out(cards[0].suit)))[-1]
    # A low card that an opponent ruffs costs them a trump, and was a loser anyway.
    forcing = [cards for cards in sides if cards not in safe]
    suits = forcing or [cards for cards in safe if cards not in masters] or safe
    # With trumps to spare, work towards a ruff; without, set up the long suit.
    cards = min(suits, key=len) if trumps and trumps_out else max(suits, key=len)
    return cards[0] if forcing else _top_or_low(memory, cards)


def _top_or_low(memory: Memory, cards: Cards) -> Card:
    """A master or the top of a sequence; failing those, the lowest."""
    in_sequence = any(cards[-1] in run and len(run) > 1 for run in memory.runs())
    return cards[-1] if in_sequence or memory.is_master(cards[-1]) else cards[0]


def _follow(memory: Memory) -> Card:
    view = memory.view
    led, winning = view.trick.cards[0].suit, winners(view)
    cheapest = min(view.playable, key=lambda card: _worth_keeping(memory, card))
    if not winning or memory.may_be_ruffed(led):
        return cheapest
    if winning[0].suit is not led or all(memory.lacks(seat, led) for seat in memory.still_to_play):
        return winning[0]
    if masters := [card for card in winning if memory.is_master(card)]:
        return masters[0]
    # Second hand splits two second-best cards, and tries one that is about to fall.
    seconds = [card for card in winning if sum(other > card for other in memory.out(led)) == 1]
    if len(seconds) > 1 or (seconds and len(view.playable) == 2):
        return seconds[0]
    # Otherwise it keeps its best card, and makes the last player pay with the next one.
    return winning[-2] if len(winning) > 1 else cheapest


def _worth_keeping(memory: Memory, card: Card) -> tuple[bool, bool, bool, tuple[int, Card]]:
    held = memory.held(card.suit)
    above_best = sum(other > held[-1] for other in memory.out(card.suit))
    is_last_guard = 0 < above_best == len(held) - 1 <= 2
    return card.suit is memory.view.trump, memory.is_master(card), is_last_guard, low_first(card)
