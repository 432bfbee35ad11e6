from django.urls import path
from django.views.generic import RedirectView

app_name = "links"
urlpatterns = [
    path("l/<slug:token>/", RedirectView.as_view(url="/"), name="open"),
    path("match/<uuid:match_id>/share/", RedirectView.as_view(url="/"), name="share"),
]
