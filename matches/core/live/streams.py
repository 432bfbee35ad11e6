"""A live page's stream: its own address, asked for as server-sent events.

The view answers with what is new and the topics to listen to. Under WSGI that ends the reply, and
the browser asks again after a pause. `batak` holds the connection open instead, and asks the view
again whenever a topic has news. Either way each message has passed the page's own access check.
"""

import re
from collections.abc import Callable, Iterable, Set
from contextlib import suppress
from datetime import datetime
from functools import wraps
from http import HTTPStatus
from typing import NamedTuple
from uuid import UUID

from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse

from matches.core.access.permissions import access_if_any
from matches.models import Access, Match
from matches.rules.seats import SEATS

from . import presence
from .notifications import EVERYTHING, match_topic, notebook_topic, rounds_topic

EVENT_STREAM = "text/event-stream"
# In request.META while a server holds the stream open: the topics that have had news.
CHANGED_TOPICS = "batak.changed_topics"
# There during an update: when the latest of that news arrived, by `time.monotonic`.
NOTIFIED_AT = "batak.notified_at"
# There until the view first answers: a function to call with the request and the response.
ON_STREAM = "batak.on_stream"
# In milliseconds.
_POLL_PAUSE, _HIDDEN_POLL_PAUSE = 1500, 8000
_NEXT_LINE = "\ndata: "
_TAB = re.compile("[0-9a-z]{8,32}")

MatchView = Callable[[HttpRequest, UUID], HttpResponse]


class Update(NamedTuple):
    html: str
    # Comes back in `bookmark_of`, for a view that sends only what has happened since.
    bookmark: str = ""


class Seen(NamedTuple):
    """How far a page has got. It travels as each message's id, so a reconnect catches up."""

    state: str = ""
    bookmark: str = ""
    present: str = ""
    last_event_id: str = ""

    def __str__(self) -> str:
        return "/".join(self)


class StreamResponse(HttpResponse):
    def __init__(self, topics: Iterable[str], seen: Seen, tab: str) -> None:
        # The header keeps nginx from collecting messages.
        super().__init__(content_type=EVENT_STREAM, headers={"X-Accel-Buffering": "no"})
        self.topics, self.seen, self.tab = frozenset(topics), seen, tab
        self.is_present = False
        # Whether it is updated before the others that the same notification wakes.
        self.goes_first = False
        # When to call the view again without a notification, because the page depends on the time.
        self.outdated_at: datetime | None = None

    def say(self, name: str, data: str, **now_seen: str) -> None:
        self.seen = self.seen._replace(**now_seen)
        self.write(f"id: {self.seen}\n".encode() + event(name, data))


def event(name: str, data: str = "") -> bytes:
    lines = filter(None, (line.strip(" ") for line in data.replace("\r", "\n").split("\n")))
    return f"event: {name}\ndata: {_NEXT_LINE.join(lines)}\n\n".encode()


def wants_stream(request: HttpRequest) -> bool:
    return EVENT_STREAM in request.META.get("HTTP_ACCEPT", "")


def tab_of(request: HttpRequest) -> str:
    """The id that a page sends with its stream's request and with its writes."""
    tab = request.GET.get("tab") or request.POST.get("tab", "")
    return tab if _TAB.fullmatch(tab) else ""


def answered_topic(tab: str) -> str:
    """Published with a change that the tab gets in its reply, so that its stream skips it."""
    return f"answered:{tab}"


def bookmark_of(request: HttpRequest) -> str:
    return _seen(request).bookmark


def state_seen(request: HttpRequest) -> str:
    return _seen(request).state


def stream(
    request: HttpRequest, topics: Iterable[str], state: str, show: Callable[[], Update]
) -> StreamResponse:
    """`state` changes whenever `show` would give something else. The page has it in `data-seen`."""
    response = StreamResponse(topics, _seen(request), tab_of(request))
    if response.seen.state != state:
        html, bookmark = show()
        response.say("update", html, state=state, bookmark=bookmark)
    if on_stream := request.META.pop(ON_STREAM, None):
        on_stream(request, response)
    if CHANGED_TOPICS not in request.META:
        pause = _HIDDEN_POLL_PAUSE if "hidden" in request.GET else _POLL_PAUSE
        response.write(f"retry: {pause}\n".encode() + event("pause"))
    return response


def access_topics(access: Access) -> tuple[str, ...]:
    """One of these is published whenever the match changes, or the right to it is lost."""
    topics = match_topic(access.match_id), notebook_topic(access.notebook_id)
    # An evening's finished sheet leads on to the next round.
    if access.match.evening_id and access.match.is_over:
        return (*topics, rounds_topic(access.match.evening_id))
    return topics


def match_stream(
    request: HttpRequest, access: Access, state: str, show: Callable[[], Update]
) -> StreamResponse:
    """At a table it also records the reader's presence, and sends which seats are present."""
    topics, match = access_topics(access), access.match
    # Until the rematch, a finished table's seats can be asked for, so it matters who is there.
    is_closed = match.status == Match.Status.FINISHED and (match.rematch_id or match.purpose)
    if match.kind != Match.Kind.TABLE or is_closed:
        return stream(request, topics, state, show)
    presence_topic = presence.presence_topic(access.match_id)
    response = stream(request, (*topics, presence_topic), state, show)
    changed_topics: Set[str] = request.META.get(CHANGED_TOPICS, {EVERYTHING})
    response.is_present = bool(response.tab) and access.seat is not None
    # Not only on connecting: a watcher may have been given a seat.
    if response.is_present and changed_topics & {EVERYTHING, presence_topic}:
        lasts = presence.HELD_FOR if CHANGED_TOPICS in request.META else presence.POLLED_FOR
        with suppress(DatabaseError):  # A full disk is no reason to stop showing the match.
            presence.arrive(access, response.tab, in_view="hidden" not in request.GET, lasts=lasts)
    if changed_topics & {EVERYTHING, presence_topic}:
        # By correspondence nobody is marked as absent.
        present = SEATS if match.is_correspondence else presence.seats_in_view(access.match_id)
        seats = " ".join(map(str, present)) or "nobody"
        if seats != response.seen.present:
            response.say("presence", seats, present=seats)
    return response


def _seen(request: HttpRequest) -> Seen:
    seen = request.META.get("HTTP_LAST_EVENT_ID") or request.GET.get("seen", "")
    return (
        Seen(*seen.split("/")[: len(Seen._fields)])
        if seen.isascii() and seen.isprintable()
        else Seen()
    )


def answers_polls(view: MatchView) -> MatchView:
    """Answer `?since=VERSION` with 204 and one query while the match still stands there.

    Only for a reader whom the page lets in: one with access to a match of the route's kind.
    Anyone else gets the view's own refusal.
    """

    @wraps(view)
    def wrapper(request: HttpRequest, match_id: UUID) -> HttpResponse:
        since, route = request.GET.get("since"), request.resolver_match
        if since and route and (access := access_if_any(request, match_id)):
            match = access.match
            if match.kind == route.app_name and since == str(match.version):
                return HttpResponse(
                    status=HTTPStatus.NO_CONTENT, headers={"Cache-Control": "no-store"}
                )
        return view(request, match_id)

    return wrapper
