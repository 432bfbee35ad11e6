"""The rules: all of them for a newcomer, or one step under a match's house rules."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.core.visitors import require_access, wants_fragment
from matches.guide.examples import RuleExamples
from matches.rules import HouseRules

# The steps of a deal, in order. Each has its text in `templates/guide/steps/`.
TOPICS = {
    "pas": _("Announcement and pas"),
    "kupon": _("The kupon"),
    "draws": _("Drawing cards"),
    "play": _("Playing the tricks"),
    "score": _("The score"),
}


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    rules = HouseRules()
    context = {"topics": TOPICS, "rules": rules, "examples": RuleExamples(rules)}
    return render(request, "guide/page.html", context)


@require_safe
@never_cache
def topic(request: HttpRequest, match_id: UUID, topic: str) -> HttpResponse:
    match = require_access(request, match_id).match
    if topic not in TOPICS:
        raise Http404
    context = {
        "match": match,
        "topic": topic,
        "title": TOPICS[topic],
        "rules": match.rules,
        "examples": RuleExamples(match.rules),
    }
    template = "guide/dialog.html" if wants_fragment(request) else "guide/topic_page.html"
    return render(request, template, context)
