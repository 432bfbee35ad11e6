"""With the network cut, or a reply lost, every entry is saved exactly once or shown."""

import json
from datetime import datetime, timedelta
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.sheet.posts import WHOLE_MATCH, correct, line_fields, post, saved_lines

from .taps import (
    ask,
    ask_for_news,
    client_of,
    expect_saved,
    expect_totals,
    open_sheet,
    play_deal,
    tap,
)

WRITES = "**/enter/"


@pytest.fixture
def match(phone):
    # As on a home network, where pages come over plain HTTP.
    phone.add_init_script("delete Crypto.prototype.randomUUID")
    return open_sheet(phone)


def lose_replies(page):
    def save_and_drop(route):
        route.fetch()
        route.abort()

    page.route(WRITES, save_and_drop)


def test_deals_entered_offline_outlast_a_reload_and_are_saved_in_order(new_phone):
    page = new_phone(service_workers="allow")
    match = open_sheet(page)
    page.wait_for_selector("html[data-offline-copy]")
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    play_deal(page, "spades", 9, 4)
    expect_saved(page, match, "spades 9 4 3")

    page.context.set_offline(True)
    # Chromium's emulation lets a page through for a moment as it is left.
    page.add_init_script(
        """const { send } = XMLHttpRequest.prototype;
        XMLHttpRequest.prototype.send = function (body) {
            if (!localStorage.cut || !body) return send.call(this, body);
            setTimeout(() => ["error", "loadend"].map((end) => this.dispatchEvent(new Event(end))));
        }"""
    )
    page.evaluate("localStorage.cut = true")
    page.reload()
    tap(page, "#announce-pas")
    play_deal(page, "hearts", 7, 4)
    page.goto("/")
    page.click(".tile--resume")
    page.wait_for_url(f"**{match.get_absolute_url()}")
    play_deal(page, "no-trump", 8, 5)
    expect(page.locator("#title")).to_have_text("Deal 4 of 15")
    expect(page.locator(".unsaved li")).to_have_count(3)
    expect_totals(page, "+3", "−2", "−1")
    ask(page, "Must I?")
    expect(page.get_by_text("How does the kitty go?")).to_be_visible()
    assert page.evaluate("caches.match('/static/sheet/referee.css').then(Boolean)")
    assert saved_lines(match) == ["spades 9 4 3"]

    # The token on the copied page now belongs to no cookie.
    page.context.clear_cookies(name="csrftoken")
    page.evaluate("delete localStorage.cut")
    page.context.set_offline(False)
    expect_saved(page, match, "spades 9 4 3", "pas", "hearts 5 7 4", "no-trump 5 3 8")


def test_a_step_whose_reply_was_lost_is_saved_once(phone, match):
    lose_replies(phone)
    tap(phone, "#announce-pas")
    play_deal(phone, "spades", 9, 4)
    phone.reload()
    expect(phone.locator(".unsaved li")).to_have_count(2)
    assert saved_lines(match) == ["pas"]
    phone.unroute_all(behavior="wait")
    ask_for_news(phone)
    expect_saved(phone, match, "pas", "spades 9 4 3")
    expect(phone.locator("#notices")).to_be_empty()


def test_a_step_whose_reply_was_lost_can_be_undone(phone, match):
    lose_replies(phone)
    tap(phone, "#announce-spades")
    tap(phone, "#undo")
    play_deal(phone, "hearts", 9, 4)
    phone.unroute_all(behavior="wait")
    ask_for_news(phone)
    expect_saved(phone, match, "hearts 9 4 3")


def test_a_misdeal_offline_frees_a_saved_announcement(phone, match):
    tap(phone, "#announce-spades")
    expect_saved(phone, match, "spades")
    phone.context.set_offline(True)
    tap(phone, "#misdeal")
    tap(phone, "#announce-pas")
    play_deal(phone, "spades", 9, 4)
    phone.context.set_offline(False)
    expect_saved(phone, match, "pas", "spades 9 4 3")


def test_the_last_deal_can_be_entered_offline(phone):
    match = open_sheet(phone, *WHOLE_MATCH[:14])
    phone.context.set_offline(True)
    play_deal(phone, "no-trump", 0, 16)
    expect(phone.locator("#question")).to_contain_text("That was the last deal.")
    phone.context.set_offline(False)
    expect(phone.locator(".placing--first")).to_contain_text("Ayşe")
    expect_saved(phone, match, *WHOLE_MATCH)


def test_entries_for_a_deleted_match_stay_in_view(phone, match):
    phone.context.set_offline(True)
    play_deal(phone, "spades", 9, 4)
    match.delete()
    phone.context.set_offline(False)
    expect(phone.locator("#conflict")).to_contain_text("can no longer write")
    expect(phone.locator(".unsaved li")).to_contain_text("Spades")


@pytest.mark.parametrize(("passes", "again"), [("once", False), ("unlimited", True)])
def test_what_an_unsaved_deal_has_spent_cannot_be_tapped_again(phone, passes, again):
    match = open_sheet(phone, passes=passes)
    phone.context.set_offline(True)
    tap(phone, "#announce-pas")
    expect(phone.locator("#announce-pas")).to_be_enabled(enabled=again)
    if again:
        tap(phone, "#announce-pas")
    for _ in range(3):
        play_deal(phone, "clubs", 8, 5)
    expect(phone.locator("#announce-clubs")).to_be_disabled()
    expect(phone.locator("#announce-clubs")).to_contain_text("in deal 1")
    phone.context.set_offline(False)
    expect_saved(phone, match, *["pas"] * (1 + again), "clubs 8 5 3", "clubs 3 8 5", "clubs 5 3 8")


def test_entries_that_have_waited_for_a_day_say_that_safari_may_drop_them(phone, match):
    phone.route(WRITES, lambda route: route.abort())
    play_deal(phone, "spades", 9, 4)
    for hours, warned in ((23, False), (25, True)):
        phone.clock.set_fixed_time(datetime.now() + timedelta(hours=hours))
        phone.reload()
        expect(phone.locator(".unsaved li")).to_have_count(1)
        expect(phone.get_by_text("seven days")).to_be_visible(visible=warned)


def test_links_and_forms_say_that_they_need_a_connection_and_keep_the_page(phone):
    match = open_sheet(phone, "spades 9 4 3")
    pages = {match.get_absolute_url(): "#row-0", "/": "#play-bots", "/sheet/new/": "#start"}
    for address, control in pages.items():
        phone.goto(address)
        phone.context.set_offline(True)
        phone.click(control)
        expect(phone.locator("#connection")).to_contain_text("That needs a connection.")
        assert phone.url.endswith(address)
        phone.context.set_offline(False)
    phone.check("[name=lot][value=draw]")
    phone.click("#start")
    expect(phone.locator("#title")).to_have_text("Deal 1 of 15")


def test_a_browser_that_only_thinks_it_is_offline_follows_links(phone):
    phone.add_init_script("Object.defineProperty(navigator, 'onLine', { value: false })")
    phone.goto("/")
    phone.click("#keep-score")
    expect(phone.locator("#start")).to_be_visible()


def test_offline_each_kept_sheet_opens_as_it_last_stood_and_a_finished_one_is_not_listed(new_phone):
    page = new_phone(service_workers="allow")
    sheets = []
    for name in ("Older", "Ended", "Newer"):
        sheets.append(open_sheet(page, names=(name, "Ali", "Can")))
        page.wait_for_selector("html[data-offline-copy]")
        play_deal(page, "spades", 9, 4)
        expect_saved(page, sheets[-1], "spades 9 4 3")
    post(client_of(page), "end", sheets[1])
    page.goto("/")
    page.wait_for_selector("html[data-kept-sheets]")

    page.context.set_offline(True)
    for address in ("/table/quick/", f"{sheets[0].get_absolute_url()}deal/1/", "/"):
        page.goto(address)
        expect(page.locator("#connection")).to_contain_text("connection")
        expect(page.locator(".tile--resume b")).to_have_text(
            ["Newer · Ali · Can", "Older · Ali · Can"]
        )
    assert_accessible(page)
    page.get_by_role("link", name="Older").click()
    expect(page.locator("#title")).to_have_text("Deal 2 of 15")

    page.context.set_offline(False)
    page.goto(f"{sheets[2].get_absolute_url()}large/")
    page.context.set_offline(True)
    page.get_by_role("link", name="Back").click()
    expect(page.locator("#ask-announcement")).to_be_visible()


def test_steps_that_version_1_0_left_in_the_browser_arrive(phone):
    match = open_sheet(phone, "spades 9 4 3", "clubs")
    url, version = match.get_absolute_url(), match.version
    first, second, third = (f"tricks-{seat.pk}" for seat in match.seats.all())
    asked, hearts, after = (
        {"number": number, "announcement": announcement}
        for number, announcement in ((2, None), (2, "hearts"), (3, None))
    )

    def step(route, before, then, **rest):
        common = {"id": uuid4().hex, "url": f"{url}{route}/", "version": version}
        return {**common, "from": before, "then": then, **rest}

    said = {"number": "2", "announcement": "hearts"}
    result = [{"seat": str(seat.pk), "tricks": 0, "score": 0} for seat in match.seats.all()]
    steps = [
        step("undo", {"number": 2, "announcement": "clubs"}, asked, undoes="clubs"),
        step("enter", asked, asked, fields={"number": "2", "announcement": "pas"}),
        step("enter", asked, hearts, fields=said),
        step(
            "enter",
            hearts,
            after,
            fields=said | {first: "", second: "7", third: "4"},
            result=result,
        ),
    ]
    correct(client_of(phone), match, 1, "spades 9 4 3", note="Meanwhile")
    phone.evaluate(
        "([key, steps]) => (localStorage[key] = steps)", [f"batak.outbox.{url}", json.dumps(steps)]
    )
    phone.reload()
    expect(phone.locator("#title")).to_have_text("Deal 3 of 15")
    expect_saved(phone, match, "spades 9 4 3", "pas", "hearts 5 7 4")


def leave_steps_of_1_0(phone, match, version, *steps):
    """Each is a route, the questions before and after it as (number, call), and the rest."""
    url, keys = match.get_absolute_url(), ("number", "announcement")
    stored = [
        {"id": uuid4().hex, "url": f"{url}{route}/", "version": version, **rest}
        | {"from": dict(zip(keys, before, strict=True)), "then": dict(zip(keys, then, strict=True))}
        for route, before, then, rest in steps
    ]
    phone.evaluate(
        "([key, steps]) => (localStorage[key] = steps)", [f"batak.outbox.{url}", json.dumps(stored)]
    )
    phone.reload()


def test_a_step_of_1_0_that_was_to_overwrite_a_deal_shows_its_conflict_again(phone):
    match = open_sheet(phone, "spades 9 4 3")
    fields = {"number": "1", "insist": "on", **line_fields(match, "spades 8 5 3")}
    step = ("enter", (1, "spades"), (2, None), {"fields": fields, "result": []})
    leave_steps_of_1_0(phone, match, match.version, step)
    expect(phone.locator("#version-saved")).to_contain_text("9 / 4 / 3")
    assert saved_lines(match) == ["spades 9 4 3"]
    tap(phone, "#keep-mine")
    expect_saved(phone, match, "spades 8 5 3")


def test_an_undo_of_1_0_takes_back_saved_tricks_only_if_the_sheet_is_unchanged(phone):
    match = open_sheet(phone, "spades 9 4 3")
    undo = ("undo", (2, None), (1, "spades"), {"undoes": "a step that has been saved"})
    leave_steps_of_1_0(phone, match, match.version - 1, undo)
    expect(phone.locator("#notices")).to_contain_text("Nothing was taken back")
    assert saved_lines(match) == ["spades 9 4 3"]
    leave_steps_of_1_0(phone, match, match.version, undo)
    expect_saved(phone, match, "spades")


def test_a_pas_of_1_0_that_may_be_a_second_is_shown_as_a_conflict(phone):
    match = open_sheet(phone, "pas", passes="unlimited")
    pas = ("enter", (1, None), (1, None), {"fields": {"number": "1", "announcement": "pas"}})
    leave_steps_of_1_0(phone, match, match.version, pas)
    tap(phone, "#keep-mine")
    expect_saved(phone, match, "pas", "pas")
