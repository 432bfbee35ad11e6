"""Wrong values in every field of every form, and in every query string."""

import re
from itertools import product
from pathlib import Path
from random import Random

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

import matches
from batak_site.benchmark.browser import Press, Reply
from matches.core.access.cookie import COOKIE_NAME
from matches.core.web.time_zone import ZONE_COOKIE
from tests.marks import exhaustive, slow

from .routes import ROUTES, address_of
from .world import make_world

pytestmark = pytest.mark.django_db

MISSING, A_FILE = "(missing)", "(a file)"
NUMBERS = ["-1", "0", "17", "1.5", "1e999", "NaN", "9" * 20, "9" * 5000, "²", "٣", "0x1", "1_0"]
WORDS = ["", " ", "\x00", "a\x00b", "İ" * 300, "🂡", "\u202e", "a\r\nb", "<b>", "%s{0}", "[]", "../"]
MOVES = ["play", "play X9", "swap SA", "draw 7 hearts", "announce", "99999.999", "None", "on"]
WRONG_VALUES = [*NUMBERS, *WORDS, *MOVES, ["1", "x"], MISSING, A_FILE]
values_per_field = pytest.mark.parametrize("values", [slow(1), exhaustive(4)])
# What the views read directly, which includes fields that only scripts send.
READ_BY_VIEWS = re.compile(
    r'(?:(?:GET|POST)(?:\.get\(|\[)|posted_number\(request, )"(\w+)"|"(\w+)" (?:not )?in request\.'
)


def kind_of(field):
    """Fields that differ only by a number, as the rows of a paper sheet do, are of one kind."""
    return re.sub(r"\d+", "", field)


def direct_fields():
    sources = Path(matches.__file__).parent.rglob("*.py")
    text = "".join(path.read_text(encoding="utf-8") for path in sources)
    return sorted({"".join(found) for found in READ_BY_VIEWS.findall(text)})


def forms_in(world):
    """For each kind of form on any page: what it would post, and the names of all its fields."""
    forms = {}
    for _name, address in world.addresses():
        response = world.visitor_for(address).get(address)
        page = Reply(response.status_code, [], response.getvalue(), 0)
        others = re.findall(r'<(?:input|select|textarea)[^>]* name="([^"]+)"', page.text)
        for press in page.presses:
            url = press.url or address
            names = {*press.fields, *(others if url == address else [])} - {"csrfmiddlewaretoken"}
            fields = sorted({kind_of(name): name for name in sorted(names)[::-1]}.values())
            route = re.sub(r"[\w-]{20,}|\d+", "", url)
            forms.setdefault((route, *map(kind_of, fields)), (press._replace(url=url), fields))
    return forms.values()


def spoilt(fields, **wrong):
    fields = {name: value for name, value in (fields | wrong).items() if value != MISSING}
    return {
        name: SimpleUploadedFile("x.csv", b"\xff\x00;;") if value == A_FILE else value
        for name, value in fields.items()
    }


class Trial:
    def __init__(self):
        self.world, self.rng, self.faults, self.statuses = make_world(), Random(0), set(), set()

    def send(self, method, press, **wrong):
        headers = {"Accept-Language": self.rng.choice(["tr", "en", "bg", "pl"])}
        headers |= self.rng.choice([{}, {"HX-Request": "true"}])
        visitor = self.world.visitor_for(press.url)
        with transaction.atomic():
            response = getattr(visitor, method)(
                press.url, spoilt(press.fields, **wrong), headers=headers
            )
            transaction.set_rollback(True)
        status = response.status_code
        self.statuses.add(status)
        unexplained = status >= 400 and status != 405 and not response.text.strip()
        if status >= 500 or unexplained:
            cause = repr(response.exc_info[1])[:200] if response.exc_info else status
            self.faults.add(f"{method} {press.url} {repr(wrong)[:200]}: {cause}")
        return status


@values_per_field
def test_every_form_refuses_wrong_values_in_words(values):
    trial = Trial()
    forms = forms_in(trial.world)
    assert len(forms) > 20
    for press, fields in forms:
        for field in fields:
            for value in ["a\x00b", *trial.rng.sample(WRONG_VALUES, values)]:
                trial.send("post", press, **{field: value})
    assert sorted(trial.faults) == []
    assert {302, 409, 422} <= trial.statuses


@values_per_field
@pytest.mark.parametrize("method", ["get", "post"])
def test_every_route_survives_wrong_values_in_all_that_a_view_reads(method, values):
    trial, fields = Trial(), direct_fields()
    assert {"since", "cursor", "version"} <= set(fields)
    for _name, address in trial.world.addresses():
        for _ in range(values):
            wrong = {name: trial.rng.choice([*NUMBERS, *WORDS, *MOVES]) for name in fields}
            if trial.send(method, Press(address, {}), **wrong) in (404, 405):
                break
    assert sorted(trial.faults) == []


def test_wrong_numbers_in_addresses_and_wrong_cookies_cause_no_crash():
    trial = Trial()
    numbered = [name for name, parameters in ROUTES.items() if "number" in parameters]
    for name, match_id in product(numbered, trial.world.parameters["match_id"]):
        for method, number in product(("get", "post"), (0, 16, 10**20)):
            trial.send(method, Press(address_of(name, match_id=match_id, number=number), {}))
    for cookie in (ZONE_COOKIE, "messages", settings.LANGUAGE_COOKIE_NAME, COOKIE_NAME):
        for value in ("", "Europe", "../", "%00", "x" * 300, "ü"):
            trial.world.owner.cookies[cookie] = value
            assert trial.send("get", Press(address_of("notebook:list"), {})) == 200
    assert sorted(trial.faults) == []
