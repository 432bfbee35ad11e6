"""Chromium for the tests that tap through the product."""

import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from .relay import Relay

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
UNWANTED_FEATURES = (
    # Pages behind the address bar, which take a second of processor time in every new window.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup"),
    # This list replaces Playwright's, so it repeats what matters of that.
    *("AimEnabled", "AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync"),
    *("DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades"),
    *("LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"),
    *("PaintHolding", "PreconnectToSearch", "ThirdPartyStoragePartitioning"),
)
FLAGS = ["--disable-gpu", f"--disable-features={','.join(UNWANTED_FEATURES)}"]
PHONE = {"width": 390, "height": 780}
# In milliseconds. Generous, since a busy machine is no reason to fail.
PATIENCE = 30_000
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("BATAK_CHROMIUM") or next(
        filter(None, map(shutil.which, CHROMIUM_NAMES)), None
    )
    if not path:
        reason = "no Chromium on PATH; install one, or set BATAK_CHROMIUM to its path"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop running, which Django would take for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        chromium = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def new_phone(live_site, browser):
    """Makes pages that share nothing. A script error or a blocked resource fails the test."""
    contexts, faults = [], []

    def note_violation(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def make(*, pace=0, **options):
        options = {"viewport": PHONE, "locale": "en-GB", "service_workers": "block", **options}
        context = browser.new_context(**{"base_url": live_site.url, **options})
        context.set_default_timeout(PATIENCE)
        if pace is not None:
            context.add_init_script(f"try {{ localStorage['batak.pace'] = {pace} }} catch {{}}")
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note_violation)
        return page

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def phone(new_phone):
    return new_phone()


@pytest.fixture
def new_relayed_phone(live_site, new_phone):
    """Makes pages with a service worker, each behind its own `page.relay`.

    Their clocks run, and a test may move them on.
    """
    with ExitStack() as relays:

        def make(**options):
            relay = relays.enter_context(Relay(live_site.port))
            address = f"http://localhost:{relay.port}"
            page = new_phone(**{"base_url": address, "service_workers": "allow", **options})
            page.relay = relay
            page.clock.install()
            return page

        yield make
