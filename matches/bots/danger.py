"""How many tricks a holding is likely to be stuck with in misère.

Each unseen card is taken to lie with either opponent, at even odds.
"""

from collections.abc import Iterable
from functools import cache
from math import comb

# The chance that a card is still held one round later, and has not been shed.
_STILL_HELD = 0.9


@cache
def risk(turn: int, below: int, above: int) -> float:
    """The chance that a seat's `turn`-th lowest card takes that round of its suit.

    It does if an opponent can still lead the suit, and each stays under it or has run out.
    `below` and `above` count the unseen cards of the suit.
    """
    ways = sum(
        comb(below, low) * comb(above, high)
        for low in range(below + 1)
        if max(low, below - low) >= turn
        for high in range(above + 1)
        if not low < turn <= low + high and not below - low < turn <= below - low + above - high
    )
    return ways / (1 << below + above) * _STILL_HELD ** (turn - 1)


def danger(places: Iterable[int], unseen: int) -> float:
    """`places` counts the unseen cards below each card of a holding, from its lowest up."""
    return sum(risk(turn, below, unseen - below) for turn, below in enumerate(places, 1))


@cache
def chance_to_hold(below: int, above: int, followers: int, must_beat: bool) -> float:
    """The chance that a card keeps the trick from `followers` opponents, none known to be void."""
    if not followers or not above:
        return 1.0
    if must_beat:
        return 0.5**above if followers == 1 else 0.0
    forced_over = 0.5**below * (1 - 0.5**above)
    if followers == 1:
        return 1 - forced_over
    return 1 - 2 * forced_over if below else 0.0
