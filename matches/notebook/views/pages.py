"""The list of matches."""

from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from matches.core.access.cookie import device_digest
from matches.core.access.permissions import notebook_if_any
from matches.core.people import People
from matches.core.web.time_zone import in_reader_zone
from matches.models import Match, Notebook
from matches.notebook.actions.running import retry_failed_merges

MATCHES_PER_PAGE = 20


@require_safe
@never_cache
@in_reader_zone
def match_list(request: HttpRequest) -> HttpResponse:
    own = Notebook.objects.filter(devices__digest=device_digest(request)).annotate(
        under_way=Count("merges"),
        failed=Count("merges", filter=Q(merges__failed=True)),
        spares=Count("spare_copies", distinct=True),
    )
    row = own.values_list("pk", "under_way", "failed", "spares").first()
    notebook_id, merges, failed_merges, spares = row or (None, 0, 0, 0)
    matches = (
        Match.listed()
        .filter(accesses__notebook__in=[notebook_id])
        .order_by("-started_at", "pk")
        .prefetch_related("seats")
    )
    page = Paginator(matches, MATCHES_PER_PAGE).get_page(request.GET.get("page"))
    has_played = any(match.kind == Match.Kind.TABLE for match in page)
    context = {
        "page": page,
        "is_merging": bool(merges),
        "merge_failed": bool(failed_merges),
        "spares": spares,
        "has_played": has_played,
        "people": People(notebook_id),
    }
    return render(request, "notebook/list.html", context)


@require_POST
def retry_merge(request: HttpRequest) -> HttpResponse:
    if notebook := notebook_if_any(request):
        retry_failed_merges(notebook)
    return redirect("notebook:list")
