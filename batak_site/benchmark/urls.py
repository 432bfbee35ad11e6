"""The site, with a view that does nothing to measure the others against."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.urls import include, path


def bare(request: HttpRequest) -> HttpResponse:
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


urlpatterns = [path("bare/", bare), path("", include("batak_site.urls"))]
