"""Starting each engine. All three then answer to the same few methods."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import sync_playwright
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.proxy import Proxy

from tests.browser.fixtures import CHROMIUM_NAMES, FLAGS

from .display import virtual_display

# Not localhost, so pages from it are no secure context. Each browser is told that it is loopback.
LAN_HOST = "batak.test"
BrowserError = (PlaywrightError, WebDriverException)
_playwrights = []


def _find(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return path


class _Selenium:
    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.get(url)

    def run(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def click(self, x, y):
        actions = webdriver.ActionChains(self.driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def type(self, text):
        self.driver.switch_to.active_element.send_keys(text)

    def cookie(self, name):
        return self.driver.get_cookie(name)["value"]

    def forget_cookies(self):
        self.driver.delete_all_cookies()

    def paste(self):
        self.type(webdriver.Keys.CONTROL + "v")

    def screenshot(self):
        return self.driver.get_screenshot_as_png()


class _WebKit(_Selenium):
    def __init__(self, driver, display):
        super().__init__(driver)
        self.display = display
        self.toolbar = self.run("() => outerHeight - innerHeight")

    def resize(self, width, height):
        self.driver.set_window_size(width, height + self.toolbar)

    def screenshot(self):
        """Read from the screen once it is painted, since the driver's own can hang for good."""
        painted = "const next = requestAnimationFrame; next(() => next(() => next(arguments[0])))"
        self.driver.execute_async_script(painted)
        width, height = self.run("() => [innerWidth, innerHeight]")
        return self.display.picture(self.toolbar, width, height)


class _Firefox(_Selenium):
    def resize(self, width, height):
        self.driver.browsing_context.set_viewport(
            context=self.driver.current_window_handle, viewport={"width": width, "height": height}
        )


class _Chromium:
    def __init__(self, page):
        self.page = page

    def open(self, url):
        self.page.goto(url)

    def run(self, function, *arguments):
        return self.page.evaluate(f"(all) => ({function})(...all)", list(arguments))

    def click(self, x, y):
        self.page.mouse.click(x, y)

    def type(self, text):
        self.page.keyboard.type(text)

    def cookie(self, name):
        return next(each["value"] for each in self.page.context.cookies() if each["name"] == name)

    def forget_cookies(self):
        self.page.context.clear_cookies()

    def paste(self):
        self.page.keyboard.press("ControlOrMeta+v")

    def screenshot(self):
        return self.page.screenshot()

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})


@contextmanager
def webkit(port):
    options = webdriver.WebKitGTKOptions()
    installed = Path("/usr").glob("lib*/*/webkit*gtk*/MiniBrowser")
    options.binary_location = _find("MiniBrowser", *map(str, installed))
    options.add_argument("--automation")
    # It has no list of host names of its own, so the relay stands in as a proxy.
    options.proxy = Proxy({"httpProxy": f"127.0.0.1:{port}"})
    path = _find("WebKitWebDriver")
    with virtual_display(_find("Xvfb")) as display, TemporaryDirectory() as config:
        # A copy, since the browser writes there too.
        shutil.copytree(Path(__file__).with_name("config"), config, dirs_exist_ok=True)
        environment = {
            **os.environ,
            "DISPLAY": display.name,
            "GDK_BACKEND": "x11",
            "XDG_CONFIG_HOME": config,
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        service = webdriver.WebKitGTKService(path, env=environment)
        with webdriver.WebKitGTK(options=options, service=service) as driver:
            yield _WebKit(driver, display)


@contextmanager
def firefox(port):
    options = webdriver.FirefoxOptions()
    options.binary_location = _find("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.enable_bidi = True  # Only this way can the page be narrower than the window may be.
    options.set_preference("network.dns.localDomains", LAN_HOST)
    options.set_preference("network.proxy.type", 0)
    options.set_preference("ui.useOverlayScrollbars", 1)  # As on a phone, they take no width.
    options.set_preference("intl.accept_languages", "en-GB")
    service = webdriver.FirefoxService(_find("geckodriver"))
    with webdriver.Firefox(options=options, service=service) as driver:
        yield _Firefox(driver)


@contextmanager
def _playwright():
    """A thread can run only one, so a second browser shares the first one's."""
    if _playwrights:
        yield _playwrights[0]
        return
    with sync_playwright() as playwright:
        _playwrights.append(playwright)
        try:
            yield playwright
        finally:
            _playwrights.clear()


@contextmanager
def chromium(port):
    path = os.environ.get("BATAK_CHROMIUM") or _find(*CHROMIUM_NAMES)
    flags = [*FLAGS, "--no-proxy-server", f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1"]
    with _playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield _Chromium(browser.new_page(locale="en-GB"))
        browser.close()


ENGINES = {"webkit": webkit, "firefox": firefox, "chromium": chromium}
