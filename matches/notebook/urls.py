from django.urls import path

from matches.imports import views as imports
from matches.notebook.views import devices, downloads, link, match, name, pages
from matches.season.views import pages as season_pages

app_name = "notebook"
urlpatterns = [
    path("notebook/", pages.match_list, name="list"),
    path("notebook/statistics/", season_pages.table, name="statistics"),
    path("notebook/download/", downloads.notebook_file, name="download"),
    path("notebook/files/", imports.files, name="upload"),
    path("notebook/files/template.xlsx", downloads.template, name="template"),
    path("notebook/files/<uuid:upload_id>/", imports.preview, name="preview"),
    path("notebook/copies/", imports.conflicts, name="conflicts"),
    path("notebook/name/", name.own_name, name="own-name"),
    path("notebook/devices/", devices.devices, name="devices"),
    path("notebook/devices/replace/", devices.replace, name="replace-link"),
    path("notebook/devices/name/", devices.name, name="name-device"),
    path("notebook/devices/shut-out/", devices.remove, name="shut-out"),
    path("notebook/link/", devices.devices, name="link"),
    path("notebook/link.txt", link.as_file, name="link-file"),
    path("l/notebook/<slug:token>/", link.join, name="join"),
    path("match/<uuid:match_id>/", match.summary, name="summary"),
    path("match/<uuid:match_id>/date/", match.redate, name="date"),
    path("match/<uuid:match_id>/delete/", match.delete, name="delete"),
    path("match/<uuid:match_id>/record.json", downloads.record, name="record"),
    path("match/<uuid:match_id>/sheet.csv", downloads.sheet, name="sheet"),
    path("match/<uuid:match_id>/sheet.xlsx", downloads.workbook, name="workbook"),
]
