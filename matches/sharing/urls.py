from django.urls import path

from matches.sharing.views import links, share

app_name = "links"
urlpatterns = [
    path("l/<slug:token>/", links.open_link, name="open"),
    path("match/<uuid:match_id>/share/", share.share, name="share"),
    path("match/<uuid:match_id>/share/replace/", share.replace, name="replace"),
    path("match/<uuid:match_id>/share/seat/", share.seat_link, name="seat"),
    path("match/<uuid:match_id>/share/free/", share.free, name="free"),
]
