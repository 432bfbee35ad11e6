"""What is typed into a form outlasts a reload, and is never cut."""

import pytest
from playwright.sync_api import expect

from matches.models import Match, Role
from tests.browser.relay import Line
from tests.core.helpers import visitor_by
from tests.sheet.posts import correct, enter, saved_lines

from .taps import key_in, open_sheet, wait_for_offline_copy

TOO_LONG = "Abdurrahman Yıldırımm"


def type_paper_deal(page, number, announcement, *counts):
    page.select_option(f"[name=announcement-{number}]", announcement)
    for column, count in enumerate(counts):
        page.fill(f"[name=count-{column}-{number}]", count)


def save(page):
    page.click("#save")
    page.wait_for_selector("#sheet")


def test_the_paper_form_outlasts_a_reload_and_a_look_at_the_sheet_until_it_is_saved(phone):
    match = open_sheet(phone)
    paper = f"{match.get_absolute_url()}paper/"
    phone.goto(paper)
    phone.check("[name=numbers][value=scores]")
    phone.check("[name=pas-1]")
    type_paper_deal(phone, 1, "spades", "1", "1")
    phone.click("[data-negates=id_count-1-1]")
    phone.reload()
    expect(phone.locator("[name=count-1-1]")).to_have_value("−1")
    phone.click("#back")
    phone.wait_for_selector("#sheet")
    phone.goto(paper)
    save(phone)
    assert saved_lines(match) == ["pas", "spades 9 4 3"]
    assert "draft" not in phone.evaluate("Object.keys(sessionStorage).join()")


def test_a_reloaded_paper_form_keeps_a_row_that_another_phone_has_filled(phone):
    match = open_sheet(phone)
    phone.goto(f"{match.get_absolute_url()}paper/")
    type_paper_deal(phone, 1, "spades", "9", "4")
    type_paper_deal(phone, 2, "hearts", "3", "8")
    enter(visitor_by(match.links.get(role=Role.KEEP)), match, 1, "spades 8 5 3")
    phone.context.clear_cookies(name="csrftoken")
    phone.reload()
    expect(phone.locator("[name=count-0-1]")).to_have_value("9")
    phone.click("#save")
    phone.get_by_label("Mine").check()
    phone.reload()
    phone.click("#save")
    phone.click("#confirm")
    phone.wait_for_selector("#sheet")
    assert saved_lines(match) == ["spades 9 4 3", "hearts 3 8 5"]


def test_a_reloaded_correction_overwrites_nothing_unseen(phone):
    match = open_sheet(phone, "spades 8 5 3")
    phone.click("#row-0")
    phone.fill("[name=note]", "Miscounted")
    key_in(phone, 9)
    correct(visitor_by(match.links.get(role=Role.KEEP)), match, 1, "spades 4 6 6")
    phone.reload()
    key_in(phone, 4)
    phone.click("#save")
    expect(phone.locator("#version-saved")).to_contain_text("4 / 6 / 6")
    phone.click("#keep-mine")
    expect(phone.locator("#lines")).to_contain_text("Miscounted")
    assert saved_lines(match) == ["spades 9 4 3"]


def test_a_correction_that_was_left_or_never_begun_starts_from_the_sheet(phone):
    match = open_sheet(phone, "spades 8 5 3")
    phone.click("#row-0")
    phone.fill("[name=note]", "Never mind")
    phone.click("#back")
    phone.click("#row-0")
    expect(phone.locator("[name=note]")).to_have_value("")
    correct(visitor_by(match.links.get(role=Role.KEEP)), match, 1, "spades 8 5 3", note="Tea")
    phone.reload()
    expect(phone.locator("[name=note]")).to_have_value("Tea")


@pytest.mark.parametrize("route", ["new", "setup"])
def test_names_and_rules_outlast_a_reload_and_a_long_name_is_refused_whole(phone, route):
    phone.goto("/sheet/new/" if route == "new" else f"{open_sheet(phone).get_absolute_url()}setup/")
    for seat, name in enumerate((TOO_LONG, "Ali", "Can")):
        phone.fill(f"[name=name_{seat}]", "")
        phone.locator(f"[name=name_{seat}]").press_sequentially(name)
    phone.click("#other-rules")
    phone.check("[name=repeat]")
    phone.select_option("[name=deals]", "18")
    phone.reload()
    phone.click(".submit")
    expect(phone.get_by_role("alert")).to_have_text("A name can have at most 20 characters.")
    phone.reload()
    expect(phone.locator("[name=name_0]")).to_have_value(TOO_LONG)
    phone.fill("[name=name_0]", "Abdurrahman")
    phone.click(".submit")
    expect(phone.locator("#title")).to_contain_text("18")
    assert list(Match.objects.get().names) == ["Abdurrahman", "Ali", "Can"]


def test_a_form_that_is_reloaded_on_a_dead_line_returns_with_the_line(new_relayed_phone):
    phone = new_relayed_phone()
    match = open_sheet(phone)
    wait_for_offline_copy(phone)
    phone.goto(f"{match.get_absolute_url()}setup/")
    phone.fill("[name=name_0]", "Zeynep")
    phone.relay.line = Line.BAD_GATEWAY
    phone.reload()
    expect(phone.locator("html[data-kept-page] body.home")).to_be_visible()
    expect(phone.locator("#connection")).to_contain_text("connection")
    phone.relay.line = Line.GOOD
    expect(phone.locator("[name=name_0]")).to_have_value("Zeynep")
