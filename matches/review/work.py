"""Working out reviews, a slice at a time, in the workers. The match is never written."""

import hashlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from matches import bots
from matches.bots.review import run_slice, slice_count, summarise
from matches.core.lanes import REVIEWS
from matches.core.notices import tell
from matches.core.work import Work, work_topic
from matches.models import Match, Review, ReviewSlice

from .deals import OpenDeal, open_deals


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


def review_topic(match_id: UUID) -> str:
    return f"review:{match_id}"


def ask_for_par(deals: Sequence[OpenDeal]) -> None:
    _ask(_lacking_par(deals), Review.Wanted.PAR)


def ask_for_review(deals: Sequence[OpenDeal]) -> None:
    _ask([deal for deal in deals if not deal.review], Review.Wanted.SUMMARY)


def _ask(deals: Sequence[OpenDeal], wanted: Review.Wanted) -> None:
    ids = [deal.stored.pk for deal in deals if deal.wanted < wanted]
    if not ids:
        return
    with suppress(IntegrityError), transaction.atomic():  # A deal was deleted meanwhile.
        Review.objects.bulk_create((Review(deal_id=pk) for pk in ids), ignore_conflicts=True)
        less_wanted = Review.objects.filter(pk__in=ids).exclude(wanted__gte=wanted)
        less_wanted.update(wanted=wanted, waiting_since=timezone.now())
        tell(work_topic("reviews"))


def _due() -> Iterable[int]:
    """Every par before any mistakes, so that each page has something to say at once."""
    waiting = Review.objects.filter(wanted__isnull=False).order_by("wanted", "waiting_since")
    return waiting.values_list("pk", flat=True)[:20]


def _take_step(deal_id: int) -> None:
    match = Match.objects.filter(deals=deal_id).first()
    deals = open_deals(match) if match else []
    deal, row = (
        next((d for d in deals if d.stored.pk == deal_id), None),
        Review.objects.filter(pk=deal_id),
    )
    if match is None or deal is None:
        row.update(wanted=None)
        return
    found: dict[str, Any] = {}
    with suppress(IntegrityError):  # The deal was deleted meanwhile.
        if _lacking_par([deal]):
            # The first slice holds nothing else.
            found["par"] = REVIEWS.run(run_slice, deal.finished, 0)["par"]
        elif deal.wanted == Review.Wanted.SUMMARY and not deal.review:
            found = _add_slice(deal)
    with transaction.atomic():
        row.update(waiting_since=timezone.now(), **found)
        if row.filter(summary__isnull=False).update(wanted=None):
            deal.stored.review_slices.all().delete()
        row.filter(wanted=Review.Wanted.PAR).update(wanted=None)
        tell(review_topic(match.pk))


def _add_slice(deal: OpenDeal) -> dict[str, Any]:
    """With the last one comes the summary."""
    count = slice_count(deal.finished)
    results = dict(_slices(deal).values_list("index", "result"))
    if missing := set(range(count)) - results.keys():
        index = min(missing)
        results[index] = REVIEWS.run(run_slice, deal.finished, index)
        _slices(deal).create(
            deal=deal.stored, engine=engine_digest(), index=index, result=results[index]
        )
    if len(results) < count:
        return {}
    return {"summary": summarise(deal.finished, results.values()).as_json()}


DEAL_REVIEWS = Work("reviews", REVIEWS, _due, _take_step)


def _lacking_par(deals: Sequence[OpenDeal]) -> list[OpenDeal]:
    return [deal for deal in deals if deal.row.tricks and not deal.par]


def _slices(deal: OpenDeal) -> QuerySet[ReviewSlice]:
    return deal.stored.review_slices.filter(engine=engine_digest())


@cache
def engine_digest() -> str:
    """Changes with the bots' code and weights, so that nobody has to remember to raise it."""
    files = sorted(Path(bots.__file__).parent.rglob("*"))
    contents = (file.read_bytes() for file in files if file.suffix in (".py", ".npz"))
    return hashlib.sha256(b"".join(contents)).hexdigest()
