"""Opening a table, and starting it."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from matches.bots import Level
from matches.core.people import adopt_name, used_default_names
from matches.core.storage.creating import SeatPlan, create_match
from matches.models import Match, Notebook
from matches.rules import HouseRules, Standings
from matches.rules.names import same_name

from .saving import deal_cards

# One more than a table needs, should a person go by one of them.
BOT_NAMES = ("Bot Ada", "Bot Efe", "Bot Naz")
HOST_SEAT = 0


def open_table(
    notebook: Notebook,
    match_id: UUID,
    name: str,
    others: Sequence[Level | None],
    rules: HouseRules,
    pace: str = Match.Pace.LIVE,
) -> Match:
    """`others` are the seats after the host's: a bot's level, or `None` for a friend."""
    plans = seat_plans(notebook, name, others)
    with transaction.atomic():
        if name:
            remember_own_name(notebook, name)
        return create_table(notebook, match_id, plans, rules, pace)


def seat_plans(notebook: Notebook, name: str, others: Sequence[Level | None]) -> list[SeatPlan]:
    plans = [SeatPlan(name or _nameless(notebook))]
    for level in others:
        plans.append(SeatPlan(bot_name([p.name for p in plans]), level) if level else SeatPlan())
    return plans


def remember_own_name(notebook: Notebook, name: str) -> None:
    """Skipped while another request has locked the notebook, as that may wait for this match."""
    free = Notebook.objects.filter(pk=notebook.pk).select_for_update(no_key=True, skip_locked=True)
    with transaction.atomic(savepoint=False):
        if free.first():
            adopt_name(notebook.pk, name)


def start_if_full(match: Match) -> None:
    """Call inside a write."""
    if match.status == Match.Status.SEATING and all(match.names):
        # A lobby may have been open for days.
        match.status, match.started_at = Match.Status.RUNNING, timezone.now()
        deal_cards(match, Standings(match.rules, match.first_announcer))


def create_table(
    notebook: Notebook, match_id: UUID, plans: list[SeatPlan], rules: HouseRules, pace: str
) -> Match:
    match = create_match(
        notebook, match_id, Match.Kind.TABLE, plans, rules, host_seat=HOST_SEAT, pace=pace
    )
    if match.status == Match.Status.RUNNING:
        deal_cards(match, Standings(rules, match.first_announcer))
    return match


def _nameless(notebook: Notebook) -> str:
    """The same as last time, so that a change of language does not make a second person."""
    return next(iter(used_default_names(notebook.pk)), _("Player"))


def bot_name(taken: Sequence[str]) -> str:
    return next(name for name in BOT_NAMES if not any(same_name(name, each) for each in taken))
