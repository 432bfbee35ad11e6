"""A match's links: showing them, and replacing one that leaked."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from matches.core.access.permissions import refuse_guest, require_access
from matches.core.storage.writing import RefusedError
from matches.core.web.posts import attempt, posted_number
from matches.core.web.return_url import with_return_url
from matches.models import Link, Match, Role
from matches.sharing.actions import replace_link
from matches.table.actions.seating import free_seat, offer_seat_move
from matches.table.event_messages import changes_of_hands
from matches.table.state import claim_of, is_protected_from_stand_in


@require_safe
@never_cache
def share(request: HttpRequest, match_id: UUID) -> HttpResponse:
    """Nobody is shown a link that gives more than they have."""
    # Read before the check, so that someone who is being removed cannot see the new ones.
    links = {(link.role, link.seat): link for link in Link.objects.filter(match=match_id)}
    access = require_access(request, match_id)
    refuse_guest(access)
    match = _shareable(access.match)
    if access.via_group and not match.evening_id:
        # Its links would lead on to its rematches, which nobody has brought to the group.
        raise PermissionDenied(_("This match came with a group. Share the group’s link instead."))
    roles = dict.fromkeys([access.role, Role.WATCH.value])
    shown = [links[role, None] for role in roles if (role, None) in links]
    # A table's invitation lets people watch too, so it stands alone.
    first = 1 if access.role == Role.PLAY else len(shown)
    context = {
        "match": match,
        "access": access,
        "links": shown[:first],
        "other_links": shown[first:],
        "guests": _guests(match) if access.is_host and not match.is_over else [],
        "claim": claim_of(access),
        "changes": changes_of_hands(match),
        "seat_link": None if access.seat is None else links.get((Role.PLAY, access.seat)),
    }
    return render(request, "sharing/share.html", context)


def _shareable(match: Match) -> Match:
    if match.is_daily:
        raise PermissionDenied(_("The daily match has no links, since they would give it away."))
    if match.purpose:
        raise Http404
    return match


def _guests(match: Match) -> list[tuple[int, str]]:
    """For each guest's seat that may be freed, the id of the access and the seat's name."""
    holders = dict(match.accesses.filter(is_host=False).values_list("seat", "pk"))
    return [
        (holders[seat.index], seat.name)
        for seat in match.load_seats()
        if seat.index in holders and not is_protected_from_stand_in(match, seat)
    ]


@require_POST
def free(request: HttpRequest, match_id: UUID) -> HttpResponse:
    access = require_access(request, match_id, kind=Match.Kind.TABLE)
    if not access.is_host:
        raise PermissionDenied(_("Only the person who started the match can free a seat."))
    with attempt(access.match) as outcome:
        free_seat(access, posted_number(request, "holder"))
        return redirect(access.match)
    messages.error(request, outcome.refusal)
    return _to_share_page(request, match_id)


@require_POST
def replace(request: HttpRequest, match_id: UUID) -> HttpResponse:
    access = require_access(request, match_id)
    _shareable(access.match)
    if not access.is_host:
        raise PermissionDenied(_("Only the person who started the match can replace its links."))
    role = request.POST.get("role")
    with attempt(access.match) as outcome:
        if role not in (access.role, Role.WATCH):
            raise RefusedError(_("This match has no such link."))
        replace_link(access, Role(role), remove_guests="shut_out" in request.POST)
        messages.success(request, _("The old link no longer works. Here is the new one."))
    if outcome.refusal:
        messages.error(request, outcome.refusal)
    return _to_share_page(request, match_id)


@require_POST
def seat_link(request: HttpRequest, match_id: UUID) -> HttpResponse:
    access = require_access(request, match_id, role=Role.PLAY)
    with attempt(_shareable(access.match)):
        offer_seat_move(access)
    return _to_share_page(request, match_id, "seat")


def _to_share_page(request: HttpRequest, match_id: UUID, spot: str | None = None) -> HttpResponse:
    return redirect(
        with_return_url(request, reverse("links:share", args=[match_id], fragment=spot))
    )
