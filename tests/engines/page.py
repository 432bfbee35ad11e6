"""A page in any engine: tapping as a finger would, and waiting for what should follow."""

import os
import re
import time
from pathlib import Path

import pytest

from tests.browser.relay import Line

from .browsers import BrowserError

SMALL_PHONE, PHONE, PHONE_ON_ITS_SIDE, DESKTOP = (320, 568), (390, 780), (844, 390), (1280, 800)
# In seconds. Generous, since a busy machine is no reason to fail.
PATIENCE = 60
LAYOUT_FAULTS = Path(__file__).with_name("layout-faults.js").read_text("utf-8")

# Where to tap, or why not yet. Until it is complete, a page's scripts may not be listening.
AIM = """(selector, last) => {
  const control = document.querySelector(selector);
  if (document.readyState !== "complete") return "the page is loading";
  if (!control || control.disabled) return "it is missing or disabled";
  control.scrollIntoView({ block: "center" });
  const box = control.getBoundingClientRect();
  const point = [box.left + box.width / 2, box.top + box.height / 2].map(Math.round);
  // A second click on the same spot would count as half of a double click.
  if (Math.hypot(point[0] - last[0], point[1] - last[1]) < 6) point[1] = last[1] + 7;
  const hit = document.elementFromPoint(...point);
  return control.contains(hit) ? point : `it is under ${hit?.outerHTML.slice(0, 120)}`;
}"""
# A fragment may bring a style sheet of its own.
STYLED = "() => [...document.querySelectorAll('link[rel=stylesheet]')].every((link) => link.sheet)"


class Page:
    def __init__(self, browser, relay, name):
        self.browser, self.relay, self.name = browser, relay, name
        self.host, self.size, self.pointer = "127.0.0.1", None, [0, 0]
        self.run = browser.run

    def open(self, path):
        self.browser.open(f"http://{self.host}:{self.relay.port}{path}")

    def set_cookie(self, name, value):
        self.run("(cookie) => { document.cookie = cookie }", f"{name}={value}; path=/")

    def resize(self, size):
        if size != self.size:
            self.browser.resize(*size)
            self.until(list(size), "() => [document.documentElement.clientWidth, innerHeight]")
            self.size = size

    def until(self, wanted, function, *arguments):
        """Run a script until its result is `wanted`, or passes `wanted` as a test."""
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                result = self.run(function, *arguments)
                if wanted(result) if callable(wanted) else result == wanted:
                    return result
            except BrowserError as error:  # The page is being replaced.
                result = error
            if time.monotonic() > deadline:
                pytest.fail(f"Gave up waiting for {arguments[:1] or function}: {result!r}")
            time.sleep(0.02)

    def wait_for(self, selector, count=None):
        script = "(selector) => document.querySelectorAll(selector).length"
        self.until(bool if count is None else count, script, selector)

    def expect_texts(self, selector, *texts):
        script = "(all) => [...document.querySelectorAll(all)].map((e) => e.textContent.trim())"
        self.until(list(texts), script, selector)

    def attribute(self, selector, name):
        script = "(selector, name) => document.querySelector(selector)?.getAttribute(name) ?? null"
        return self.until(lambda value: value is not None, script, selector, name)

    def tap(self, selector):
        self.pointer = self.until(lambda aim: isinstance(aim, list), AIM, selector, self.pointer)
        self.browser.click(*self.pointer)

    def fill(self, selector, text):
        self.tap(selector)
        self.run("() => document.activeElement.select()")
        self.browser.type(text)

    def go_offline(self):
        self.until("complete", "() => document.readyState")
        self.relay.line = Line.DROPS

    def go_online(self):
        self.relay.line = Line.GOOD
        self.run("() => { dispatchEvent(new Event('online')) }")

    def script_errors(self):
        """What prelude.js has noted on every page so far."""
        return self.run("() => sessionStorage.errors ?? ''")

    def layout_faults(self, label):
        self.until(True, STYLED)
        self.screenshot(label)
        return [f"{label} at {self.size}: {fault}" for fault in self.run(LAYOUT_FAULTS)]

    def assert_laid_out(self, label):
        assert self.layout_faults(label) == []

    def screenshot(self, label):
        """Saved only if SCREENSHOTS names a folder."""
        if folder := os.environ.get("SCREENSHOTS"):
            name = re.sub(r"\W+", "-", f"{label} {self.size[0]} {self.name}")
            Path(folder).mkdir(parents=True, exist_ok=True)
            Path(folder, f"{name}.png").write_bytes(self.browser.screenshot())
