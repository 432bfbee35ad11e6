"""A page whose time stands still until a test moves it, so that no test waits for a timer."""

from weakref import WeakSet

from playwright.sync_api import expect

# In milliseconds.
STEP = 500
LONGEST_WAIT = 120_000

# Time may move only between requests, or the page would give up on them.
TRACK_REPLIES = """{
    window.replies = [];
    document.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
        replies.push(new Promise((resolve) => xhr.addEventListener("loadend", resolve)));
    });
}"""

stopped = WeakSet()


def stop_clock(page):
    """Call it before the first visit. axe cannot run on such a page."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.add_init_script(TRACK_REPLIES)
    stopped.add(page)
    return page


def requests_made(page):
    """How often the page has sent a request through htmx, once all of those have ended."""
    return page.evaluate("Promise.all(replies).then(() => replies.length)")


def pass_time(page, milliseconds):
    requests_made(page)
    page.clock.fast_forward(milliseconds)


def run_until(page, selector):
    """Move the page's time on until it shows this."""
    wanted = page.locator(selector).first
    for _ in range(LONGEST_WAIT // STEP):
        requests_made(page)
        if wanted.is_visible():
            return
        page.clock.fast_forward(STEP)
    expect(wanted).to_be_visible()
