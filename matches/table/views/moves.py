"""What a seated player can do. Each answers with the table as it then stands."""

from collections.abc import Callable
from functools import wraps
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from matches.core.access.permissions import require_access, wants_fragment
from matches.core.live.absence import is_idle
from matches.core.live.streams import MatchView, tab_of
from matches.core.storage.writing import RefusedError
from matches.core.web.posts import Outcome, attempt, posted_number, write_conditions_from
from matches.models import Match, Role
from matches.rules import Bury, Card, Move, Swap, parse_move
from matches.rules.cards import KUPON_SIZE
from matches.table.actions import asking, bots, playing, seating, standing_in
from matches.table.actions.pace import decline_pace, vote_for_pace
from matches.table.forms import parse_pace
from matches.table.state import Table, load_table
from matches.wording.table import burial_prompt

from .replies import answer_write


def seated_write(action: Callable[[HttpRequest, Match, int], Table | None]) -> MatchView:
    """Make a view of a function that acts for the reader's seat."""

    @require_POST
    @wraps(action)
    def view(request: HttpRequest, match_id: UUID) -> HttpResponse:
        table = None
        with attempt() as outcome, transaction.atomic():
            kind, role = Match.Kind.TABLE, Role.PLAY
            access = require_access(request, match_id, kind=kind, role=role, lock=True)
            assert access.seat is not None
            outcome.match = access.match
            table = action(request, access.match, access.seat)
        return answer_write(request, access, table, outcome)

    return view


@seated_write
def move(request: HttpRequest, match: Match, seat: int) -> Table:
    swaps_seen = posted_number(request, "swaps") or 0
    chosen, conditions = _posted_moves(request), write_conditions_from(request)
    # Once the minute is up a stream has no alarm set, and must see the move to set the next.
    tab = "" if is_idle(match) else tab_of(request)
    table = playing.make_move(match, seat, conditions, chosen, swaps_seen, tab=tab)
    has_scripts, is_public = wants_fragment(request), match.version != conditions.expected_version
    # A script reports taps on its own beat, so that swaps make no difference.
    if not has_scripts or (is_public and table.seats[seat].gone_at):
        standing_in.note_activity(table, seat)
    if not has_scripts and is_public:
        standing_in.note_lack_of_scripts(table, seat)
    return table


@seated_write
def claim(request: HttpRequest, match: Match, seat: int) -> Table:
    return playing.claim_the_rest(match, seat, write_conditions_from(request))


@seated_write
def take_back(request: HttpRequest, match: Match, seat: int) -> Table:
    return playing.take_back(
        match, seat, write_conditions_from(request), posted_number(request, "plays")
    )


@seated_write
def hand_to_bot(request: HttpRequest, match: Match, seat: int) -> Table:
    return standing_in.hand_to_bot(match, seat, write_conditions_from(request))


@seated_write
def ask_for_bot(request: HttpRequest, match: Match, seat: int) -> Table:
    return standing_in.ask_for_bot(match, seat, write_conditions_from(request))


@seated_write
def pace(request: HttpRequest, match: Match, seat: int) -> None:
    conditions = write_conditions_from(request)
    if "decline" in request.POST:
        decline_pace(match, seat, conditions, parse_pace(request.POST["decline"]))
    else:
        vote_for_pace(match, seat, conditions, parse_pace(request.POST.get("pace", "")))


@seated_write
def simpler_bot(request: HttpRequest, match: Match, seat: int) -> Table:
    return bots.move_for_failed_bot(match, write_conditions_from(request))


@seated_write
def come_back(request: HttpRequest, match: Match, seat: int) -> None:
    standing_in.take_seat_back(match, seat)


@require_POST
def answer_request(request: HttpRequest, match_id: UUID) -> HttpResponse:
    allow = "allow" in request.POST
    asked = posted_number(request, "allow") if allow else posted_number(request, "refuse")
    with attempt() as outcome, transaction.atomic():
        access = require_access(request, match_id, kind=Match.Kind.TABLE, lock=True)
        outcome.match = access.match
        if access.seat is not None:
            asking.answer_request(access.match, access.seat, asked, allow=allow)
        # Whoever has just handed their seat on may tap twice, and is shown the table.
        elif not access.unseated:
            raise PermissionDenied(_("You are watching this match, and cannot change it."))
    return answer_write(request, access, None, outcome)


@require_POST
def reclaim(request: HttpRequest, match_id: UUID) -> HttpResponse:
    access = require_access(request, match_id, kind=Match.Kind.TABLE)
    if access.seat is None and not access.unseated:
        raise PermissionDenied(_("You are watching this match, and cannot change it."))
    with attempt(access.match) as outcome:
        seating.reclaim_seat(access)
    return answer_write(request, access, None, outcome)


@require_POST
def tap_on(request: HttpRequest, match_id: UUID) -> HttpResponse:
    """Leave a deal's result. Watchers do this too."""
    table = None
    with transaction.atomic():
        access = require_access(request, match_id, kind=Match.Kind.TABLE, lock=True)
        seen = access.results_seen
        playing.see_result(access, posted_number(request, "number") or 0)
        if access.seat is not None and access.results_seen > seen:
            table = load_table(access.match)
            standing_in.note_tapping_on(table, access.seat)
    return answer_write(request, access, table, Outcome())


def _posted_moves(request: HttpRequest) -> list[Move]:
    if "burying" in request.POST:
        cards, count = request.POST.getlist("bury"), posted_number(request, "burying")
        if not cards or len(set(cards)) != count:
            raise RefusedError(burial_prompt(min(count or KUPON_SIZE, KUPON_SIZE)))
        return [Bury(Card.parse(card)) for card in cards]
    if "give" not in request.POST:
        return [parse_move(request.POST.get("move", ""))]
    if "take" not in request.POST:
        raise RefusedError(_("First tap the kitty card that you want."))
    return [Swap(Card.parse(request.POST["take"]), Card.parse(request.POST["give"]))]
