"""Cards in flight, and the sounds that go with them."""

import re

import pytest
from playwright.sync_api import expect

from matches.core.storage.writing import writing
from tests.browser.clock import pass_time, stop_clock
from tests.table.party import MIXED, Party, rig

from .taps import PLAYING, match_on, settled, sit_at, sit_with_bots, tap

PLACES = """slots => Object.fromEntries(slots.map((slot) => {
    const { x, y, height } = slot.getBoundingClientRect();
    return [slot.id, [x, y, height]];
}))"""
NOTE_ANIMATIONS = """{
    window.animated = [];
    const { animate } = Element.prototype;
    Element.prototype.animate = function (frames, timing) {
        const what = this.closest(".crossing, .backs, .hand, .trick").className;
        animated.push(...frames.flatMap(Object.keys).map((property) => `${what} ${property}`));
        return animate.call(this, frames, timing);
    };
}"""
NOTE_NOTES = """{
    window.notes = 0;
    OscillatorNode.prototype.start = () => notes++;
    OscillatorNode.prototype.stop = () => {};
}"""
HIDE = """() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def places(page):
    return page.locator(".slot").evaluate_all(PLACES)


def test_the_hand_closes_and_grows_after_the_tap_and_is_still_when_the_turn_comes(new_phone):
    page = sit_with_bots(stop_clock(new_phone(pace=1)), MIXED, *PLAYING)
    before = places(page)
    page.click("#card-SA")
    pass_time(page, 100)
    at_once = places(page)
    assert set(before) - set(at_once) == {"card-SA"}
    assert at_once["card-SK"][0] < before["card-SK"][0]
    assert at_once["card-C2"][2] > before["card-C2"][2]
    settled(page)
    assert places(page) == at_once


@pytest.mark.parametrize(
    ("moves", "taps", "leaves_for"),
    [(PLAYING, ["#card-SA"], ".trick"), (PLAYING[:1], ["#kupon-CK", "#card-SA"], ".kupon")],
)
def test_a_card_leaves_before_the_answer_and_returns_if_refused(phone, moves, taps, leaves_for):
    sit_with_bots(phone, MIXED, *moves)
    before, held = places(phone), []
    phone.route("**/move/", lambda route: held.append(route), times=1)
    for selector in taps:
        phone.click(selector)
    expect(phone.locator(f"{leaves_for} [data-card=SA]")).to_be_visible()
    with writing(match_on(phone).pk):
        pass  # The match moves on.
    held[0].continue_()
    settled(phone)
    expect(phone.locator("#toast")).to_contain_text("nothing was changed")
    expect(phone.locator(".hand [data-card=SA]")).to_be_visible()
    assert places(phone) == before


def test_the_deal_a_draw_and_a_trick_move_by_transforms_alone(new_phone):
    page = stop_clock(new_phone(pace=1))
    page.add_init_script(NOTE_ANIMATIONS)
    sit_with_bots(page, MIXED)
    dealing = page.evaluate("animated")
    sit_with_bots(page, MIXED, *PLAYING, after=["clubs 6 2 8"], first=2)
    tap(page, "#draw-1-clubs")
    tap(page, "#card-SA")
    animated = {tuple(each.split()) for each in dealing + page.evaluate("animated")}
    assert {part for part, _ in animated} == {"hand", "backs", "crossing", "trick"}
    assert {name for _, name in animated} - {"offset", "easing"} == {"transform"}


def test_a_hidden_tab_chimes_on_its_turn_unless_it_is_muted(phone):
    party = Party()
    rig(party.match, MIXED, *PLAYING)
    phone.add_init_script(NOTE_NOTES)
    sit_at(phone, party, 1)
    phone.click(".bar__title")
    phone.evaluate(HIDE)
    party.move(0, "play SA")
    expect(phone).to_have_title(re.compile("^●"))
    chime = phone.evaluate("notes")
    assert chime > 0

    phone.get_by_role("button", name="Mute").click()
    expect(phone.get_by_role("button", name="Turn the sound on")).to_be_visible()
    tap(phone, "#card-S3")
    party.move(2, "play S5")
    party.move(0, "play SK")
    expect(phone.locator(".trick [data-card=SK]")).to_be_visible()
    expect(phone).to_have_title(re.compile("^●"))
    assert phone.evaluate("[notes, localStorage['batak.sound']]") == [chime, "off"]
