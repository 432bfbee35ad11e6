from django.urls import include, path
from django.views.generic import TemplateView

from matches.views import home

urlpatterns = [
    path("", home.home, name="home"),
    path("settings/", TemplateView.as_view(template_name="settings.html"), name="settings"),
    path("", include("matches.urls.links")),
    path("", include("matches.urls.notebook")),
    path("", include("matches.urls.rules")),
    path("", include("matches.urls.install")),
    path("match/<uuid:match_id>/", include("matches.urls.review")),
    path("sheet/", include("matches.urls.sheet")),
    path("table/", include("matches.urls.table")),
]
