"""Working out reviews, a step for each request.

The thinking happens outside any transaction, and the match is never written. Every step gives
the same result whoever takes it, so browsers need no lock: the first result stored is kept.
"""

import hashlib
import random
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from django.db import IntegrityError
from django.db.models import QuerySet

from matches import bots
from matches.bots.review import run_slice, slice_count, summarise
from matches.models import Review, ReviewSlice

from .deals import OpenDeal


class Progress(NamedTuple):
    done: int
    total: int


def par_progress(deals: Sequence[OpenDeal]) -> Progress | None:
    """`None` when there is nothing left to do."""
    lacking = _lacking_par(deals)
    return Progress(len(deals) - len(lacking), len(deals)) if lacking else None


def review_progress(deals: Sequence[OpenDeal]) -> Progress | None:
    """`None` when there is nothing left to do."""
    if all(deal.review for deal in deals):
        return None
    done = total = 0
    for deal in deals:
        count = slice_count(deal.finished)
        done += count if deal.review else _slices(deal).count()
        total += count
    return Progress(done, total)


def advance_par(deals: Sequence[OpenDeal]) -> None:
    for deal in _lacking_par(deals)[:1]:
        par = run_slice(deal.finished, 0)["par"]  # The first slice holds nothing else.
        with suppress(IntegrityError):  # The deal was deleted meanwhile.
            _keep(deal, "par", par)


def advance_review(deals: Sequence[OpenDeal]) -> None:
    """Par comes first, so that the page has something to say at once."""
    if _lacking_par(deals):
        advance_par(deals)
    elif deal := next((each for each in deals if not each.review), None):
        with suppress(IntegrityError):  # The deal was deleted meanwhile.
            _advance_slices(deal)


def _advance_slices(deal: OpenDeal) -> None:
    count = slice_count(deal.finished)
    if missing := set(range(count)) - set(_slices(deal).values_list("index", flat=True)):
        # Any order will do, and at random several browsers share the work out.
        index = random.choice(list(missing))
        result = run_slice(deal.finished, index)
        done = ReviewSlice(deal=deal.stored, engine=engine_digest(), index=index, result=result)
        ReviewSlice.objects.bulk_create([done], ignore_conflicts=True)
    results = list(_slices(deal).values_list("result", flat=True))
    if len(results) == count:
        _keep(deal, "summary", summarise(deal.finished, results).as_json())
    # Asked afresh, since another browser may have finished the review.
    if Review.objects.filter(deal=deal.stored, summary__isnull=False).exists():
        deal.stored.review_slices.all().delete()


def _lacking_par(deals: Sequence[OpenDeal]) -> list[OpenDeal]:
    return [deal for deal in deals if deal.row.tricks and not deal.par]


def _slices(deal: OpenDeal) -> QuerySet[ReviewSlice]:
    return deal.stored.review_slices.filter(engine=engine_digest())


def _keep(deal: OpenDeal, field: str, value: Any) -> None:
    Review.objects.bulk_create([Review(deal_id=deal.stored.pk)], ignore_conflicts=True)
    unset = Review.objects.filter(deal=deal.stored, **{f"{field}__isnull": True})
    unset.update(**{field: value})


@cache
def engine_digest() -> str:
    """Changes with the bots' code and weights, so that nobody has to remember to raise it."""
    files = sorted(Path(bots.__file__).parent.rglob("*"))
    contents = (file.read_bytes() for file in files if file.suffix in (".py", ".npz"))
    return hashlib.sha256(b"".join(contents)).hexdigest()
