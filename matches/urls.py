from django.urls import include, path

urlpatterns = [
    path("table/", include("matches.table.urls")),
    path("sheet/", include("matches.sheet.urls")),
    path("daily/", include("matches.daily.urls")),
    path("learn/", include("matches.learn.urls")),
    path("", include("matches.practice.urls")),
    path("", include("matches.home.urls")),
    path("", include("matches.sharing.urls")),
    path("", include("matches.notebook.urls")),
    path("", include("matches.season.urls")),
    path("", include("matches.groups.urls")),
    path("", include("matches.guide.urls")),
    path("match/<uuid:match_id>/", include("matches.review.urls")),
]
