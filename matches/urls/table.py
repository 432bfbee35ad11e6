from django.urls import path
from django.views.generic import RedirectView

app_name = "table"
urlpatterns = [
    path("new/", RedirectView.as_view(url="/"), name="new"),
    path("quick/", RedirectView.as_view(url="/"), name="quick"),
    path("<uuid:match_id>/", RedirectView.as_view(url="/"), name="page"),
]
