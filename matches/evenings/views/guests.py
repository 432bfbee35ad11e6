"""A player's pages: saying who they are, and finding their table in each round."""

from collections.abc import Callable, Iterable
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from matches.core.access.permissions import locks_notebook, notebook_for_writing
from matches.core.live.notifications import match_topic, notebook_topic, results_topic, rounds_topic
from matches.core.live.streams import Update, stream, wants_stream
from matches.core.web.posts import attempt
from matches.core.web.time_zone import in_reader_zone
from matches.evenings.actions import guests as actions
from matches.evenings.screens import guest_fingerprint, standings_context, whereabouts
from matches.evenings.state import digest
from matches.models import Evening, Guest, Link, Role
from matches.wording.alphabet import alphabetical

from .access import guest_if_any, member_if_any, state_to_show


def arrive(request: HttpRequest, link: Link, evening: Evening) -> HttpResponse:
    """The link for players. A GET stores nothing, so a chat app's preview is no guest."""
    if request.method != "POST" and not wants_stream(request):
        if guest_if_any(request, evening.pk):
            return redirect("evenings:guest", evening.pk)
        if evening.ended_at:
            return redirect(evening.link_for(Role.WATCH))
    return _choose_name(request, evening, link)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@locks_notebook
def change_name(request: HttpRequest, evening_id: UUID) -> HttpResponse:
    return _choose_name(request, _require_guest(request, evening_id).evening, None)


def _choose_name(request: HttpRequest, evening: Evening, link: Link | None) -> HttpResponse:
    if request.method == "POST":
        with attempt() as outcome:
            name = request.POST.get("name", "")
            actions.choose_name(evening, notebook_for_writing(request), name, link)
            return redirect("evenings:guest", evening.pk)
        messages.error(request, outcome.refusal)
        return redirect(request.path)
    names = sorted(state_to_show(request, evening).here, key=alphabetical)
    seen = digest(names, evening.ended_at)
    context = {"evening": evening, "names": names, "seen": seen, "link": link}
    return _live_page(request, "evenings/names", [rounds_topic(evening.pk)], seen, lambda: context)


@require_safe
@never_cache
@in_reader_zone
def page(request: HttpRequest, evening_id: UUID) -> HttpResponse:
    guest = _require_guest(request, evening_id)
    state = state_to_show(request, guest.evening)
    own = whereabouts(state, guest)
    seen = guest_fingerprint(state, own)

    def context() -> dict[str, Any]:
        is_member = member_if_any(request, evening_id) is not None
        return standings_context(state) | {"own": own, "seen": seen, "is_member": is_member}

    topics = [rounds_topic(evening_id), notebook_topic(guest.notebook_id)]
    # Whoever is playing gets other tables' results with their own next deal.
    table = own.card.table if own.card else None
    if table and not table.match.is_over:
        topics.append(match_topic(table.match.pk))
    else:
        topics.append(results_topic(evening_id))
    return _live_page(request, "evenings/guest", topics, seen, context)


@require_POST
@locks_notebook
def open_sheet(request: HttpRequest, evening_id: UUID) -> HttpResponse:
    guest = _require_guest(request, evening_id)
    with attempt():
        if match := actions.open_own_sheet(guest):
            return redirect(match)
    return redirect("evenings:guest", evening_id)


def _live_page(
    request: HttpRequest,
    name: str,
    topics: Iterable[str],
    seen: str,
    context: Callable[[], dict[str, Any]],
) -> HttpResponse:
    if not wants_stream(request):
        return render(request, f"{name}.html", context())
    return stream(
        request,
        topics,
        seen,
        lambda: Update(render_to_string(f"{name}_live.html", context(), request)),
    )


def _require_guest(request: HttpRequest, evening_id: UUID) -> Guest:
    if guest := guest_if_any(request, evening_id):
        return guest
    raise Http404
