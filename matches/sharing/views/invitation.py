"""A table's invitation: taking an empty seat, asking for another, or watching."""

from datetime import datetime
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _

from matches.core.access.cookie import device_digest
from matches.core.access.links import accept
from matches.core.access.permissions import access_if_any, notebook_for_writing, notebook_if_any
from matches.core.forms.fields import OwnNameForm
from matches.core.live.absence import overdue_at
from matches.core.live.notifications import match_topic
from matches.core.live.presence import presence_topic
from matches.core.live.streams import Update, bookmark_of, stream, wants_stream
from matches.core.web.posts import Outcome, attempt, posted_number
from matches.models import Device, Link, Match, Role, SeatRequest
from matches.rules.names import same_name
from matches.table.actions.asking import ask_for_seat, withdraw_request
from matches.table.actions.seating import take_seat
from matches.table.screens.lobby import Lobby
from matches.table.state import claim_of, free_seats, is_vacant, others_can_allow, rules_key
from matches.table.views.replies import enter_table


class PendingRequest(NamedTuple):
    """What the asker's page says of an open request."""

    request: SeatRequest
    seat_is_held: bool
    has_others: bool
    others_can_allow: bool
    deal_is_running: bool
    outdated_at: datetime

    @property
    def state(self) -> str:
        shown = self.seat_is_held, self.has_others, self.others_can_allow, self.deal_is_running
        return ".".join(str(int(each)) for each in (self.request.pk, *shown))


def invitation(request: HttpRequest, link: Link, invited_to: Match) -> HttpResponse:
    # The link in the family's chat is still that of the evening's first match.
    match = invited_to
    while match.rematch:
        match = match.rematch
    access = access_if_any(request, match.pk)
    # Whoever can take a seat back does so at the table, and need not ask.
    is_seated = access is not None and (access.role == Role.PLAY or bool(claim_of(access)))
    asked = match.seat_requests.filter(device__digest=device_digest(request)).order_by("pk").last()
    is_open = asked and not asked.answer and asked.until > timezone.now() and not is_seated
    wait = _describe_pending(asked, match) if asked and is_open else None
    if wants_stream(request) and "lobby" in request.GET:
        return _stream_lobby(request, invited_to)
    if wants_stream(request):
        return _stream(request, match, wait)
    if is_seated:
        return redirect(match)
    if wait and request.method != "POST":
        return render(request, "sharing/asking.html", {"match": match, "wait": wait})
    return _offer(request, link, match, _refusal_reason(asked) if request.method != "POST" else "")


def _offer(request: HttpRequest, link: Link, match: Match, last_answer: str) -> HttpResponse:
    notebook, outcome = notebook_if_any(request), Outcome()
    own_name = notebook.own_name if notebook else ""
    form = OwnNameForm(initial={"name": own_name})
    if request.method == "POST":
        with attempt(match) as outcome:
            if answer := _handle_button(request, link, match):
                return answer
            wanted = posted_number(request, "take_over")
            others = [name for seat, name in enumerate(match.names) if seat != wanted]
            form = OwnNameForm(request.POST, seated=others)
            if form.is_valid():
                return _take_or_request_seat(
                    request, link, match, form.cleaned_data["name"], wanted
                )
        match.refresh_from_db()
    has_room = match.pk == link.match_id and match.status == Match.Status.SEATING
    is_taken = any(same_name(own_name, each) for each in match.names)
    context = {
        **landing_context(request, match),
        "form": form,
        "own_name": "" if is_taken or form.errors else own_name,
        "is_invited": has_room,
        "players": [seat for seat in match.seats.all() if seat.name and not seat.is_bot],
        "free_seats": [] if has_room else free_seats(match),
        "may_watch": match.pk == link.match_id,
        "refusal": outcome.refusal or last_answer,
    }
    status = 422 if form.errors else outcome.status
    return render(request, "sharing/join.html", context, status=status)


def landing_context(request: HttpRequest, match: Match) -> dict[str, Any]:
    """For `sharing/landing.html`."""
    return {
        "match": match,
        "lobby": Lobby(match, match.load_seats()),
        "rules_key": rules_key(match),
    }


def _stream_lobby(request: HttpRequest, match: Match) -> HttpResponse:
    """It never reloads the page, which could cut off the reply that brings a newcomer's cookie."""

    def show() -> Update:
        context = landing_context(request, match) | {"is_invited": True}
        return Update(render_to_string("sharing/table.html", context, request))

    return stream(request, [match_topic(match.pk)], str(match.version), show)


def _handle_button(request: HttpRequest, link: Link, match: Match) -> HttpResponse | None:
    if "watch" in request.POST:
        assert link.match is not None
        accept(link, link.match, notebook_for_writing(request), Role.WATCH)
        return redirect(link.match)
    if "withdraw" in request.POST:
        withdraw_request(match, device_digest(request))
    elif "seat" in request.POST:
        ask_for_seat(link, match, _device(request), posted_number(request, "seat"))
    else:
        return None
    return redirect(link)


def _take_or_request_seat(
    request: HttpRequest, link: Link, match: Match, name: str, wanted: int | None
) -> HttpResponse:
    if wanted is None and match.pk == link.match_id:
        take_seat(link, match, notebook_for_writing(request), name, request.POST.get("rules", ""))
        return enter_table(match.pk)
    ask_for_seat(link, match, _device(request), wanted, name)
    return redirect(link)


def _device(request: HttpRequest) -> Device:
    return notebook_for_writing(request).devices.get(digest=device_digest(request))


def _refusal_reason(asked: SeatRequest | None) -> str:
    reasons: dict[str, str] = {
        "": _("Nobody has answered. Ask again when someone is at the table."),
        SeatRequest.Answer.REFUSED: _("A player has said no."),
        SeatRequest.Answer.DROPPED: _("The seat has changed hands meanwhile."),
    }
    return reasons.get(asked.answer, "") if asked else ""


def _describe_pending(asked: SeatRequest, match: Match) -> PendingRequest:
    now, seat = timezone.now(), match.load_seats()[asked.seat]
    has_others = match.accesses.filter(role=Role.PLAY).exclude(seat=seat.index).exists()
    changes = filter(None, [seat.gone_at, overdue_at(match), asked.until])
    return PendingRequest(
        request=asked,
        seat_is_held=not is_vacant(match, seat),
        has_others=has_others,
        others_can_allow=has_others and others_can_allow(match, seat),
        deal_is_running=match.status == Match.Status.RUNNING,
        outdated_at=min((each for each in changes if each > now), default=asked.until),
    )


def _stream(request: HttpRequest, match: Match, wait: PendingRequest | None) -> HttpResponse:
    """Once the wait is over, the page loads again, and finds out how it ended."""
    # Also when the request has moved to a rematch, since an open stream keeps its first topics.
    if bookmark_of(request) not in ("", str(match.pk)):
        wait = None

    def show() -> Update:
        html = render_to_string("sharing/request.html", {"match": match, "wait": wait}, request)
        return Update(html, str(match.pk))

    topics = [match_topic(match.pk), presence_topic(match.pk)]
    response = stream(request, topics, wait.state if wait else "over", show)
    response.outdated_at = wait.outdated_at if wait else None
    return response
