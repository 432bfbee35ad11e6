from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from matches.core.access.permissions import require_access
from matches.core.live.streams import Update, access_topics, stream, wants_stream
from matches.core.storage.writing import StaleError
from matches.core.web.posts import attempt, posted_number
from matches.models import Hint, Match, Role
from matches.table.actions.hints import ask_for_hint

TEMPLATE = "table/hint.html"


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def hint(request: HttpRequest, match_id: UUID) -> HttpResponse:
    """A POST asks the expert. Its answer follows on this address's stream."""
    access = require_access(request, match_id, kind=Match.Kind.TABLE, role=Role.PLAY)
    if request.method == "POST":
        with attempt(access.match) as outcome:
            asked = ask_for_hint(access, posted_number(request, "version"))
            return render(request, TEMPLATE, {"hint": asked})
        return render(request, TEMPLATE, {"refusal": outcome.refusal}, status=outcome.status)

    found = Hint.objects.filter(access=access, version=access.match.version).first()
    context = {"hint": found, "refusal": "" if found else str(StaleError())}
    if not wants_stream(request):
        return render(request, TEMPLATE, context)
    return stream(
        request,
        access_topics(access),
        "thinking" if found and not found.text else "answered",
        lambda: Update(render_to_string(TEMPLATE, context, request)),
    )
