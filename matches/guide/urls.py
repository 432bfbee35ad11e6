from django.urls import path

from matches.guide import views

urlpatterns = [
    path("rules/", views.page, name="rules"),
]
