"""What pages with one form have in common."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from .attempts import Outcome
from .visitors import wants_fragment


def form_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Where htmx has sent the form, the page's script follows the redirect (form-page.js)."""

    @require_http_methods(["GET", "HEAD", "POST"])
    @wraps(view)
    def wrapper(request: HttpRequest, **parameters: Any) -> HttpResponse:
        response = view(request, **parameters)
        if wants_fragment(request) and isinstance(response, HttpResponseRedirect):
            return HttpResponseClientRedirect(response.url)
        return response

    return wrapper


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def show_form(
    request: HttpRequest, template: str, form: Form, outcome: Outcome, **context: Any
) -> HttpResponse:
    """Blank, or as it was typed and with the reason why it was refused."""
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else outcome.status
    # On a phone the fault may lie far below the fold.
    if faulty := next((field for field in form if field.errors), None):
        faulty.field.widget.attrs["autofocus"] = True
    context |= {"form": form, "refusal": outcome.refusal, "error": outcome.error}
    return render(request, template, context, status=status)
