"""Every way to get the proxy or the public address wrong, through a real proxy where it can be."""

import logging
import re
from contextlib import ExitStack
from html import unescape

import pytest
from django.conf import global_settings
from django.test import Client

from batak_site import proxy
from batak_site.proxy import Mistake
from matches.models import Match
from tests.core.helpers import write_conditions
from tests.live_site import running_site

from .caddy import NAME, SITE, running_caddy

pytestmark = pytest.mark.django_db
SETTINGS = (
    *("PUBLIC_URL", "PUBLIC_HOST", "OTHER_HOSTS", "ALLOWED_HOSTS", "PROXIES"),
    *("CSRF_TRUSTED_ORIGINS", "SECURE_PROXY_SSL_HEADER"),
)
THROUGH_PROXY = {"Host": NAME, "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1"}


@pytest.fixture(autouse=True)
def nothing_logged_yet(monkeypatch):
    monkeypatch.setattr(proxy, "_quiet_until", {})


@pytest.fixture
def configure(settings, settings_from):
    """configure(PUBLIC_URL="…") applies what the settings file makes of BATAK_PUBLIC_URL."""

    def apply(**environment):
        values = settings_from(**{f"BATAK_{name}": each for name, each in environment.items()})
        for name in SETTINGS:
            setattr(settings, name, values.get(name, getattr(global_settings, name, None)))

    return apply


@pytest.fixture
def behind_caddy(transactional_db, configure, tmp_path, caplog):
    """Starts the site, and a Caddy that has these lines in its `reverse_proxy`."""
    with ExitStack() as stack:

        def start(*lines, route="PROXY", PUBLIC_URL=SITE, **environment):  # noqa: N803
            configure(PUBLIC_URL=PUBLIC_URL, **environment)
            upstream = f"127.0.0.1:{stack.enter_context(running_site()).port}"
            # Starting Django has replaced the handlers.
            logging.getLogger().addHandler(caplog.handler)
            line = route.replace("PROXY", "\n".join(["PROXY {", *lines, "}"]))
            return stack.enter_context(running_caddy(tmp_path, upstream, line)).browser()

        yield start


def start_a_match(browser):
    page = browser.open("/table/quick/")
    return browser.submit("/table/quick/") if page.status == 200 else page


def check_explained(page, caplog, mistake):
    assert mistake.value in unescape(page.text)
    (record,) = caplog.records
    assert mistake.value in record.getMessage()


NO_HOST, NO_PROTO = "header_up Host {upstream_hostport}", "header_up -X-Forwarded-Proto"
NO_FOR = "header_up -X-Forwarded-For"
# The settings that differ from the right ones, and the proxy's lines.
WRONG = {
    "no public address": ({"PUBLIC_URL": ""}, [], Mistake.UNKNOWN_HOST),
    "only an allowed host": (
        {"PUBLIC_URL": "", "ALLOWED_HOSTS": NAME},
        [],
        Mistake.UNEXPECTED_HTTPS,
    ),
    "no address and no headers": (
        {"PUBLIC_URL": ""},
        [NO_HOST, NO_PROTO, NO_FOR],
        Mistake.OTHER_ORIGIN,
    ),
    "http for https": ({"PUBLIC_URL": f"http://{NAME}"}, [], Mistake.UNEXPECTED_HTTPS),
    "http for https, unreported": (
        {"PUBLIC_URL": f"http://{NAME}"},
        [NO_PROTO, NO_FOR],
        Mistake.OTHER_ORIGIN,
    ),
    "another name": ({"PUBLIC_URL": "https://other.test"}, [], Mistake.UNKNOWN_HOST),
    "another name and no Host": (
        {"PUBLIC_URL": "https://other.test"},
        [NO_HOST],
        Mistake.OTHER_ORIGIN,
    ),
    "another port": ({"PUBLIC_URL": f"{SITE}:8000"}, [], Mistake.OTHER_ORIGIN),
    "the upstream's name as Host": ({}, ["header_up Host batak:8000"], Mistake.UNKNOWN_HOST),
    "no X-Forwarded-Proto": ({}, [NO_PROTO], Mistake.REDIRECT_LOOP),
    "no headers": ({}, [NO_HOST, NO_PROTO, NO_FOR], Mistake.REDIRECT_LOOP),
    "plain HTTP between two proxies": (
        {},
        ["header_up X-Forwarded-Proto http"],
        Mistake.REDIRECT_LOOP,
    ),
    "no Origin": ({}, ["header_up -Origin"], Mistake.HIDDEN_ORIGIN),
    # What a browser sends to a proxy that has added Referrer-Policy: no-referrer.
    "a null Origin": ({}, ["header_up Origin null"], Mistake.HIDDEN_ORIGIN),
    "a stated prefix": ({}, ["header_up X-Forwarded-Prefix /cards"], Mistake.PATH_PREFIX),
}


@pytest.mark.slow
@pytest.mark.parametrize(("environment", "lines", "mistake"), WRONG.values(), ids=WRONG)
def test_a_mistake_gets_a_page_and_one_log_line(behind_caddy, caplog, environment, lines, mistake):
    browser = behind_caddy(*lines, **environment)
    start_a_match(browser)
    page = start_a_match(browser)
    assert page.status in (400, 403)
    assert int(page.header("Content-Length")) == len(page.body)
    check_explained(page, caplog, mistake)
    assert re.findall(r"\.test|127\.0|:8000", page.text) == []
    assert not Match.objects.exists()


@pytest.mark.slow
@pytest.mark.parametrize("directive", ["handle_path", "handle"])
def test_under_a_path_the_unstyled_page_leads_to_the_cause(behind_caddy, caplog, directive):
    browser = behind_caddy(route=f"{directive} /cards/* {{\nPROXY\n}}")
    (link,) = re.findall(r'class="if-unstyled" href="([^"]+)"', browser.open("/cards/").text)
    check_explained(browser.open(f"/cards/{link}"), caplog, Mistake.PATH_PREFIX)


@pytest.mark.slow
@pytest.mark.parametrize(("proxies", "lines"), [("0", []), ("2", []), ("1", [NO_FOR])])
def test_a_wrong_proxy_count_is_logged_and_named_at_the_limit(
    behind_caddy, caplog, settings, proxies, lines
):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"matches": 1}
    browser = behind_caddy(*lines, PROXIES=proxies)
    assert start_a_match(browser).status == 200
    assert "BATAK_PROXIES" in caplog.text
    check_explained(start_a_match(browser), caplog, Mistake.PROXY_COUNT)


@pytest.mark.slow
def test_a_proxy_that_drops_only_the_host_works(behind_caddy, caplog):
    assert start_a_match(behind_caddy(NO_HOST)).status == 200
    assert (Match.objects.count(), caplog.text) == (1, "")


@pytest.mark.parametrize("path", ["/rules/", "/rules/?a=1", "/%2Felsewhere.test/"])
def test_plain_http_ends_at_the_same_path_over_https(configure, client, path):
    configure(PUBLIC_URL=SITE)
    first = client.get(path, headers={"Host": NAME})
    second = client.get(first.url, headers=THROUGH_PROXY)
    assert (first.status_code, second.status_code) == (302, 302)
    assert first.url.startswith(SITE)
    assert second.url == SITE + path.replace("%2F", "/")


def test_a_monitor_needs_no_proxy(configure, client, caplog):
    configure(PUBLIC_URL=SITE)
    assert client.get("/health/", headers={"Host": "127.0.0.1:8000"}).status_code == 200
    assert caplog.text == ""


@pytest.mark.parametrize("origin", ["https://elsewhere.test", "null"])
def test_a_form_from_another_site_is_refused_and_blames_no_setting(configure, origin):
    configure(PUBLIC_URL=SITE)
    headers = THROUGH_PROXY | {"Origin": origin, "Sec-Fetch-Site": "cross-site"}
    page = Client(enforce_csrf_checks=True).post("/table/quick/", headers=headers)
    assert (page.status_code, "BATAK_" in page.text) == (403, False)


def test_an_allowed_name_may_use_any_port(configure, client):
    configure(PUBLIC_URL=f"{SITE}:8443", ALLOWED_HOSTS=NAME)
    headers = THROUGH_PROXY | {"Origin": SITE}
    assert client.post("/table/quick/", write_conditions(), headers=headers).status_code == 302


def test_an_open_page_is_told_to_try_again(client, caplog):
    reply = client.post("/table/quick/", headers={"Host": NAME, "HX-Request": "true"})
    assert (reply.status_code, reply["Retry-After"]) == (503, "5")
    assert "<html" not in reply.text
    check_explained(reply, caplog, Mistake.UNKNOWN_HOST)


@pytest.mark.parametrize(
    ("language", "words"), [("tr", "ayarlanmamış"), ("bg", "настроен"), ("pl", "ustawiona")]
)
def test_the_page_is_translated_and_needs_no_other_request(client, language, words):
    page = client.get("/", headers={"Host": NAME, "Accept-Language": language})
    assert words in page.text
    assert "BATAK_PUBLIC_URL" in page.text
    assert "Batak does not know" not in page.text
    assert re.findall("src=|href=", page.text) == []
    assert not page.cookies


def test_the_log_gets_the_values_again_after_ten_minutes(client, caplog, monkeypatch):
    for seconds in (0, 599, 600):
        monkeypatch.setattr(proxy, "monotonic", lambda seconds=seconds: seconds)
        client.get("/l/t0ken/", headers={"Host": f"after-{seconds}.test"})
    assert re.findall(r"Host '(\S+)'", caplog.text) == ["after-0.test", "after-600.test"]
    assert "t0ken" not in caplog.text
