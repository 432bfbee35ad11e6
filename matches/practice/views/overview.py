from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.core.access.permissions import notebook_if_any
from matches.core.web.time_zone import in_reader_zone
from matches.practice.history import load_history
from matches.practice.progress import DEALS_IN_TREND, progress_of
from matches.practice.puzzles import queue_of
from matches.wording.review import where_most_go


@require_safe
@never_cache
@in_reader_zone
def overview(request: HttpRequest) -> HttpResponse:
    notebook = notebook_if_any(request)
    history = load_history(notebook)
    progress = progress_of(history)
    context = {
        "queue": queue_of(notebook, history),
        "progress": progress,
        "deals_in_trend": DEALS_IN_TREND,
        "where": progress and where_most_go(progress.worst_phase, progress.worst_mean),
        "left_out": len({each.match_id for each in history if each.had_help}),
    }
    return render(request, "practice/overview.html", context)
