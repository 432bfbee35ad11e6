"""Opening a shared link. A GET changes nothing, so a chat app's preview takes no seat."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from matches.core.access.links import accept, gives_more
from matches.core.access.permissions import access_if_any, locks_notebook, notebook_for_writing
from matches.core.web.posts import Outcome, attempt
from matches.models import Link, Role
from matches.table.actions.seating import move_seat

from .invitation import invitation, landing_context


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@locks_notebook
def open_link(request: HttpRequest, token: str) -> HttpResponse:
    link = get_object_or_404(Link, token=token, match__isnull=False)
    match = link.match
    assert match is not None
    if link.role == Role.PLAY and link.seat is None:
        return invitation(request, link, match)
    if not gives_more(link.role, access_if_any(request, match.pk)):
        return redirect(match)

    outcome = Outcome()
    if request.method == "POST":
        with attempt(match) as outcome:
            if link.seat is None:
                accept(link, match, notebook_for_writing(request), Role(link.role))
            else:
                move_seat(link, match, notebook_for_writing(request))
            return redirect(match)
    seat_name = "" if link.seat is None else match.names[link.seat]
    context = landing_context(request, match) | {
        "link": link,
        "seat_name": seat_name,
        "refusal": outcome.refusal,
    }
    return render(request, "sharing/open.html", context, status=outcome.status)
