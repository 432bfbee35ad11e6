from django.urls import path

from matches.views import rules

urlpatterns = [
    path("rules/", rules.page, name="rules"),
    path("match/<uuid:match_id>/rules/<slug:topic>/", rules.topic, name="rule-topic"),
]
