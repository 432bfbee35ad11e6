"""In the last tricks, never a card that another is sure to match and may beat.

A card's *range* in a layout is its result if the opponents do their worst for the seat, and if they
do their best. Another card dominates it if neither end is lower in any layout, and one is higher.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from matches.rules import Card, MustBeat, SeatView
from matches.rules.cards import of_suit
from matches.rules.seats import SEATS, BySeat, seat_after

from .finish import share_of_win
from .layouts import Layout, layouts, suit_order
from .memory import Memory

LAST_TRICKS = 3

_STILL_OPEN = 0.3  # a match that goes on: better than a loss, and worse than any first place

Place = tuple[int, int]  # of a card in a layout: its suit, and its index there
# For each winner of the next trick a `Payoffs`, and after the last trick a number.
Payoffs = Any


class PlayRules(NamedTuple):
    """The rules of play. `must_beat` counts the suits that it binds, from the first."""

    has_trumps: bool
    must_trump: bool
    must_beat: int


def undominated(memory: Memory, card: Card, *, for_match: bool = True) -> Card:
    """`card`, or one that dominates it: first for winning the match, then for the score."""
    view = memory.view
    if len(view.hand) > LAST_TRICKS or len(runs := memory.runs()) == 1:
        return card
    standings, seat, contract = view.standings, view.trick.turn, view.standings.contract
    assert contract

    def share(tricks: BySeat[int]) -> float:
        won = share_of_win(standings, contract, tricks, seat) if for_match else None
        return _STILL_OPEN if won is None else won

    results = _results(view)
    shares = {tricks: share(tricks) for tricks in set(results)}
    aims: list[Callable[[BySeat[int]], Any]] = [lambda t: (shares[t], contract.sign * t[seat])]
    if len(set(shares.values())) > 1:
        aims.insert(0, shares.get)
    for aim in aims:
        payoffs = _payoffs([*map(aim, results)])
        while better := _dominator(memory, card, [r[0] for r in runs if card not in r], payoffs):
            card = better
    return card


def _results(view: SeatView) -> list[BySeat[int]]:
    """The deal's tricks by seat, for each sequence of winners."""
    results = [view.won]
    winners = [seat_after(view.trick.turn, step) for step in SEATS]
    for _ in view.hand:
        results = [
            (a + (winner == 0), b + (winner == 1), c + (winner == 2))
            for (a, b, c), winner in product(results, winners)
        ]
    return results


def _payoffs(values: Sequence[Any]) -> Payoffs:
    """Only their order matters, and ranks let positions of different deals share the cache."""
    order = sorted(set(values))
    nested: list[Payoffs] = [*map(order.index, values)]
    while len(nested) > 1:
        nested = [tuple(nested[at : at + len(SEATS)]) for at in range(0, len(nested), len(SEATS))]
    return nested[0]


def _dominator(memory: Memory, card: Card, rivals: list[Card], payoffs: Payoffs) -> Card | None:
    view, rules = memory.view, memory.view.standings.rules
    suits, has_trumps = suit_order(view.trump), bool(view.trump)
    binds = {MustBeat.NEVER: 0, MustBeat.TRUMPS: has_trumps, MustBeat.ALWAYS: len(suits)}
    play_rules = PlayRules(has_trumps, has_trumps and rules.must_trump, binds[rules.must_beat])
    leader = -len(view.trick.cards) % len(SEATS)
    # The opponents' cards come and go between them, so a known card is found by counting.
    known = sorted((*view.hand, *view.trick.cards))
    turns = {c: (suits.index(c.suit), of_suit(known, c.suit).index(c)) for c in known}

    def place(layout: Layout, card: Card) -> Place:
        suit, turn = turns[card]
        return suit, _known_cards(layout[suit])[turn]

    is_ahead = dict.fromkeys(rivals, False)
    for marked in layouts(memory):
        table = tuple(place(marked, each) for each in view.trick.cards)
        layout = tuple(text.translate(_HOLDERS) for text in marked)
        low, high = _range(layout, leader, (*table, place(marked, card)), payoffs, play_rules)
        for rival in [*is_ahead]:
            other = _range(layout, leader, (*table, place(marked, rival)), payoffs, play_rules)
            if other[0] < low or other[1] < high:
                del is_ahead[rival]
            elif other != (low, high):
                is_ahead[rival] = True
        if not is_ahead:
            break
    return next((rival for rival, ahead in is_ahead.items() if ahead), None)


_HOLDERS = str.maketrans("abc", "012")


@lru_cache(maxsize=1024)
def _known_cards(text: str) -> list[int]:
    return [index for index, holder in enumerate(text) if holder in "abc"]


@lru_cache(maxsize=20_000)
def _solved(
    layout: Layout, leader: int, payoffs: Payoffs, play_rules: PlayRules
) -> tuple[int, int]:
    return _range(layout, leader, (), payoffs, play_rules)


def _range(
    layout: Layout, leader: int, table: tuple[Place, ...], payoffs: Payoffs, play_rules: PlayRules
) -> tuple[int, int]:
    if len(table) == len(SEATS):
        suit, index = _best(table, play_rules.has_trumps)
        winner = int(layout[suit][index])
        if isinstance(later := payoffs[winner], int):
            return later, later
        rest = [*layout]
        for suit, index in sorted(table, reverse=True):
            rest[suit] = rest[suit][:index] + rest[suit][index + 1 :]
        rest[play_rules.has_trumps :] = sorted(rest[play_rules.has_trumps :])
        return _solved(tuple(rest), winner, later, play_rules)
    turn = (leader + len(table)) % len(SEATS)
    cards = _legal(layout, str(turn), table, play_rules)
    if len(cards) == 1:
        return _range(layout, leader, (*table, cards[0]), payoffs, play_rules)
    lows, highs = zip(
        *[_range(layout, leader, (*table, card), payoffs, play_rules) for card in cards],
        strict=True,
    )
    return min(lows) if turn else max(lows), max(highs)


@lru_cache(maxsize=4096)
def _best(table: tuple[Place, ...], has_trumps: bool) -> Place:
    best = table[0]
    for card in table[1:]:
        if card > best if card[0] == best[0] else has_trumps and card[0] == 0:
            best = card
    return best


@lru_cache(maxsize=4096)
def _held(text: str, suit: int, holder: str) -> list[Place]:
    """The lowest of each run of equals."""
    return [(suit, at) for at, each in enumerate(text) if each == holder != text[at - 1 : at]]


def _legal(
    layout: Layout, holder: str, table: tuple[Place, ...], play_rules: PlayRules
) -> list[Place]:
    if table:
        suit = table[0][0] if holder in layout[table[0][0]] or not play_rules.must_trump else 0
        if cards := _held(layout[suit], suit, holder):
            if suit >= play_rules.must_beat:
                return cards
            return [c for c in cards if _best((*table, c), play_rules.has_trumps) == c] or cards
    return [card for suit, text in enumerate(layout) for card in _held(text, suit, holder)]
