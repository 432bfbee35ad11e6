from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.core.access.permissions import notebook_if_any
from matches.core.web.time_zone import in_reader_zone
from matches.daily.results import load_today
from matches.groups.regulars import groups_of
from matches.models import Match
from matches.rules import Card
from matches.table.choices import load_bot_choice

UNFINISHED_SHOWN = GROUPS_SHOWN = 3
# The three targets first.
FAN = [Card.parse(code) for code in ("C3", "H5", "S8", "SQ", "HK")]


@require_safe
@never_cache
@in_reader_zone
def home(request: HttpRequest) -> HttpResponse:
    notebook = notebook_if_any(request)
    today = load_today(notebook, timezone.localdate())
    unfinished = (
        Match.listed()
        .held_by(notebook)
        .filter(status__in=[Match.Status.SEATING, Match.Status.RUNNING])
        .exclude(daily_attempt__daily=today.day)
        .order_by("-changed_at")
        .prefetch_related("seats")
    )
    context = {
        "fan": FAN,
        "today": today,
        "unfinished": unfinished[:UNFINISHED_SHOWN],
        "groups": groups_of(notebook)[:GROUPS_SHOWN] if notebook else (),
        "bot_choice": load_bot_choice(notebook),
    }
    return render(request, "home/page.html", context)
