"""A table's invitation: taking an empty seat, asking for another, or watching."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _

from matches.core.attempts import Outcome, attempt, posted_number
from matches.core.cookie import device_digest
from matches.core.granting import accept, gives_more
from matches.core.live import Update, stream, wants_stream
from matches.core.notices import match_topic
from matches.core.visitors import access_if_any, notebook_for_writing, notebook_if_any
from matches.models import Device, Link, Match, Role, SeatRequest
from matches.table.actions.asking import ask_for_seat, withdraw_request
from matches.table.actions.seating import take_seat
from matches.table.forms import TakeSeatForm
from matches.table.state import free_seats
from matches.table.views.replies import enter_table


def invitation(request: HttpRequest, link: Link, invited_to: Match) -> HttpResponse:
    # The link in the family's chat is still that of the evening's first match.
    match = invited_to
    while match.rematch:
        match = match.rematch
    is_seated = not gives_more(Role.PLAY, access_if_any(request, match.pk))
    asked = match.seat_requests.filter(device__digest=device_digest(request)).order_by("pk").last()
    is_open = asked and not asked.answer and asked.until > timezone.now() and not is_seated
    if wants_stream(request):
        return _stream(request, match, asked if is_open else None)
    if is_seated:
        return redirect(match)
    if asked and is_open and request.method != "POST":
        others = match.accesses.filter(role=Role.PLAY).exclude(seat=asked.seat)
        context = {"match": match, "asked": asked, "others_can_answer": others.exists()}
        return render(request, "sharing/asking.html", context)
    return _offer(request, link, match, _why_not(asked) if request.method != "POST" else "")


def _offer(request: HttpRequest, link: Link, match: Match, last_answer: str) -> HttpResponse:
    notebook, outcome = notebook_if_any(request), Outcome()
    form = TakeSeatForm(initial={"name": notebook.own_name if notebook else ""})
    if request.method == "POST":
        with attempt(match) as outcome:
            if answer := _press_without_name(request, link, match):
                return answer
            wanted = posted_number(request, "take_over")
            others = [name for seat, name in enumerate(match.names) if seat != wanted]
            form = TakeSeatForm(request.POST, seated=others)
            if form.is_valid():
                return _sit_down(request, link, match, form.cleaned_data["name"], wanted)
    has_room = match.pk == link.match_id and match.status == Match.Status.SEATING
    context = {
        "match": match,
        "form": form,
        "has_room": has_room,
        "players": [seat for seat in match.seats.all() if seat.name and not seat.is_bot],
        "free_seats": [] if has_room else free_seats(match),
        "may_watch": match.pk == link.match_id,
        "refusal": outcome.refusal or last_answer,
    }
    status = 422 if form.errors else outcome.status
    return render(request, "sharing/join.html", context, status=status)


def _press_without_name(request: HttpRequest, link: Link, match: Match) -> HttpResponse | None:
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


def _sit_down(
    request: HttpRequest, link: Link, match: Match, name: str, wanted: int | None
) -> HttpResponse:
    if wanted is None and match.pk == link.match_id:
        take_seat(link, match, notebook_for_writing(request), name)
        return enter_table(match.pk)
    ask_for_seat(link, match, _device(request), wanted, name)
    return redirect(link)


def _device(request: HttpRequest) -> Device:
    return notebook_for_writing(request).devices.get(digest=device_digest(request))


def _why_not(asked: SeatRequest | None) -> str:
    reasons: dict[str, str] = {
        "": _("Nobody has answered. Ask again when someone is at the table."),
        SeatRequest.Answer.REFUSED: _("A player has said no."),
        SeatRequest.Answer.DROPPED: _("The seat has changed hands meanwhile."),
    }
    return reasons.get(asked.answer, "") if asked else ""


def _stream(request: HttpRequest, match: Match, waiting: SeatRequest | None) -> HttpResponse:
    """It says only that the wait is over. The page then loads again, and finds out how."""

    def show() -> Update:
        return Update(render_to_string("sharing/request.html", {"asked": waiting}, request))

    response = stream(request, [match_topic(match.pk)], str(waiting and waiting.pk), show)
    response.outdated_at = waiting.until if waiting else None
    return response
