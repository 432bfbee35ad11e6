from django.urls import path

from matches.daily import views

app_name = "daily"
urlpatterns = [
    path("", views.today, name="today"),
    path("start/", views.start, name="start"),
    path("<uuid:match_id>/", views.result, name="result"),
]
