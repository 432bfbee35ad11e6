"""The table by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.marks import exhaustive
from tests.table.party import CERTAIN, MIXED

from .taps import PLAYING, moves_on, settled, sit_with_bots

OWED_TWO = {"after": ["clubs 7 1 8"], "first": 2}


@pytest.mark.parametrize(
    ("dealt", "moves", "sheet", "control"),
    [
        (MIXED, PLAYING, {}, "#card-SA"),
        exhaustive(MIXED, (), {}, "#announce-pas"),
        exhaustive(MIXED, PLAYING, OWED_TWO, "#draw-1-clubs"),
        exhaustive(CERTAIN, PLAYING, {}, "#claim"),
    ],
)
def test_a_key_that_comes_too_late_to_hurry_the_bots_makes_no_move(
    phone, dealt, moves, sheet, control
):
    sit_with_bots(phone, dealt, *moves, **sheet)
    phone.press(control, "Enter")
    stage = settled(phone)
    posts = []
    phone.on("request", lambda request: "/table/" in request.url and posts.append(request.url))
    for key in ("Enter", "Space"):
        phone.keyboard.press(key)
    assert (settled(phone), posts) == (stage, [])


def test_arrow_keys_move_among_the_announcements_that_remain(phone):
    lines = ["diamonds 8 5 3", "clubs 3 8 5", "clubs 5 3 8"]
    sit_with_bots(phone, MIXED, after=lines)
    for key, announcement in [("Right", "clubs"), ("Right", "hearts"), ("Up", "clubs")]:
        phone.keyboard.press(f"Arrow{key}")
        expect(phone.locator(f"#announce-{announcement}")).to_be_focused()


def test_a_hint_takes_the_focus_to_its_card(phone):
    sit_with_bots(phone, MIXED, *PLAYING)
    phone.press("#hint", "Enter")
    hinted = phone.locator(".is-hinted")
    expect(hinted).to_be_focused()
    move = hinted.get_attribute("value")
    phone.keyboard.press("Enter")
    settled(phone)
    assert moves_on(phone)[len(PLAYING)] == move


def test_arrow_keys_work_after_any_dialog_and_raise_the_card(new_phone):
    page = sit_with_bots(new_phone(reduced_motion="reduce"), MIXED, *PLAYING)
    card = page.locator("#card-SA .card")
    at_rest = card.bounding_box()["y"]
    for dialog in ("menu", "sheet", "so-far"):
        page.click(f"#open-{dialog}")
        page.keyboard.press("ArrowRight")
        assert card.bounding_box()["y"] == at_rest
        page.keyboard.press("Escape")
        page.keyboard.press("ArrowRight")
        expect(page.locator("#card-SA")).to_be_focused()
        assert card.bounding_box()["y"] < at_rest - 12
