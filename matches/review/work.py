"""Working out reviews, a slice at a time, in the workers. The match is never written."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import F, Q, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from matches.bots.review import run_slice, summarise
from matches.bots.review.slices import PAR_SLICE, slices_for, tasks
from matches.core.background.dispatcher import Work, work_topic
from matches.core.background.workers import REVIEWS
from matches.core.live.notifications import publish
from matches.models import Match, Review
from matches.rules.seats import SEATS

from .deals import FinishedDeal, engine_digest, finished_deals

_BATCH_SIZE = 20


class Progress(NamedTuple):
    done: int
    total: int
    failed: bool

    @property
    def state(self) -> str:
        return "failed" if self.failed else str(self.done)


def par_progress(deal: FinishedDeal) -> Progress | None:
    """`None` when there is nothing left to do, as in the other progress functions."""
    return Progress(0, 1, deal.review_failed) if _lacks_par(deal) else None


def progress_in_deals(deals: Sequence[FinishedDeal]) -> Progress | None:
    done = sum(deal.is_reviewed for deal in deals)
    return Progress(done, len(deals), _has_failed(deals)) if done < len(deals) else None


def progress_in_slices(deals: Sequence[FinishedDeal]) -> Progress | None:
    if all(deal.is_reviewed for deal in deals):
        return None
    counts = [len(tasks(deal.finished)) for deal in deals]
    pairs = zip(deals, counts, strict=True)
    done = sum(n if deal.is_reviewed else len(deal.slices) for deal, n in pairs)
    return Progress(done, sum(counts), _has_failed(deals))


def _has_failed(deals: Sequence[FinishedDeal]) -> bool:
    return any(deal.review_failed for deal in deals)


def review_topic(match_id: UUID) -> str:
    return f"review:{match_id}"


def ask_for_par(deal: FinishedDeal) -> None:
    if _lacks_par(deal):
        _update_pending(
            [deal], Q(wanted=None), wanted=Review.Wanted.PAR, waiting_since=timezone.now()
        )


def ask_for_review(deals: Sequence[FinishedDeal], first: int | None = None) -> None:
    """Queue the reviews for a waiting reader, with seat `first`'s decisions before the rest."""
    seats = F("awaited_seats").bitor(0 if first is None else 1 << first)
    since = Coalesce("waiting_since", Value(timezone.now()))
    _update_pending(
        deals, Q(), wanted=Review.Wanted.SUMMARY, waiting_since=since, awaited_seats=seats
    )


def queue_background_review(deals: Sequence[FinishedDeal]) -> None:
    _update_pending(deals, Q(spare_since=None), spare_since=timezone.now())


def queue_outdated_reviews(deal_ids: Sequence[int]) -> None:
    idle = Review.objects.filter(pk__in=deal_ids, is_outdated=True, failed=False, spare_since=None)
    if idle.update(spare_since=timezone.now()):
        publish(work_topic("reviews"))


def retry_failed(match: Match) -> None:
    if Review.objects.filter(deal__match=match, failed=True).update(failed=False):
        publish(review_topic(match.pk))


def _update_pending(deals: Sequence[FinishedDeal], where: Q, **fields: Any) -> None:
    ids = [deal.stored.pk for deal in deals if not deal.is_reviewed]
    if not ids:
        return
    with suppress(IntegrityError), transaction.atomic():  # A deal was deleted meanwhile.
        Review.objects.bulk_create((Review(deal_id=pk) for pk in ids), ignore_conflicts=True)
        Review.objects.filter(where, pk__in=ids, failed=False).update(**fields)
        publish(work_topic("reviews"))


def _due() -> Iterable[int]:
    """The deals to work on: pars, readers' own decisions, other asked-for work, then the rest."""
    asked = Review.objects.filter(wanted__isnull=False).alias(is_rest=Q(awaited_seats=0))
    ids = asked.order_by("wanted", "is_rest", "waiting_since").values_list("pk", flat=True)
    # The latest first: whoever has just played is the likeliest to look.
    spare = Review.objects.filter(spare_since__isnull=False).order_by("-spare_since", "-pk")
    return list(
        dict.fromkeys([*ids[:_BATCH_SIZE], *spare.values_list("pk", flat=True)[:_BATCH_SIZE]])
    )


def _take_step(deal_id: int) -> None:
    match = Match.objects.filter(deals=deal_id).first()
    deal = (
        next((d for d in finished_deals(match) if d.stored.pk == deal_id), None) if match else None
    )
    row, not_due = Review.objects.filter(pk=deal_id), {"wanted": None, "spare_since": None}
    if match is None or deal is None or deal.is_reviewed:
        row.update(awaited_seats=0, **not_due)
        return
    found: dict[str, Any] = {}
    with suppress(IntegrityError):  # The deal was deleted meanwhile.
        found = _add_slice(deal)
    with transaction.atomic():
        row.update(waiting_since=timezone.now(), **found)
        if "summary" in found:
            row.update(awaited_seats=0, **not_due)
            deal.stored.review_slices.all().delete()
        elif not _awaited_slices(deal):
            row.filter(awaited_seats=deal.awaited_seats).update(awaited_seats=0)
        row.filter(wanted=Review.Wanted.PAR, par__isnull=False).update(wanted=None)
        if deal.wanted or found:
            publish(review_topic(match.pk))


def _give_up(deal_id: int) -> None:
    row = Review.objects.filter(pk=deal_id)
    row.update(failed=True, wanted=None, spare_since=None, awaited_seats=0)
    for match_id in row.values_list("deal__match", flat=True):
        publish(review_topic(match_id))


def _add_slice(deal: FinishedDeal) -> dict[str, Any]:
    """Run and store the next slice. Returns the fields of the `Review` to update."""
    missing = [at for at in range(len(tasks(deal.finished))) if at not in deal.slices]
    stand_in = deal.stored.remark.stand_in
    for index in (_awaited_slices(deal) or missing)[:1]:
        run = partial(run_slice, deal.finished, index, stand_in=stand_in)
        deal.slices[index] = result = REVIEWS.run(run)
        deal.stored.review_slices.create(engine=engine_digest(), index=index, result=result)
    found = {}
    if _lacks_par(deal) and PAR_SLICE in deal.slices:
        found["par"] = deal.slices[PAR_SLICE]["par"]
    if len(missing) <= 1:
        summary = summarise(deal.finished, deal.slices.values(), stand_in).as_json()
        found = {"par": deal.slices[PAR_SLICE]["par"], "summary": summary, "is_outdated": False}
    return found


def _awaited_slices(deal: FinishedDeal) -> list[int]:
    """The indexes of the missing slices that hold a waiting reader's own decisions."""
    seats = (seat for seat in SEATS if deal.awaited_seats >> seat & 1)
    needed = {index for seat in seats for index in slices_for(deal.finished, seat)}
    return sorted(needed - deal.slices.keys())


def _lacks_par(deal: FinishedDeal) -> bool:
    return bool(deal.row.tricks) and not deal.par


DEAL_REVIEWS = Work("reviews", REVIEWS, _due, _take_step, _give_up)
