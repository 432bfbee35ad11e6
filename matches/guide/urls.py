from django.urls import path

from matches.guide import views

urlpatterns = [
    path("rules/", views.page, name="rules"),
    path("match/<uuid:match_id>/rules/<slug:topic>/", views.topic, name="rule-topic"),
]
