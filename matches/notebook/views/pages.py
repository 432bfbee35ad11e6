"""The list of matches, and the statistics."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.core.cookie import device_digest
from matches.core.time_zone import in_reader_zone
from matches.core.visitors import notebook_if_any
from matches.models import Match, Merge
from matches.notebook.kinds import USUAL_KIND
from matches.notebook.results import load_results, load_unusual_kinds
from matches.notebook.screens.statistics import Person, by_company, careers, duels

MATCHES_PER_PAGE = 20
PLAYERS_PER_PAGE = 30
DUELS_SHOWN = 15


@require_safe
@never_cache
@in_reader_zone
def match_list(request: HttpRequest) -> HttpResponse:
    matches = (
        Match.listed()
        .filter(accesses__notebook__devices__digest=device_digest(request))
        .order_by("-started_at", "pk")
        .prefetch_related("seats")
    )
    page = Paginator(matches, MATCHES_PER_PAGE).get_page(request.GET.get("page"))
    is_merging = Merge.objects.filter(target__devices__digest=device_digest(request)).exists()
    has_played = any(match.kind == Match.Kind.TABLE for match in page)
    context = {"page": page, "is_merging": is_merging, "has_played": has_played}
    return render(request, "notebook/list.html", context)


@require_safe
@never_cache
def statistics(request: HttpRequest) -> HttpResponse:
    notebook = notebook_if_any(request)
    among_people, with_bots = by_company(load_results(notebook), load_unusual_kinds(notebook))
    against = request.GET.get("against") or ("bots" if with_bots and not among_people else "people")
    by_kind = with_bots if against == "bots" else among_people
    most_played = next(iter(by_kind), USUAL_KIND)
    kind = next((each for each in by_kind if each.slug == request.GET.get("game")), most_played)
    matches = by_kind.get(kind, [])

    players = careers(matches)
    asked_for = Person(request.GET.get("player", ""), request.GET.get("level", ""))
    chosen = asked_for if any(each.person == asked_for for each in players) else None
    pairs = duels(matches, of=chosen)
    context = {
        "against_bots": against == "bots",
        "people_count": sum(map(len, among_people.values())),
        "bots_count": sum(map(len, with_bots.values())),
        "kind": kind,
        "kinds": [(each, len(played)) for each, played in by_kind.items()],
        "page": Paginator(players, PLAYERS_PER_PAGE).get_page(request.GET.get("page")),
        "chosen": chosen,
        "duels": pairs if chosen else pairs[:DUELS_SHOWN],
    }
    return render(request, "notebook/statistics.html", context)
