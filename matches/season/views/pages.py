"""The season's table, a player's page, and the spreadsheet."""

from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.core.access.permissions import wants_fragment
from matches.core.web.time_zone import in_reader_zone
from matches.records.workbook import XLSX_TYPE
from matches.season.careers import careers, head_to_head
from matches.season.chart import points_chart
from matches.season.deals import DealStats
from matches.season.forms import DateRangeForm
from matches.season.history import Contestant, MatchHistory
from matches.season.scope import scope_for
from matches.season.selection import Season
from matches.season.workbook import season_workbook

PLAYERS_PER_PAGE = 30
_OTHER_PARAMETERS = ("against", "game", "player", "level")


class _SeasonRequest:
    """The season that a request asks for."""

    def __init__(self, request: HttpRequest, group_id: UUID | None) -> None:
        self.request, self.scope = request, scope_for(request, group_id)
        self.history, self.form = MatchHistory(self.scope.owner), DateRangeForm(request.GET)
        self.results = self.history.results()
        against, game = request.GET.get("against", ""), request.GET.get("game", "")
        self.season = Season(self.results, self.form.dates, against, game)

    def player(self) -> Contestant | None:
        """The player in the query. A former name works too, so that links survive a rename."""
        name, level = self.request.GET.get("player", ""), self.request.GET.get("level", "")
        for each in (Contestant(name, level), Contestant(self.history.people.name_of(name), level)):
            if any(each in result.players for result in self.results):
                return each
        return None

    def render(self, template: str, **context: Any) -> HttpResponse:
        me = self.history.people.me
        context |= {"season": self.season, "dates_form": self.form, "me": me and Contestant(me)}
        context["people"] = self.history.people
        # The dates' form sends these again, as hidden fields.
        others = (item for item in self.request.GET.items() if item[0] in _OTHER_PARAMETERS)
        context["kept_query"] = list(others)
        return render(self.request, template, self.scope.context | context)


@require_safe
@never_cache
@in_reader_zone
def table(request: HttpRequest, group_id: UUID | None = None) -> HttpResponse:
    asked = _SeasonRequest(request, group_id)
    pages = Paginator(careers(asked.season.results), PLAYERS_PER_PAGE)
    return asked.render(
        "season/parts/standings.html" if wants_fragment(request) else "season/table.html",
        page=pages.get_page(request.GET.get("page")),
        has_people=bool(asked.history.people.uses),
    )


@require_safe
@never_cache
@in_reader_zone
def player(request: HttpRequest, group_id: UUID | None = None) -> HttpResponse:
    """Without a name in the query, the page of the season's leader."""
    asked = _SeasonRequest(request, group_id)
    everyone = careers(asked.season.results)
    if "player" in request.GET:
        chosen = asked.player()
    else:
        chosen = next((career.player for career in everyone), None)
    if chosen is None:
        return redirect(asked.scope.urls["table"])
    context: dict[str, Any] = {"player": chosen, "ranked": len(everyone)}
    context["in_details"] = wants_fragment(request)
    if career := next((each for each in everyone if each.player == chosen), None):
        context |= {
            "career": career,
            "chart": points_chart(career),
            "head_to_head": head_to_head(career),
            "deals": DealStats(career),
        }
    return asked.render("season/player.html", **context)


@require_safe
@never_cache
@in_reader_zone
def workbook(request: HttpRequest, group_id: UUID | None = None) -> HttpResponse:
    asked = _SeasonRequest(request, group_id)
    words = ["batak", asked.scope.group, _("Season"), *asked.season.dates]
    stem = slugify(" ".join(str(word) for word in words if word).replace("ı", "i"))
    saved_as = {"Content-Disposition": content_disposition_header(True, f"{stem}.xlsx") or ""}
    return HttpResponse(season_workbook(asked.season), content_type=XLSX_TYPE, headers=saved_as)
