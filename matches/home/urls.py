from django.urls import path

from matches.home import install, offline, pasted_links, views

urlpatterns = [
    path("", views.home, name="home"),
    path("open/", pasted_links.open_link, name="open-link"),
    path("settings/", views.me, name="settings"),
    path("manifest.webmanifest", install.manifest, name="manifest"),
    path("service-worker.js", install.service_worker, name="service-worker"),
    path("offline/", offline.shared, name="offline"),
    path("offline/own/", offline.own, name="offline-own"),
]
