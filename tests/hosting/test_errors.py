import logging
from unittest import mock
from uuid import uuid4

import pytest
from django.test import Client

from batak_site.logs import redact
from matches.models import Link
from tests.core.helpers import make_sheet, visitor_by, write_conditions

pytestmark = pytest.mark.django_db


def browser(language, **options):
    return Client(headers={"Accept-Language": language}, raise_request_exception=False, **options)


def dead_link(language):
    return browser(language).get("/l/replaced/")


def oversized_form(language):
    return browser(language).post("/language/setlang/", {"a": [""] * 1001})


def expired_form(language):
    return browser(language, enforce_csrf_checks=True).post("/table/quick/")


def crash(language):
    with mock.patch(
        "matches.sharing.views.links.get_object_or_404", side_effect=KeyError("/l/t0ken/")
    ):
        return browser(language).get("/l/t0ken/")


@pytest.mark.parametrize(
    ("fail", "status", "english", "turkish"),
    [
        (oversized_form, 400, "did not arrive properly", "düzgün ulaşmadı"),
        (expired_form, 403, "reload the page", "sayfayı yenile"),
        (dead_link, 404, "Ask a player for a new one", "yeni bağlantıyı iste"),
        (crash, 500, "The fault is ours", "Hata bizde"),
    ],
)
def test_an_error_page_explains_itself_and_leads_home(fail, status, english, turkish):
    for language, words in (("en", english), ("tr", turkish)):
        response = fail(language)
        assert response.status_code == status
        assert words in response.text
        assert 'href="/"' in response.text
        assert not response.cookies


@pytest.mark.parametrize(
    ("section", "thing"), [("sheet", "match"), ("group", "group"), ("evening", "evening")]
)
def test_a_missing_page_says_what_is_missing_and_names_the_notebooks_link(section, thing):
    page = browser("en").get(f"/{section}/{uuid4()}/").text
    assert f"The {thing} has been deleted, or this device has not joined it." in page
    assert "your notebook’s link" in page


def test_a_mistyped_address_blames_no_match():
    assert "No page has this address." in browser("en").get("/rlues/").text


def test_a_watcher_who_writes_is_told_why_not(client):
    client.post("/table/quick/", write_conditions())
    link = Link.objects.get(role="watch")
    response = visitor_by(link).post(f"{link.match.get_absolute_url()}move/")
    assert response.status_code == 403
    assert "You are watching this match" in response.text


def test_a_script_gets_the_sentence_without_the_page(client):
    url = make_sheet(client).get_absolute_url()
    response = Client().get(url, headers={"HX-Request": "true"})
    assert response.status_code == 404
    assert response.text.startswith('<p class="notice notice--error" id="advice" role="alert">The')


def test_a_crash_is_logged_with_its_traceback_and_without_the_link(caplog):
    crash("en")
    assert "Internal Server Error: /l/[hidden]" in caplog.text
    assert "Traceback" in caplog.text
    assert "t0ken" not in caplog.text


def test_a_refused_request_is_logged_in_one_line(caplog):
    oversized_form("en")
    assert "DATA_UPLOAD_MAX_NUMBER_FIELDS" in caplog.text
    assert "Traceback" not in caplog.text


@pytest.mark.parametrize(
    "line",
    [
        "GET /l/t0ken/ HTTP/1.1",
        "GET /l/notebook/t0ken HTTP/1.1",
        "GET /?from=%2Fl%2Ft0ken%2F HTTP/1.1",
        "GET /language/setlang/?a=1&next=t0ken HTTP/1.1",
    ],
)
def test_any_logger_hides_a_secret_link(caplog, line):
    logging.getLogger("some.server").warning('"%s" 200', line)
    assert "t0ken" not in caplog.text
    assert '[hidden] HTTP/1.1" 200' in caplog.text


def test_other_addresses_are_logged_as_they_are():
    assert redact("GET /deal/3/?since=4") == "GET /deal/3/?since=4"
