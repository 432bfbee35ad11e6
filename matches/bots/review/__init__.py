"""A finished deal, judged by the expert: bad luck or bad play?

The work comes in slices of about half a second, so that it can stop and go on:

    slices = [run_slice(deal, index) for index in range(slice_count(deal))]
    review = summarise(deal, slices)
    stored = review.as_json()  # and back: DealReview.from_json(stored)

    review.seats[0].par       # the tricks that the expert would expect in that seat: 7.4
    review.seats[0].luck      # the cards' part of its score: -0.6
    review.seats[0].mistakes  # up to three, the costliest first; none if nothing was clear

A slice is a dict for JSON. Slices may be run in any order and in any process; what is in one
is private, and only `as_json` is meant to be kept. All of it follows from the deal alone. Only
`run_slice` loads NumPy. A deal that ended in a pas has no par.
"""

from .slices import run_slice, slice_count, summarise
from .summary import DealReview, Mistake, SeatReview

__all__ = ["DealReview", "Mistake", "SeatReview", "run_slice", "slice_count", "summarise"]
