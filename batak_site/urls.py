from django.urls import include, path

from batak_site import views
from matches import admin

urlpatterns = [
    path("", include("matches.urls")),
    path("language/", include("django.conf.urls.i18n")),
    path("health/", views.health_check, name="health"),
    path("admin/", admin.site.urls),
]

handler400 = views.bad_request
handler403 = views.forbidden
handler404 = views.not_found
handler500 = views.server_error
