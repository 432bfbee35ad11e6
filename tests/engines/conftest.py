"""A fresh browser of each engine for every test, behind a relay, with seeded cards."""

from contextlib import ExitStack
from pathlib import Path

import pytest
from django.conf import settings as site_settings

from tests.browser.relay import Relay

from .browsers import ENGINES, LAN_HOST
from .page import PHONE, Page

HERE = Path(__file__).parent
STATIC = site_settings.ASSETS_DIR / "static"


@pytest.fixture
def rewrite_static(settings, tmp_path):
    """rewrite_static("core/*.css", change) serves `change(text)` in place of those files."""
    settings.STATICFILES_DIRS = [tmp_path, STATIC]

    def rewrite(pattern, change):
        for original in STATIC.glob(pattern):
            served = tmp_path / original.relative_to(STATIC)
            served.parent.mkdir(parents=True, exist_ok=True)
            text = (served if served.exists() else original).read_text("utf-8")
            served.write_text(change(text), "utf-8")

    return rewrite


@pytest.fixture
def new_page(request, live_site, settings, monkeypatch, rewrite_static):
    """Starts a browser, at a phone's size. A script error or a blocked resource fails the test."""
    # Selenium is given every path, and must fetch and report nothing.
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    # Playwright keeps an event loop running, which Django would take for async code.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, LAN_HOST]
    prelude = (HERE / "prelude.js").read_text("utf-8")
    rewrite_static("core/preferences.js", lambda script: prelude + script)

    pages = []
    with ExitStack() as stack:

        def start(engine):
            relay = stack.enter_context(Relay(live_site.port))
            page = Page(stack.enter_context(ENGINES[engine](relay.port)), relay, engine)
            page.open("/")
            page.resize(PHONE)
            pages.append(page)
            return page

        yield start
        for page in pages:
            page.screenshot(f"end of {request.node.originalname}")
            assert page.script_errors() == ""


@pytest.fixture(params=ENGINES)
def page(request, new_page):
    return new_page(request.param)
