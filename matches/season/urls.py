"""The season's routes. That of a notebook's own table is `notebook:statistics`."""

from django.urls import include, path

from .views import pages, people

_GROUP_PATTERNS = [
    path("", pages.table, name="group"),
    path("player/", pages.player, name="group-player"),
    path("season.xlsx", pages.workbook, name="group-workbook"),
    path("people/", people.people, name="group-people"),
]

app_name = "season"
urlpatterns = [
    path("notebook/statistics/player/", pages.player, name="player"),
    path("notebook/statistics/season.xlsx", pages.workbook, name="workbook"),
    path("notebook/people/", people.people, name="people"),
    path("group/<uuid:group_id>/season/", include(_GROUP_PATTERNS)),
]
