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

from matches.core.web.time_zone import in_reader_zone
from matches.records.workbook import XLSX_TYPE
from matches.season.annals import Annals, Contestant
from matches.season.books import open_book
from matches.season.careers import careers, duels
from matches.season.chart import course_of
from matches.season.deals import Deals
from matches.season.forms import SpanForm
from matches.season.seasons import Season
from matches.season.workbook import season_workbook

PLAYERS_PER_PAGE = 30
_KEPT_WITH_DATES = ("against", "game", "player", "level")


class _Reading:
    """The season that a request asks for."""

    def __init__(self, request: HttpRequest, group_id: UUID | None) -> None:
        self.request, self.book = request, open_book(request, group_id)
        self.annals, self.form = Annals(self.book.owner), SpanForm(request.GET)
        self.results = self.annals.results()
        against, game = request.GET.get("against", ""), request.GET.get("game", "")
        self.season = Season(self.results, self.form.span, against, game)

    def asked_for(self) -> Contestant | None:
        """Also by a former name, so that a link outlives a rename."""
        name, level = self.request.GET.get("player", ""), self.request.GET.get("level", "")
        for each in (Contestant(name, level), Contestant(self.annals.people.name_of(name), level)):
            if any(each in result.players for result in self.results):
                return each
        return None

    def render(self, template: str, **context: Any) -> HttpResponse:
        me = self.annals.people.me
        context |= {"season": self.season, "span_form": self.form, "me": me and Contestant(me)}
        # The form for the dates keeps the rest of the address.
        others = (item for item in self.request.GET.items() if item[0] in _KEPT_WITH_DATES)
        context["kept_query"] = list(others)
        return render(self.request, template, self.book.context | context)


@require_safe
@never_cache
@in_reader_zone
def table(request: HttpRequest, group_id: UUID | None = None) -> HttpResponse:
    reading = _Reading(request, group_id)
    pages = Paginator(careers(reading.season.results), PLAYERS_PER_PAGE)
    return reading.render(
        "season/table.html",
        frame="season/group_frame.html" if group_id else "notebook/tabbed.html",
        page=pages.get_page(request.GET.get("page")),
        has_people=bool(reading.annals.people.uses),
    )


@require_safe
@never_cache
@in_reader_zone
def player(request: HttpRequest, group_id: UUID | None = None) -> HttpResponse:
    """Without a name in the query, the page of the season's leader."""
    reading = _Reading(request, group_id)
    everyone = careers(reading.season.results)
    if "player" in request.GET:
        chosen = reading.asked_for()
    else:
        chosen = everyone[0].player if everyone else None
    if chosen is None:
        return redirect(reading.book.urls["table"])
    context: dict[str, Any] = {"player": chosen, "ranked": len(everyone)}
    if career := next((each for each in everyone if each.player == chosen), None):
        context |= {
            "career": career,
            "course": course_of(career),
            "duels": duels(career),
            "deals": Deals(career),
        }
    return reading.render("season/player.html", **context)


@require_safe
@never_cache
@in_reader_zone
def workbook(request: HttpRequest, group_id: UUID | None = None) -> HttpResponse:
    reading = _Reading(request, group_id)
    words = ["batak", reading.book.group, _("Season"), *reading.season.span]
    stem = slugify(" ".join(str(word) for word in words if word).replace("ı", "i"))
    saved_as = {"Content-Disposition": content_disposition_header(True, f"{stem}.xlsx") or ""}
    return HttpResponse(season_workbook(reading.season), content_type=XLSX_TYPE, headers=saved_as)
