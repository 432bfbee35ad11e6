"""A keeper's taps on the score sheet."""

from django.test import Client
from playwright.sync_api import expect

from matches.core.access.cookie import COOKIE_NAME
from matches.models import Match
from tests.core.helpers import make_sheet
from tests.games import NAMES
from tests.sheet.posts import saved_lines


def start_match(page, names=NAMES):
    """The first name calls first."""
    page.goto("/sheet/new/")
    for seat, name in enumerate(names):
        page.fill(f"[name=name_{seat}]", name)
    page.check("[name=lot][value=drawn]")
    page.check("[name=first_announcer][value='0']")
    page.click("#start")
    page.wait_for_url("**/sheet/*-*/")
    return Match.objects.latest("started_at")


def client_of(page):
    """The same browser, without its screen."""
    client = Client()
    for cookie in page.context.cookies():
        client.cookies[cookie["name"]] = cookie["value"]
    return client


def open_sheet(page, *lines, **options):
    """Takes the arguments of `make_sheet`."""
    client = client_of(page)
    match = make_sheet(client, *lines, **options)
    page.goto("/health/")
    cookie = {"name": COOKIE_NAME, "value": client.cookies[COOKIE_NAME].value}
    page.context.add_cookies([cookie | {"url": page.url.removesuffix("health/")}])
    page.goto(match.get_absolute_url())
    return match


def join(page, match, role):
    page.goto(match.links.get(role=role).get_absolute_url())
    page.click("main form button")
    page.wait_for_url(f"**{match.get_absolute_url()}")
    return page


def tap(page, selector):
    """Tap a button that writes, and wait for the page to go on."""
    page.click(selector)
    page.wait_for_selector("#sheet:not([aria-busy])")


def ask(page, *choices):
    """Open the referee, and tap each of these by its label."""
    page.click("#ask-referee")
    dialog = page.locator("#referee")
    for label in choices:
        control = dialog.get_by_role("radio", name=label, exact=True)
        control.or_(dialog.get_by_role("button", name=label, exact=True)).click()


def ask_for_news(page):
    """The page sends what waits and opens its stream afresh, without a pause."""
    page.evaluate("dispatchEvent(new Event('online'))")


def key_in(page, *counts):
    for count in counts:
        page.click(f"#key-{count}")


def play_deal(page, announcement, announcers_tricks, next_players_tricks):
    tap(page, f"#announce-{announcement}")
    key_in(page, announcers_tricks, next_players_tricks)
    tap(page, "#save")


def expect_totals(page, *totals):
    expect(page.locator(".board__total")).to_have_text(list(totals))


def expect_saved(page, match, *lines):
    expect(page.locator(".unsaved, .situation--unsaved, #conflict-form")).to_have_count(0)
    assert saved_lines(match) == list(lines)


def wait_for_offline_copy(page):
    page.wait_for_selector("html[data-offline-copy]")
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")


def expect_dead_line_announced(page):
    """Within half a minute of the page's time. It needs `new_relayed_phone`."""
    notice = page.locator("#connection, h1").filter(has_text="connection").first
    for _ in range(15):
        if notice.is_visible():
            return
        page.clock.fast_forward(2000)
    # No waiting here: the clock runs, and would give the page more time.
    assert notice.is_visible(), f"The line {page.relay.line.value}, and the page does not say so."
