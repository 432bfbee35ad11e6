from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.core.cookie import device_digest
from matches.models import Match

UNFINISHED_SHOWN = 3


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    unfinished = (
        Match.objects.filter(
            accesses__notebook__devices__digest=device_digest(request),
            status__in=[Match.Status.SEATING, Match.Status.RUNNING],
        )
        .order_by("-changed_at")
        .prefetch_related("seats")
    )
    return render(request, "home/page.html", {"unfinished": unfinished[:UNFINISHED_SHOWN]})
