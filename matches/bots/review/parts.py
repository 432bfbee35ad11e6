"""Where a score came from."""

from collections.abc import Sequence
from typing import NamedTuple

from .summary import SeatReview


class Parts(NamedTuple):
    """Rounded to a tenth, they still add up to the score."""

    cards: float
    draws: float
    own_play: float
    # All that is left: the others' errors, and the guesses that happened to come off or not.
    others_play: float


def parts_of(score: int, reviews: Sequence[SeatReview]) -> Parts:
    """`reviews` are one seat's, of the deals and passes that made the score."""
    cards = round(sum(review.luck or 0 for review in reviews), 1)
    draws = round(sum(review.draws for review in reviews), 1)
    own_play = round(-sum(review.total_given_away for review in reviews), 1)
    return Parts(cards, draws, own_play, round(score - cards - draws - own_play, 1))
