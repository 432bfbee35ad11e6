from django.urls import include, path

from matches.evenings.views.keep_score import keep_score
from matches.sheet import urls as sheet

# Keep score is the sheet's first page. It can also start an evening, which is a layer above.
sheet_patterns = [path("new/", keep_score, name="new"), *sheet.urlpatterns]

urlpatterns = [
    path("table/", include("matches.table.urls")),
    path("sheet/", include((sheet_patterns, sheet.app_name))),
    path("daily/", include("matches.daily.urls")),
    path("learn/", include("matches.learn.urls")),
    path("notifications/", include("matches.push.urls")),
    path("", include("matches.practice.urls")),
    path("", include("matches.home.urls")),
    path("", include("matches.sharing.urls")),
    path("", include("matches.notebook.urls")),
    path("", include("matches.season.urls")),
    path("", include("matches.groups.urls")),
    path("", include("matches.evenings.urls")),
    path("", include("matches.guide.urls")),
    path("match/<uuid:match_id>/", include("matches.review.urls")),
]
