"""The rules: all those of a named game or of a match."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.core.access.permissions import require_access
from matches.core.forms.house_rules import local_game
from matches.guide.examples import RuleExamples
from matches.guide.family import comparison, members
from matches.rules import Game, HouseRules

# The steps of a deal, in the usual order. Each has its text in `templates/guide/steps/`.
TOPICS = {
    "pas": _("Calling trumps"),
    "kupon": _("The kitty"),
    "draws": _("Drawing cards"),
    "play": _("Playing the tricks"),
    "score": _("The score"),
}


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    if "match" in request.GET:
        return _match_page(request)
    game = next((each for each in Game if each == request.GET.get("game")), local_game())
    return render(request, "guide/page.html", game_context(game))


def game_context(game: Game) -> dict[str, Any]:
    return {"game": game, **_page_context(game.rules)}


@never_cache
def _match_page(request: HttpRequest) -> HttpResponse:
    try:
        match_id = UUID(request.GET["match"])
    except ValueError:
        raise Http404 from None
    match = require_access(request, match_id).match
    return render(request, "guide/page.html", {"match": match, **_page_context(match.rules)})


def _page_context(rules: HouseRules) -> dict[str, Any]:
    steps = [step for step in TOPICS if step != "draws"]
    after_draws = "pas" if rules.draw_early else "kupon" if rules.draw_first else "play"
    steps.insert(steps.index(after_draws), "draws")
    return {
        "topics": {step: TOPICS[step] for step in steps},
        "rules": rules,
        "examples": RuleExamples(rules),
        "members": members(),
        "comparison": comparison(),
    }
