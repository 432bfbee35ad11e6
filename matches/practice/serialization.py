"""A notebook's seats and its answers to puzzles, on their way into its file and back.

Reviews stay out of the file. They follow from the cards, so the workers make them again.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Annotated
from uuid import UUID

from django.db.models import F, QuerySet
from django.utils import timezone
from msgspec import Meta, Struct

from matches.core.background.dispatcher import work_topic
from matches.core.live.notifications import publish
from matches.models import Access, Deal, Match, PuzzleAnswer, Review, Role
from matches.records.limits import MAX_ENTRIES, MAX_MOVES
from matches.review.work import DEAL_REVIEWS
from matches.rules import parse_move
from matches.rules.cards import format_cards, parse_cards

from .history import ENTRIES_LOOKED_AT

_FINISHED_DEALS = Deal.objects.filter(number__lte=F("match__deals_played")).exclude(cards="")


class AnswerJson(Struct):
    entry: Annotated[int, Meta(ge=0, lt=MAX_ENTRIES)]
    move: Annotated[int, Meta(ge=0, lt=MAX_MOVES)]
    choice: Annotated[str, Meta(min_length=1, max_length=24)]
    solved: bool
    given_at: datetime


class SeatJson(Struct, omit_defaults=True):
    match: str
    seat: Annotated[int, Meta(ge=0, le=2)]
    answers: Annotated[list[AnswerJson], Meta(max_length=MAX_MOVES)] = []


def check_choice(text: str) -> str:
    """The move or the discards as they are stored, or a `RuleError`. Cards begin with a capital."""
    return format_cards(parse_cards(text)) if text[0].isupper() else str(parse_move(text))


def serialize_seats(accesses: QuerySet[Access], references: Mapping[UUID, str]) -> list[SeatJson]:
    """The notebook's seats in those of `references` that have a finished deal, in that order."""
    answers: defaultdict[int, list[AnswerJson]] = defaultdict(list)
    given = PuzzleAnswer.objects.filter(access__in=accesses).order_by("deal__position", "index")
    columns = ("deal__position", "index", "choice", "is_solved", "given_at")
    for access_id, *answer in given.values_list("access", *columns):
        answers[access_id].append(AnswerJson(*answer))
    seated = accesses.filter(match__deals_played__gt=0)
    seats = {
        access.match_id: SeatJson(references[access.match_id], seat, answers[access.pk])
        for access in seated.only("match", "seat", "restored_seat")
        if access.match_id in references and (seat := access.own_seat) is not None
    }
    return [seats[match_id] for match_id in references if match_id in seats]


def lacks_seats(
    notebook_id: int | None, seats: Sequence[SeatJson], stored: Mapping[str, UUID]
) -> bool:
    """Whether `restore_seats` would change anything."""
    accesses = Access.objects.filter(notebook__in=[notebook_id])
    return bool(seats) and (
        _only_in_groups(notebook_id, seats, stored).exists()
        or any(_missing(accesses, seats, stored))
    )


def restore_seats(notebook_id: int, seats: Sequence[SeatJson], stored: Mapping[str, UUID]) -> None:
    """Call inside a transaction. The notebook's own seats and answers stand.

    `stored` has the notebook's match for each of the file's ids.
    """
    # A seat and its answers need a row of the notebook's own.
    Access.objects.bulk_create(
        Access(
            notebook_id=notebook_id,
            match=match,
            role=Role.WATCH,
            results_seen=match.deals_played,
            ends_with_membership=True,
        )
        for match in _only_in_groups(notebook_id, seats, stored)
    )
    match_ids = [stored[each.match] for each in seats if each.match in stored]
    accesses = Access.objects.filter(notebook=notebook_id, match__in=match_ids)
    list(accesses.select_for_update().order_by("pk").values("pk"))
    seated, answers = _missing(accesses, seats, stored)
    Access.objects.bulk_update(seated, ["restored_seat"])
    PuzzleAnswer.objects.bulk_create(answers, ignore_conflicts=True)


def carry_seat(notebook_id: int, from_match: UUID, to_match: UUID) -> None:
    """Call inside a transaction, before a copy is deleted in favour of another."""
    accesses = Access.objects.filter(notebook=notebook_id, match=from_match)
    if seats := serialize_seats(accesses, {from_match: "copy"}):
        restore_seats(notebook_id, seats, {"copy": to_match})
        review_restored_seats(notebook_id)


def review_restored_seats(notebook_id: int) -> None:
    """Queue the reviews that puzzles and progress rest on, behind those of deals just played."""
    restored = Access.objects.filter(notebook=notebook_id, restored_seat__isnull=False)
    deals = _FINISHED_DEALS.filter(match__in=restored.values("match"))
    latest = deals.order_by("-match__started_at", "-position")[:ENTRIES_LOOKED_AT]
    now = timezone.now()
    reviews = [
        Review(deal_id=deal_id, spare_since=min(started_at, now))
        for deal_id, started_at in latest.values_list("pk", "match__started_at")
    ]
    if reviews:
        Review.objects.bulk_create(reviews, ignore_conflicts=True)
        publish(work_topic(DEAL_REVIEWS.name))


def _only_in_groups(
    notebook_id: int | None, seats: Sequence[SeatJson], stored: Mapping[str, UUID]
) -> QuerySet[Match]:
    named = [stored[each.match] for each in seats if each.match in stored]
    held = Match.objects.held_by(notebook_id).filter(pk__in=named)
    return held.exclude(accesses__notebook=notebook_id)


def _missing(
    accesses: QuerySet[Access], seats: Sequence[SeatJson], stored: Mapping[str, UUID]
) -> tuple[list[Access], list[PuzzleAnswer]]:
    """The accesses that gain a seat, and the answers that are not there yet, all unsaved."""
    by_match = {each.match_id: each for each in accesses.only("match", "seat", "restored_seat")}
    seated, answered = [], []
    for source in seats:
        if source.match in stored and (access := by_match.get(stored[source.match])):
            if access.own_seat is None:
                access.restored_seat = source.seat
                seated.append(access)
            if access.own_seat == source.seat and source.answers:
                answered.append((access, source.answers))
    return seated, list(_missing_answers(answered))


def _missing_answers(answered: list[tuple[Access, list[AnswerJson]]]) -> Iterator[PuzzleAnswer]:
    accesses, now = [access for access, _answers in answered], timezone.now()
    deals = _FINISHED_DEALS.filter(match__in=[access.match_id for access in accesses])
    deal_ids = {(match, at): pk for match, at, pk in deals.values_list("match", "position", "pk")}
    given = set(PuzzleAnswer.objects.filter(access__in=accesses).values_list("deal", "index"))
    for access, answers in answered:
        for answer in answers:
            deal_id = deal_ids.get((access.match_id, answer.entry))
            if deal_id and (deal_id, answer.move) not in given:
                yield PuzzleAnswer(
                    access=access,
                    deal_id=deal_id,
                    index=answer.move,
                    choice=answer.choice,
                    is_solved=answer.solved,
                    given_at=min(answer.given_at, now),
                )
