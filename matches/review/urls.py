from django.urls import path

from matches.review.views import parts, replay

app_name = "review"
urlpatterns = [
    path("deal/<int:number>/", replay.deal, name="deal"),
    path("deal/<int:number>/par/", parts.par, name="par"),
    path("luck/", parts.luck, name="luck"),
    path("review/", parts.work, name="work"),
]
