from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.core.access.permissions import notebook_if_any
from matches.core.web.time_zone import in_reader_zone
from matches.daily.results import load_today
from matches.evenings.lists import evenings_under_way
from matches.home.screens import load_running
from matches.learn.cookies import is_new_here
from matches.notebook.views.name import own_name_form
from matches.rules import Card
from matches.table.choices import load_bot_choice

# Of evenings and matches together. The others are under Results.
MOST_RUNNING = 3
# The three targets first.
FAN = [Card.parse(code) for code in ("C3", "H5", "S8", "SQ", "HK")]


@require_safe
@never_cache
@in_reader_zone
def home(request: HttpRequest) -> HttpResponse:
    notebook = notebook_if_any(request)
    today = load_today(notebook, timezone.localdate())
    evenings = list(evenings_under_way(notebook))
    context = {
        "fan": FAN,
        "today": today,
        "running": load_running(notebook, today.day, max(1, MOST_RUNNING - len(evenings))),
        "evenings": evenings,
        "is_newcomer": notebook is None,
        "offers_lessons": is_new_here(request),
        "bot_choice": load_bot_choice(notebook),
    }
    return render(request, "home/page.html", context)


@require_safe
@never_cache
def me(request: HttpRequest) -> HttpResponse:
    return render(request, "home/settings.html", {"name_form": own_name_form(request)})
