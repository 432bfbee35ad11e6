from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from matches.core.access.permissions import require_access
from matches.core.web.posts import attempt, posted_number, write_conditions_from
from matches.practice.retries import start_retry
from matches.review.views.parts import require_deal


@require_POST
def try_again(request: HttpRequest, match_id: UUID, number: int) -> HttpResponse:
    access, key = require_access(request, match_id), write_conditions_from(request).idempotency_key
    entries = require_deal(access.match, number)
    with attempt() as outcome:
        seat = start_retry(access, entries, posted_number(request, "at"), key)
        if seat != access.own_seat:
            name = access.match.names[seat]
            messages.info(request, _("You are playing %(name)s’s cards.") % {"name": name})
    if outcome.refusal:
        messages.error(request, outcome.refusal)
        return redirect("review:deal", match_id, number)
    return redirect("table:page", key)
