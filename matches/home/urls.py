from django.urls import path
from django.views.generic import TemplateView

from matches.home import install, views

urlpatterns = [
    path("", views.home, name="home"),
    path("settings/", TemplateView.as_view(template_name="home/settings.html"), name="settings"),
    path("manifest.webmanifest", install.manifest, name="manifest"),
    path("service-worker.js", install.service_worker, name="service-worker"),
    path("offline/", install.offline, name="offline"),
]
