"""Who may open an evening: its group's members, its guests, and those who have a link."""

import time
from http import HTTPStatus
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from matches.core.access.cookie import device_digest
from matches.core.access.permissions import require_member
from matches.core.live.streams import NOTIFIED_AT
from matches.evenings.state import EveningState, load_evening
from matches.models import Evening, Guest, Link, Member

# The latest state that a stream has loaded of each evening, and when it began to.
_loaded: dict[UUID, tuple[float, EveningState]] = {}
_MOST_LOADED = 32


def require_evening(
    request: HttpRequest, evening_id: UUID, *, keeper: bool = False
) -> tuple[Member, Evening]:
    """For members only. An evening's organisers are its group's scorekeepers."""
    evening = get_object_or_404(Evening, pk=evening_id)
    member = require_member(request, evening.group_id, keeper=keeper)
    evening.group = member.group
    return member, evening


def member_if_any(request: HttpRequest, evening_id: UUID) -> Member | None:
    own = Member.objects.filter(notebook__devices__digest=device_digest(request))
    return own.filter(group__evenings=evening_id).first()


def guest_if_any(request: HttpRequest, evening_id: UUID) -> Guest | None:
    own = Guest.objects.filter(notebook__devices__digest=device_digest(request))
    return own.filter(evening=evening_id).select_related("evening__group").first()


def link_if_any(token: str) -> Link | None:
    """Never show its reader the link for players unless this is that link."""
    links = Link.objects.filter(token=token, evening__isnull=False)
    return links.select_related("evening__group").first()


def link_is_gone(request: HttpRequest) -> HttpResponse:
    return render(request, "groups/link_gone.html", status=HTTPStatus.NOT_FOUND)


def state_to_show(request: HttpRequest, evening: Evening) -> EveningState:
    """The streams that one notification wakes share one load, since it may wake 60 of them.

    A state will do for a stream if its load began after the stream's latest notification.
    """
    if NOTIFIED_AT not in request.META:
        return load_evening(evening)
    began, state = _loaded.get(evening.pk, (0.0, None))
    if state is None or began <= request.META[NOTIFIED_AT]:
        began = time.monotonic()
        state = load_evening(
            get_object_or_404(Evening.objects.select_related("group"), pk=evening.pk)
        )
        if len(_loaded) >= _MOST_LOADED:
            _loaded.clear()
        _loaded[evening.pk] = began, state
    return state
