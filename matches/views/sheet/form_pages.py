"""What the sheet's pages with one form have in common."""

from http import HTTPStatus
from typing import Any

from django.forms import Form
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from matches.views.writes import Outcome

form_page = require_http_methods(["GET", "HEAD", "POST"])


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
    context |= {"form": form, "refusal": outcome.refusal}
    return render(request, template, context, status=status)
