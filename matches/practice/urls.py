from django.urls import path
from django.views.generic import RedirectView

from matches.practice import views

app_name = "practice"
urlpatterns = [
    path(
        "practice/",
        RedirectView.as_view(pattern_name="learn:index", query_string=True),
        name="overview",
    ),
    path("practice/puzzle/", views.puzzle, name="puzzle"),
    path("practice/refresh/", views.refresh, name="refresh"),
    path("match/<uuid:match_id>/deal/<int:number>/again/", views.try_again, name="retry"),
]
