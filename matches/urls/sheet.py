from django.urls import path
from django.views.generic import RedirectView

app_name = "sheet"
urlpatterns = [
    path("new/", RedirectView.as_view(url="/"), name="new"),
    path("<uuid:match_id>/", RedirectView.as_view(url="/"), name="page"),
]
