from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from matches.bots.hints import Hint, hint_for
from matches.core.attempts import attempt, posted_number
from matches.core.visitors import require_access
from matches.core.writing import RefusedError, StaleError
from matches.models import Access, Match, Role
from matches.table.state import load_table
from matches.wording.hints import explain_hint


@require_POST
def hint(request: HttpRequest, match_id: UUID) -> HttpResponse:
    """The expert's choice for the reader. A POST because it is work, though it stores nothing."""
    access = require_access(request, match_id, kind=Match.Kind.TABLE, role=Role.PLAY)
    with attempt(access.match) as outcome:
        found, names = _find_hint(access, posted_number(request, "version"))
        context = {"move": str(found.move), "text": explain_hint(found, names)}
        return render(request, "table/hint.html", context)
    return render(request, "table/hint.html", {"text": outcome.refusal}, status=outcome.status)


def _find_hint(access: Access, version: int | None) -> tuple[Hint, tuple[str, ...]]:
    match = access.match
    table = load_table(match) if match.status == Match.Status.RUNNING else None
    if table is None or not table.is_alone_with_bots(access.seat):
        raise RefusedError(_("Hints are for a match against bots."))
    view = table.deal.view(access.seat)
    if version != match.version or not view.on_turn:
        raise StaleError
    # Seeded by the version, so that asking twice gives the same advice.
    return hint_for(view, match.version), table.names
