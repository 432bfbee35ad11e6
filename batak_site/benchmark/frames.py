"""How the table moves on a slow phone: Chromium, with its processor throttled."""

import json
import os
import shutil
from collections.abc import Iterator
from random import Random
from statistics import median
from typing import TYPE_CHECKING

from .server import Server

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

THROTTLE = 4
_READY = '#table[aria-busy="false"]'
_FRAMES = "disabled-by-default-devtools.timeline.frame"
_TAPS = {
    "announce": ".announcement:enabled",
    "kupon": "#start",
    "draw": ".source button, #stop",
    "play": ".slot--playable",
    "result": "#tap-on",
}
# From a tap until the frame in which its card has set off is handed over for drawing.
_TIME_CARDS = """
window.delays = [];
addEventListener("click", ({ target, timeStamp }) => {
  if (!target.closest(".slot--playable")) return;
  const note = () => delays.push(performance.now() - timeStamp);
  requestAnimationFrame(() => scheduler.postTask(note, { priority: "user-blocking" }));
}, { capture: true });
"""


def moving_cards(_rng: Random) -> Iterator[str]:
    chromium = os.environ.get("BATAK_CHROMIUM") or shutil.which("chromium")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        chromium = None
    if not chromium:
        yield "frames: needs Chromium and the test extra"
        return
    with Server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for rate in (1, THROTTLE):
            yield _one_deal(browser, f"http://{server.address}/", rate)


def _one_deal(browser: "Browser", address: str, rate: int) -> str:
    """From the first tap to the first card of the next deal, so with its dealing and draws."""
    page = browser.new_page(viewport={"width": 390, "height": 780}, has_touch=True)
    page.add_init_script(_TIME_CARDS)
    page.goto(address)
    page.tap("#play-bots")
    _stage(page)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": rate})
    browser.start_tracing(page=page, categories=[_FRAMES])
    stages: list[str] = []
    while (stage := _stage(page)) != "play" or "result" not in stages:
        stages.append(stage)
        page.locator(_TAPS[stage]).first.tap()
    events = json.loads(browser.stop_tracing())["traceEvents"]
    delays = page.evaluate("delays")
    page.close()

    drawn = sum(event["name"] == "DrawFrame" for event in events)
    # A partial update has moved the cards in flight, while the page itself was busy.
    dropped = sum(
        event["name"] == "DroppedFrame" and not event["args"].get("hasPartialUpdate")
        for event in events
    )
    return (
        f"processor ÷ {rate}: {dropped} of {drawn + dropped} frames dropped; a tapped card leaves "
        f"in {median(delays):.0f} ms, at most {max(delays):.0f} ms ({len(delays)} cards)"
    )


def _stage(page: "Page") -> str:
    page.wait_for_function("(ready) => document.querySelector(ready)", arg=_READY, polling=250)
    # A person looks before they tap.
    page.wait_for_timeout(400)
    return page.locator(_READY).get_attribute("data-stage") or ""
