"""From a POST to an action, and from a refusal to a sentence."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from uuid import NAMESPACE_URL, uuid4, uuid5

from django.http import HttpRequest

from matches.models import Match
from matches.rules import RuleError
from matches.wording.faults import explain

from .cookie import device_digest
from .writing import RefusedError, RepeatedError, StaleError, Ticket

_NOT_PART_OF_THE_WRITE = {"csrfmiddlewaretoken", "version", "tab"}


def posted_number(request: HttpRequest, name: str) -> int | None:
    text = request.POST.get(name, "")
    return int(text) if re.fullmatch(r"[0-9]{1,15}", text) else None


def ticket_from(request: HttpRequest) -> Ticket:
    """Reads the fields of `{% ticket %}`.

    The key covers the whole form, so that another button on an old page is no repeat.
    """
    fields = sorted(item for item in request.POST.lists() if item[0] not in _NOT_PART_OF_THE_WRITE)
    if request.POST.get("request_id"):
        key = uuid5(NAMESPACE_URL, ascii((device_digest(request), request.path, fields)))
    else:
        key = uuid4()
    return Ticket(key, posted_number(request, "version"))


@dataclass
class Outcome:
    refusal: str = ""
    status: HTTPStatus = HTTPStatus.OK
    error: RefusedError | None = None
    # Its names go into the refusal.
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
