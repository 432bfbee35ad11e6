"""Who is given a notebook's cookie, and who keeps the one they have."""

import re
from copy import deepcopy
from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse

from matches.bots import Level
from matches.core.access.cookie import COOKIE_NAME
from matches.models import Device, Link, Match, Role
from matches.rules import HouseRules
from matches.table.actions.opening import open_table
from matches.table.actions.seating import offer_seat_move
from tests.hosting.world import make_world

from .helpers import make_sheet, notebook_of

pytestmark = pytest.mark.django_db

QUICK = reverse("table:quick")


@pytest.fixture
def browser():
    return Client(enforce_csrf_checks=True)


def form_on(browser, address):
    hidden = r'name="(csrfmiddlewaretoken|request_id)" value="(\w+)"'
    return dict(re.findall(hidden, browser.get(address).text))


def twin_of(browser):
    """Sends the same cookies, but its replies never reach `browser`."""
    twin = Client(enforce_csrf_checks=True)
    twin.cookies = deepcopy(browser.cookies)
    return twin


def table_of(client, *others):
    return open_table(notebook_of(client), uuid4(), "Ayşe", others, HouseRules())


@pytest.mark.slow
def test_no_visit_sets_a_new_cookie():
    for _, address in make_world().addresses():
        assert COOKIE_NAME not in Client().get(address).cookies, address


def test_a_visit_renews_the_cookie_for_over_a_year(browser):
    given = browser.post(QUICK, form_on(browser, "/")).cookies[COOKIE_NAME]
    renewed = browser.get("/").cookies[COOKIE_NAME]
    assert renewed.value == given.value
    assert min(given["max-age"], renewed["max-age"]) > 365 * 24 * 60 * 60
    assert (given["httponly"], given["samesite"]) == (True, "Lax")


def test_a_browser_that_withholds_its_cookies_once_keeps_its_notebook(browser):
    sheet, bare = make_sheet(browser), Client()
    form_on(browser, "/")
    form = form_on(bare, "/")
    # The reply brings a new CSRF cookie, and its form is then sent with all cookies.
    browser.cookies.update(bare.cookies)
    assert browser.post(QUICK, form).status_code == 302
    assert browser.get(sheet.get_absolute_url()).status_code == 200
    assert Device.objects.get().notebook.accesses.count() == 2


def test_a_form_sent_without_any_cookie_sets_none(browser):
    reply = Client(enforce_csrf_checks=True).post(QUICK, form_on(browser, "/"))
    assert reply.status_code == 403
    assert COOKIE_NAME not in reply.cookies


def test_the_language_switch_sets_none(browser):
    form = form_on(browser, "/")
    twin_of(browser).post(QUICK, form)
    reply = browser.post(reverse("set_language"), {**form, "language": "tr"})
    assert reply.status_code == 302
    assert COOKIE_NAME not in reply.cookies


@pytest.mark.parametrize("name", ["", "Ayşe"], ids=["by the form", "by the table"])
def test_a_refused_write_sets_none(client, browser, name):
    link = table_of(client, None, None).links.get(role=Role.PLAY).get_absolute_url()
    reply = browser.post(link, {**form_on(browser, link), "name": name})
    assert reply.status_code == 422
    assert COOKIE_NAME not in reply.cookies


def test_a_first_write_sent_twice_makes_one_notebook_and_one_match(browser):
    form = form_on(browser, "/")
    lost, arrived = twin_of(browser).post(QUICK, form), browser.post(QUICK, form)
    assert lost.url == arrived.url
    assert (Device.objects.count(), Match.objects.count()) == (1, 1)
    assert browser.get(arrived.url).status_code == 200


def test_a_first_seat_taken_twice_is_one_seat(client, browser):
    table = table_of(client, None, None)
    link = table.links.get(role=Role.PLAY).get_absolute_url()
    form = {**form_on(browser, link), "name": "Can"}
    twin_of(browser).post(link, form)
    assert browser.post(link, form, follow=True).status_code == 200
    assert (Device.objects.count(), table.accesses.count()) == (2, 2)


def test_a_double_tap_on_a_link_that_works_once_does_not_lose_the_seat(client, browser):
    table = table_of(client, Level.CLUB, Level.CLUB)
    offer_seat_move(table.accesses.get())
    link = Link.objects.get(seat=0).get_absolute_url()
    form = form_on(browser, link)
    twin_of(browser).post(link, form)
    assert browser.post(link, form).status_code == 404
    assert notebook_of(browser).accesses.get().seat == 0


def test_the_cookie_takes_the_form_the_csrf_cookie_and_the_servers_key(browser, settings):
    def cookie(sender, fields):
        return twin_of(sender).post(QUICK, fields).cookies[COOKIE_NAME].value

    form, stranger = form_on(browser, "/"), Client()
    cookies = {
        cookie(browser, form),
        cookie(browser, form_on(browser, "/")),
        cookie(stranger, {**form_on(stranger, "/"), "request_id": form["request_id"]}),
    }
    settings.SECRET_KEY = "another server's"
    assert len(cookies | {cookie(browser, form)}) == 4


def test_a_later_page_does_not_give_away_the_cookie(browser):
    devices, twin = reverse("notebook:devices"), twin_of(browser)
    form = form_on(twin, devices)
    given = twin_of(twin).post(devices, form).cookies[COOKIE_NAME].value
    assert twin.post(devices, form_on(twin, devices)).cookies[COOKIE_NAME].value != given
