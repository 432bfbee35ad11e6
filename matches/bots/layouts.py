"""Every way that the last few cards may lie, as far as it matters.

A layout has a string for each suit, trumps first. It names the holder of each card from the lowest
up: "0" for the seat, "1" and "2" for those after it. The cards on the table are still in it, and
those in the kupon are not, so that many deals are one layout. `layouts` marks the cards that the
seat sees by writing "a", "b" and "c" for the digits.
"""

from collections.abc import Iterator
from functools import lru_cache

from matches.rules import Suit
from matches.rules.cards import of_suit
from matches.rules.seats import SEATS, seat_after

from .memory import Memory

Layout = tuple[str, ...]
_Ways = dict[tuple[int, int], list[str]]  # by how many unseen cards each opponent gets


def suit_order(trump: Suit | None) -> list[Suit]:
    return sorted(Suit, key=lambda suit: suit is not trump)


def layouts(memory: Memory) -> Iterator[Layout]:
    view = memory.view
    seat = view.trick.turn
    places = {card: "abc"[(by - seat) % len(SEATS)] for by, card in view.trick.plays}
    room = [len(view.hand) - (step in places.values()) for step in "bc"]
    places |= dict.fromkeys(view.hand, "a")
    for card in memory.unseen:
        steps = (step for step in "12" if memory.could_hold(seat_after(seat, int(step)), card))
        places[card] = "".join(steps)
    cards = sorted(places)
    ways = [
        _ways(tuple(places[card] for card in of_suit(cards, suit)), *room)
        for suit in suit_order(view.trump)
    ]
    return _combined(ways, *room)


@lru_cache(maxsize=4096)
def _ways(places: tuple[str, ...], *room: int) -> _Ways:
    """Of one suit. A seen card's place is its mark, and an unseen one's all who may hold it."""
    found = {("", 0, 0)}
    for place in places:
        if place.isalpha():
            found = {(text + place, first, second) for text, first, second in found}
            continue
        found |= {
            (text + step, first + (step == "1"), second + (step == "2"))
            for text, first, second in found
            for step in place
            if (first < room[0] if step == "1" else second < room[1])
        }
    ways: _Ways = {}
    for text, first, second in sorted(found):
        ways.setdefault((first, second), []).append(text)
    return ways


def _combined(ways: list[_Ways], first: int, second: int) -> Iterator[Layout]:
    if len(ways) == 1:
        yield from ((text,) for text in ways[0].get((first, second), ()))
        return
    for (some, more), texts in ways[0].items():
        if some <= first and more <= second:
            for rest in _combined(ways[1:], first - some, second - more):
                yield from ((text, *rest) for text in texts)
