from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from matches.core.access.permissions import (
    locks_notebook,
    notebook_for_writing,
    notebook_if_any,
    require_access,
)
from matches.core.web.time_zone import in_reader_zone
from matches.models import DailyAttempt
from matches.table.views.replies import enter_table
from matches.wording.daily import line_to_share

from .actions import get_or_start_attempt
from .results import distribution_for, load_today, streak_of


@require_safe
@never_cache
@in_reader_zone
def today(request: HttpRequest) -> HttpResponse:
    """What a shared line links to: it shows a stranger nothing of the cards."""
    now = load_today(notebook_if_any(request), timezone.localdate())
    if now.attempt and now.attempt.total is not None:
        return _show_result(request, now.attempt)
    return render(request, "daily/today.html", {"today": now})


@require_POST
@in_reader_zone
@locks_notebook
def start(request: HttpRequest) -> HttpResponse:
    attempt = get_or_start_attempt(timezone.localdate(), notebook_for_writing(request))
    if attempt.match_id is None or attempt.total is not None:
        return redirect("daily:today")
    return enter_table(attempt.match_id)


@require_safe
@never_cache
def result(request: HttpRequest, match_id: UUID) -> HttpResponse:
    match = require_access(request, match_id).match
    attempt = get_object_or_404(DailyAttempt, match=match)
    return redirect(match) if attempt.total is None else _show_result(request, attempt)


def _show_result(request: HttpRequest, attempt: DailyAttempt) -> HttpResponse:
    rows = attempt.match.load_standings().rows if attempt.match else ()
    assert attempt.total is not None
    day, streak = attempt.daily_id, streak_of(attempt.notebook_id, attempt.daily_id)
    context = {
        "line": line_to_share(day, attempt.total, attempt.experts_total, streak),
        "attempt": attempt,
        "match": attempt.match,
        "deals": [row for row in rows if row.tricks],
        "streak": streak,
        "spread": None if attempt.is_restored else distribution_for(attempt),
    }
    return render(request, "daily/result.html", context)
