"""Live pages ask their own URL whether anything is new."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from uuid import UUID

from django.http import HttpRequest, HttpResponse

from matches.models import Match

MatchView = Callable[[HttpRequest, UUID], HttpResponse]


def answers_polls(view: MatchView) -> MatchView:
    """Answer `?since=VERSION` with 204 and one query while the match still stands there.

    That needs no access check: the reply says nothing that the asker did not.
    """

    @wraps(view)
    def wrapper(request: HttpRequest, match_id: UUID) -> HttpResponse:
        since = request.GET.get("since")
        if since is not None:
            versions = Match.objects.filter(pk=match_id).values_list("version", flat=True)
            if since in map(str, versions):
                return HttpResponse(
                    status=HTTPStatus.NO_CONTENT, headers={"Cache-Control": "no-store"}
                )
        return view(request, match_id)

    return wrapper
