"""Helpers for views that write: reading the POST, running the action, showing a refusal."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from http import HTTPStatus
from typing import Any
from uuid import NAMESPACE_URL, uuid4, uuid5

from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from matches.core.access.cookie import device_digest
from matches.core.access.permissions import wants_fragment
from matches.core.storage.writing import RefusedError, RepeatedError, StaleError, WriteConditions
from matches.models import Match
from matches.rules import RuleError
from matches.wording.faults import explain

_NOT_PART_OF_THE_WRITE = {"csrfmiddlewaretoken", "version", "tab", "waited"}


def posted_number(request: HttpRequest, name: str) -> int | None:
    text = request.POST.get(name, "")
    return int(text) if re.fullmatch(r"[0-9]{1,15}", text) else None


def write_conditions_from(request: HttpRequest) -> WriteConditions:
    """Reads the fields of `{% write_conditions %}`.

    The idempotency key covers all fields, so another button of the same page is another write.
    """
    fields = sorted(item for item in request.POST.lists() if item[0] not in _NOT_PART_OF_THE_WRITE)
    if request.POST.get("request_id"):
        key = uuid5(NAMESPACE_URL, ascii((device_digest(request), request.path, fields)))
    else:
        key = uuid4()
    return WriteConditions(key, posted_number(request, "version"), device_digest(request))


@dataclass
class Outcome:
    refusal: str = ""
    status: HTTPStatus = HTTPStatus.OK
    error: RefusedError | None = None
    # The match whose players' names a refusal may use.
    match: Match | None = None


@contextmanager
def attempt(match: Match | None = None) -> Iterator[Outcome]:
    """Run an action. A refusal ends the block and is worded in the outcome; a repeat is success."""
    outcome = Outcome(match=match)
    try:
        yield outcome
    except RepeatedError:
        pass
    except RefusedError as error:
        stale = isinstance(error, StaleError)
        outcome.refusal, outcome.error = str(error), error
        outcome.status = HTTPStatus.CONFLICT if stale else HTTPStatus.UNPROCESSABLE_ENTITY
    except RuleError as error:
        outcome.refusal = explain(error, outcome.match.names if outcome.match else ())
        outcome.status = HTTPStatus.UNPROCESSABLE_ENTITY


def form_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Decorates a form's view. For htmx, a redirect becomes a header that form-page.js follows."""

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
    """Render the form's page. After a refusal it has what was typed, and the reason."""
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else outcome.status
    # On a phone the fault may lie far below the fold.
    if faulty := next((field for field in form if field.errors), None):
        faulty.field.widget.attrs["autofocus"] = True
    context |= {"form": form, "refusal": outcome.refusal, "error": outcome.error}
    return render(request, template, context, status=status)
