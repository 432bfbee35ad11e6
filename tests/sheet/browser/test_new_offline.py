"""Sheets that are started on a dead line, with the service worker on."""

import pytest
from playwright.sync_api import expect

from matches.models import Match, Notebook
from matches.rules import Game
from tests.browser.checks import assert_accessible
from tests.browser.relay import Line
from tests.games import NAMES
from tests.sheet.posts import WHOLE_MATCH, saved_lines

from .taps import ask, expect_saved, expect_totals, open_sheet, play_deal, tap

SAVED_SHEET = "**/sheet/*-*/"


@pytest.fixture
def phone(new_relayed_phone):
    phone = new_relayed_phone()
    visit_home(phone)
    return phone


def visit_home(page):
    page.goto("/")
    page.wait_for_selector("html[data-kept-pages]")


def fill_in(page, names=NAMES):
    for seat, name in enumerate(names):
        page.fill(f"[name=name_{seat}]", name)


def start(page, names=NAMES, game=None):
    """The first name calls first."""
    page.goto("/sheet/new/")
    if game:
        page.click("#choose-game")
        page.check(f"[name=game][value='{game}']")
    fill_in(page, names)
    page.check("[name=lot][value=drawn]")
    page.check("[name=first_announcer][value='0']")
    page.click("#start")
    page.wait_for_url("**/?sheet=*")


def test_a_start_that_hangs_and_goes_on_offline_is_one_match_with_one_lot(phone):
    phone.click("#keep-score")
    fill_in(phone)
    phone.evaluate("document.querySelector('[name=drawn_lot]').value = 2")
    phone.relay.line = Line.HANGS
    phone.click("#start")
    expect(phone.locator("#ask-announcement")).to_contain_text(NAMES[2])
    play_deal(phone, "spades", 9, 4)
    phone.relay.line = Line.GOOD
    phone.wait_for_url(SAVED_SHEET)
    match = Match.objects.get()
    expect_saved(phone, match, "spades 4 3 9")
    assert (match.first_announcer, match.by_lot) == (2, True)


def test_two_tabs_send_two_sheets_into_one_notebook_though_replies_are_lost(phone):
    phone.relay.line = Line.DROPS
    for names in (NAMES, ("Deniz", "Ece", "Fuat")):
        start(phone, names)
        play_deal(phone, "spades", 9, 4)
    home = phone.context.new_page()
    home.goto("/")
    expect(home.locator(".tile__unsaved")).to_have_count(2)
    assert_accessible(home)
    phone.relay.line = Line.LOSES_REPLIES
    while not Match.objects.exists():
        phone.wait_for_event("requestfailed")
    phone.relay.line = Line.GOOD
    phone.wait_for_url(SAVED_SHEET)
    home.wait_for_selector("html:not([data-kept-page])")
    expect(home.locator(".tile--resume[href^='/sheet/']")).to_have_count(2)
    expect(home.locator(".tile--resume small")).to_have_text(["Deal 2 of 15 · +1 / −1 / 0"] * 2)
    assert [saved_lines(match) for match in Match.objects.all()] == [["spades 9 4 3"]] * 2
    assert Notebook.objects.count() == 1

    # Only home has seen the first sheet as a match, and it still opens without a line.
    phone.relay.line = Line.DROPS
    home.goto(Match.objects.get(seats__name=NAMES[0]).get_absolute_url())
    play_deal(home, "hearts", 8, 5)
    phone.relay.line = Line.GOOD
    expect_saved(home, Match.objects.get(seats__name=NAMES[0]), "spades 9 4 3", "hearts 3 8 5")


def test_refused_names_are_corrected_on_the_sheet_and_its_ruling_is_saved(phone):
    phone.relay.line = Line.DROPS
    start(phone, ("Ali", 'Me"h\\met', "ALI"))
    tap(phone, "#announce-hearts")
    ask(phone, "Did not follow suit", 'Me"h\\met', "Yes")
    expect(phone.locator(".referee__answer:visible")).to_contain_text('Me"h\\met gives one trick')
    tap(phone, "#note-ruling")
    expect(phone.locator("#situation [data-ruling]")).to_contain_text('Me"h\\met')
    for key in ("#key-8", "#key-5", "#save"):
        tap(phone, key)
    expect_totals(phone, "+1", "−2", "+1")
    phone.relay.line = Line.GOOD
    expect(phone.locator("#conflict-form [role=alert]")).to_contain_text("ALI")
    assert_accessible(phone)
    phone.fill("#conflict-form [name=name_2]", "Ali K.")
    tap(phone, "#keep-mine")
    phone.wait_for_url(SAVED_SHEET)
    expect(phone.locator("#lines .score-table__ruling")).to_have_count(1)
    expect(phone.locator(".unsaved")).to_have_count(0)
    expect_totals(phone, "+1", "−2", "+1")
    assert Match.objects.get().names == ("Ali", 'Me"h\\met', "Ali K.")


def test_the_form_says_what_needs_the_server_and_every_game_starts(phone):
    phone.relay.line = Line.DROPS
    phone.goto("/sheet/new/")
    note = phone.locator("[data-offline]:visible")
    phone.click("#start")
    expect(note).to_have_text("Give three names.")
    fill_in(phone)
    phone.select_option("[name=deals]", "6")
    phone.click("#start")
    expect(note).to_contain_text("This length")
    phone.click("#more-players summary")
    phone.fill("[name=more]", "Deniz")
    phone.click("#start")
    expect(note).to_contain_text("An evening needs a connection.")
    expect(phone.locator("[name=name_0]")).to_have_value(NAMES[0])
    phone.fill("[name=more]", "")
    phone.select_option("[name=deals]", "")

    for game in Game:
        start(phone, game=game)
    phone.context.clear_cookies()
    phone.relay.line = Line.GOOD
    phone.wait_for_url(SAVED_SHEET)
    assert [match.rules for match in Match.objects.order_by("started_at")] == [
        game.rules for game in Game
    ]
    assert Notebook.objects.count() == 1


def test_the_remembered_game_is_played_out_and_again_and_the_finished_sheet_gets_its_bar(phone):
    open_sheet(phone, deals=3, must_trump=True)
    phone.wait_for_selector("html[data-kept-pages]")
    phone.relay.line = Line.DROPS
    start(phone, ("Deniz", "Ece", "Fuat"))
    first = phone.url
    for _ in range(3):
        play_deal(phone, "spades", 9, 4)
    phone.click("#rematch")
    expect(phone.locator("[name=name_1]")).to_have_value("Ece")
    phone.check("[name=first_announcer][value='1']")
    phone.click("#start")
    expect(phone.locator("#title")).to_have_text("Deal 1 of 3")
    phone.goto(first)
    expect(phone.locator(".places")).to_have_count(0)
    phone.relay.line = Line.GOOD
    expect(phone.locator("#result")).to_be_visible()
    expect(phone.locator(".places [aria-current]")).to_have_text("Results")
    assert [match.must_trump for match in Match.objects.all()] == [True] * 3
    tap(phone, "#undo")
    expect(phone.locator(".places")).to_have_count(0)


def test_kept_pages_follow_the_language_and_forget_a_notebook_that_the_device_has_left(phone):
    open_sheet(phone, *WHOLE_MATCH[:1])
    phone.wait_for_selector("html[data-offline-copy]")
    phone.goto("/settings/")
    phone.click("[name=language][value=tr]")
    phone.wait_for_selector("html[lang=tr][data-kept-pages]")
    Notebook.objects.get().devices.all().delete()
    visit_home(phone)
    phone.wait_for_selector("html[data-kept-sheets]")
    phone.relay.line = Line.DROPS
    phone.goto("/")
    phone.wait_for_selector("html[lang=tr][data-kept-page]")
    stored = """async () => {
      const texts = Object.values(localStorage);
      for (const name of await caches.keys())
        for (const each of await (await caches.open(name)).matchAll())
          texts.push(await each.text());
      return texts.join() }"""
    assert NAMES[1] not in phone.evaluate(stored)
