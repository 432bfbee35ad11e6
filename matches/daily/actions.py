"""Starting the day's match, and the expert's own attempt at it."""

from datetime import date
from uuid import uuid4

from django.db import transaction

from matches.bots import Level, fixed_match
from matches.core.background.dispatcher import Work, work_topic
from matches.core.background.workers import REVIEWS
from matches.core.live.notifications import publish
from matches.core.storage.creating import create_match
from matches.models import Daily, DailyAttempt, Match, Notebook
from matches.rules import Standings
from matches.table.actions.opening import seat_plans
from matches.table.actions.saving import deal_cards


@transaction.atomic
def get_or_start_attempt(day: date, notebook: Notebook) -> DailyAttempt:
    """Returns the notebook's one attempt at that day. Call under the notebook's lock."""
    daily, _is_new = Daily.objects.get_or_create(day=day)
    attempt, is_new = daily.attempts.get_or_create(notebook=notebook)
    if is_new:
        rules, first = fixed_match.RULES, daily.fixed_match.first_announcer
        attempt.match = create_match(
            notebook,
            uuid4(),
            Match.Kind.TABLE,
            seat_plans(notebook, notebook.own_name, [fixed_match.OPPONENTS] * 2),
            rules,
            first_announcer=first,
            host_seat=fixed_match.SEAT,
            purpose=Match.Purpose.DAILY,
        )
        attempt.save()
        deal_cards(attempt.match, Standings(rules, first))
    if daily.experts_total is None:
        Daily.objects.filter(pk=day).update(expert_failed=False)
        publish(work_topic(EXPERTS_ATTEMPT.name))
    return attempt


def _let_expert_play(day: date) -> None:
    row = Daily.objects.filter(pk=day)
    row.update(experts_total=REVIEWS.run(row.get().fixed_match.total_of, Level.EXPERT))


def _give_up(day: date) -> None:
    Daily.objects.filter(pk=day).update(expert_failed=True)


_DUE = Daily.objects.filter(
    experts_total=None, expert_failed=False, attempts__is_restored=False
).values_list("pk", flat=True)

EXPERTS_ATTEMPT = Work("daily", REVIEWS, _DUE.distinct, _let_expert_play, _give_up)
