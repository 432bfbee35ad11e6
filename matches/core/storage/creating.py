"""Making a match of either kind."""

from collections.abc import Sequence
from datetime import timedelta
from random import SystemRandom
from typing import NamedTuple
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import Q

from matches.core.access.rate_limits import check_rate_limit
from matches.models import Access, Link, Match, Notebook, Role, Seat
from matches.rules import HouseRules
from matches.rules.standings import draw_lot

from .writing import RepeatedError

# Shuffles and lots come from the operating system.
system_random = SystemRandom()


class SeatPlan(NamedTuple):
    """A person's name, a bot's name and level, or neither for a seat that a friend will take."""

    name: str = ""
    bot_level: str = ""


def create_match(
    notebook: Notebook,
    match_id: UUID,
    kind: Match.Kind,
    plans: Sequence[SeatPlan],
    rules: HouseRules,
    *,
    first_announcer: int | None = None,
    drawn_lot: int | None = None,
    waited: timedelta = timedelta(),
    host_seat: int | None = None,
    purpose: str = "",
    pace: str = Match.Pace.LIVE,
) -> Match:
    """Names must be clean. Draws the lot unless `first_announcer` or `drawn_lot` is given.

    The id is the request's idempotency key, so a double tap raises `RepeatedError`.
    """
    first = drawn_lot if first_announcer is None else first_announcer
    match = Match(
        id=match_id,
        kind=kind,
        purpose=purpose,
        pace=pace,
        status=Match.Status.RUNNING if all(plan.name for plan in plans) else Match.Status.SEATING,
        by_lot=first_announcer is None or purpose == Match.Purpose.DAILY,
        first_announcer=draw_lot(system_random) if first is None else first,
    )
    match.started_at -= waited
    match.rules = rules
    host_role = Role.KEEP if kind == Match.Kind.SHEET else Role.PLAY
    with transaction.atomic():
        try:
            match.save(force_insert=True)
        except IntegrityError:
            raise RepeatedError from None
        check_rate_limit("matches")
        Seat.objects.bulk_create(
            Seat(match=match, index=index, name=name, bot_level=bot_level)
            for index, (name, bot_level) in enumerate(plans)
        )
        Access.objects.create(
            notebook=notebook, match=match, role=host_role, seat=host_seat, is_host=True
        )
        roles = () if purpose else (host_role, Role.WATCH)
        Link.objects.bulk_create(Link(match=match, role=role) for role in roles)
    return match


def last_hosted(notebook: Notebook | None, kind: Match.Kind) -> Match | None:
    """The latest match of this kind that the notebook hosted. A new one starts from its choices."""
    if notebook is None:
        return None
    # The host of a table sits in its first seat.
    made_here = Q(origin="") | Q(kind=Match.Kind.TABLE, accesses__restored_seat=0)
    hosted = Match.objects.filter(made_here, accesses__notebook=notebook, accesses__is_host=True)
    return hosted.filter(kind=kind, purpose="").order_by("-started_at").first()
