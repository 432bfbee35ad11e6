from django.urls import path
from django.views.generic import RedirectView

app_name = "review"
urlpatterns = [
    path("deal/<int:number>/", RedirectView.as_view(url="/"), name="deal"),
    path("deal/<int:number>/par/", RedirectView.as_view(url="/"), name="par"),
    path("luck/", RedirectView.as_view(url="/"), name="luck"),
    path("review/", RedirectView.as_view(url="/"), name="work"),
]
