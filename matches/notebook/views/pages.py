"""The list of matches."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.core.access.cookie import device_digest
from matches.core.people import People
from matches.core.web.time_zone import in_reader_zone
from matches.imports.duplicates import check_counts
from matches.models import Match, Notebook

MATCHES_PER_PAGE = 20


@require_safe
@never_cache
@in_reader_zone
def match_list(request: HttpRequest) -> HttpResponse:
    own = Notebook.objects.filter(devices__digest=device_digest(request))
    checks = own.values("pk").annotate(**check_counts()).first()
    notebook_id = checks["pk"] if checks else None
    matches = (
        Match.listed().held_by(notebook_id).order_by("-started_at", "pk").prefetch_related("seats")
    )
    page = Paginator(matches, MATCHES_PER_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "checks": checks, "people": People(notebook_id)}
    return render(request, "notebook/list.html", context)
