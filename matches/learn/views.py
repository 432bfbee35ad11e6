"""The Learn page, and the way back to an invitation."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from matches.learn.cookies import remember_invitation, remembered_invitation
from matches.practice.views import overview

index = overview


@require_safe
@never_cache
def resume(request: HttpRequest) -> HttpResponse:
    return redirect("rules")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: HttpRequest) -> HttpResponse:
    """A POST leaves an invitation for the lessons, and a GET returns to it."""
    if request.method == "POST":
        response = redirect(reverse("learn:resume", query={"back": request.path}))
        remember_invitation(request, response, request.POST.get("token", ""))
        return response
    if link := remembered_invitation(request):
        return redirect(link)
    messages.error(request, _("This link no longer works. Ask for a new one."))
    return redirect("home")
