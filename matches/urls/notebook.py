from django.urls import path
from django.views.generic import RedirectView

app_name = "notebook"
urlpatterns = [
    path("notebook/", RedirectView.as_view(url="/"), name="list"),
    path("l/notebook/<slug:token>/", RedirectView.as_view(url="/"), name="join"),
    path("match/<uuid:match_id>/", RedirectView.as_view(url="/"), name="summary"),
]
