from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [
    path("rules/", RedirectView.as_view(url="/"), name="rules"),
    path(
        "match/<uuid:match_id>/rules/<slug:topic>/",
        RedirectView.as_view(url="/"),
        name="rule-topic",
    ),
]
