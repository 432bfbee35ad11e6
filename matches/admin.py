"""The host may find and delete matches. Nothing can be edited, and no card or link is shown."""

import re
from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from matches.models import Match, Seat
from matches.rules.names import rough_key

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Match]
else:
    ModelAdmin = admin.ModelAdmin

_MATCH_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")

site = admin.AdminSite()
site.site_header = site.site_title = "Batak 3-5-8"


@admin.register(Match, site=site)
class MatchAdmin(ModelAdmin):
    list_display = ("players", "kind", "status", "deals_played", "started_at", "changed_at")
    list_filter = ("kind", "status", "changed_at")
    fields = ("id", *list_display)
    ordering = ("-changed_at",)
    search_fields = ("seats__name",)
    search_help_text = _("A player's name, or the address of a match.")
    view_on_site = False

    @admin.display(description=_("Players"))
    def players(self, match: Match) -> str:
        return " · ".join(name or "…" for name in match.names)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).prefetch_related("seats")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        if found := _MATCH_ID.search(search_term):
            return queryset.filter(pk=found[0]), False
        if name := search_term.strip():
            # Compared here, because the database does not know that IŞIL is Işıl.
            stored = Seat.objects.order_by().values_list("name", flat=True).distinct()
            key = rough_key(name)
            seats = Seat.objects.filter(name__in=[s for s in stored if key in rough_key(s)])
            queryset = queryset.filter(pk__in=seats.values("match"))
        return queryset, False

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[Any, Any, Any, Any]:
        """List the matches, without the hundreds of rows that go with each."""
        names = [self.players(match) for match in objs]
        return names, {self.opts.verbose_name_plural: len(names)}, set(), []

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Match | None = None) -> bool:
        return False
