"""How the table answers a player who is alone with bots."""

import pytest
from playwright.sync_api import expect

from tests.browser.clock import pass_time, requests_made, run_until, stop_clock
from tests.marks import exhaustive
from tests.table.party import CERTAIN, MIXED, Party, rig
from tests.table.positions import party_at

from .taps import (
    PLAYING,
    READY,
    SMALL_PHONE,
    match_on,
    moves_on,
    settled,
    sit_at,
    sit_with_bots,
    tap,
)

OWED_TWO = {"after": ["clubs 7 1 8"], "first": 2}


@pytest.fixture
def new_phone(new_phone):
    return lambda **options: stop_clock(new_phone(**options))


def test_a_swap_takes_a_kupon_card_then_an_own_one(phone):
    sit_with_bots(phone, MIXED, "announce spades")
    tap(phone, "#card-C2")
    expect(phone.locator("#toast")).to_contain_text("Tap a kitty card")
    tap(phone, "#kupon-CK")
    tap(phone, "#card-C2")
    expect(phone.locator("#card-CK")).to_be_visible()
    expect(phone.locator("#kupon-C2")).not_to_be_checked()
    assert moves_on(phone) == ["announce spades", "swap CK C2"]


def test_a_draw_shows_both_cards(phone):
    sit_with_bots(phone, MIXED, *PLAYING, **OWED_TWO)
    tap(phone, "#draw-1-clubs")
    for card in ("C2", "CA"):
        expect(phone.locator(f".drawn [data-card={card}]")).to_be_visible()
    assert tap(phone, "#stop") in ("play", "draw")
    assert moves_on(phone)[2:4] == ["draw 1 clubs", "stop"]


def test_a_double_tap_draws_once(new_phone):
    page = sit_with_bots(new_phone(pace=1), MIXED, *PLAYING, **OWED_TWO)
    page.dblclick("#draw-1-clubs")
    settled(page)
    assert moves_on(page)[2:] == ["draw 1 clubs"]


def test_a_double_tap_plays_one_card(new_phone):
    page = sit_with_bots(new_phone(pace=0.2), MIXED, *PLAYING)
    page.dblclick("#card-SA")
    settled(page)
    assert len(moves_on(page)) == len(PLAYING) + 3


def test_a_card_answers_at_once_and_counts_once_when_its_reply_is_lost(phone):
    sit_with_bots(phone, MIXED, *PLAYING)
    held = []
    phone.route("**/move/", lambda route: held.append(route), times=1)
    phone.click("#card-SA")
    expect(phone.locator(".trick [data-card=SA]")).to_be_visible()
    assert moves_on(phone) == list(PLAYING)

    held[0].fetch()
    held[0].abort()
    settled(phone)
    assert len(moves_on(phone)) == len(PLAYING) + 3
    expect(phone.locator(".chair--near .tally b")).to_have_text("1")
    expect(phone.locator("#toast")).to_be_empty()


def test_a_finished_trick_waits_and_a_tap_skips_the_wait(new_phone):
    page = sit_with_bots(
        new_phone(pace=0), MIXED, *PLAYING, "play H3", "play HK", "play H6", "play CA", "play C3"
    )
    page.emulate_media(reduced_motion="reduce")
    page.evaluate("document.documentElement.dataset.pace = 1000")
    page.click("#card-C2")
    expect(page.locator(".trick .wins [data-card=CA]")).to_be_visible()
    assert page.evaluate("document.getAnimations().length") == 0
    page.click(".stage")
    expect(page.locator(".trick .card")).to_have_count(0)
    expect(page.locator(".chair--right .tally b")).to_have_text("2")


def test_a_card_can_be_taken_back_while_the_bots_answer_it(new_phone):
    page = sit_with_bots(new_phone(pace=1), MIXED, *PLAYING)
    page.click("#card-SA")
    page.press("#open-menu", "Enter")
    page.press("#take-back", "Enter")
    run_until(page, "button#card-SA .card")
    assert moves_on(page) == list(PLAYING)


def test_a_card_that_may_not_be_played_says_why_and_sends_nothing(phone):
    moves = (*PLAYING, "play H3", "play HK", "play H6", "play CA", "play C3")
    sit_with_bots(phone, MIXED, *moves)
    phone.click("#card-SA", force=True)
    expect(phone.locator("#toast")).to_have_text("You hold clubs, so you must follow suit.")
    assert moves_on(phone) == list(moves)


def test_each_play_is_spoken_once(phone):
    sit_with_bots(phone, MIXED, *PLAYING, after=["clubs 5 3 8"], first=2)
    tap(phone, "#card-SA")
    phone.evaluate("dispatchEvent(new Event('online'))")
    goal, *spoken = phone.locator("#spoken p").all_inner_texts()
    assert goal == "Your goal: take 8 of the 16 tricks."
    assert spoken[:2] == ["Your lead.", "You play the ace of spades."]
    assert [" plays the " in line for line in spoken[2:4]] == [True, True]
    assert spoken[4:] == ["You take the trick.", "Your lead."]


def test_the_rest_can_be_claimed(phone):
    sit_with_bots(phone, CERTAIN, *PLAYING)
    assert tap(phone, "#claim") == "result"
    expect(phone.locator(".result tbody tr").first).to_contain_text("16/8")


def test_an_only_card_is_played_for_you_if_you_wish(phone):
    moves = (*PLAYING, "play H3", "play HK", "play H6", "play CA", "play C3", "play C2")
    sit_with_bots(phone, MIXED, *moves, "play CQ", "play C5", "play C6", "play C9", "play C7")
    phone.click("#open-menu")
    phone.check("[name=autoplay][value=on]")
    pass_time(phone, 1)
    expect(phone.locator("#card-C10")).to_have_count(0)
    settled(phone)
    assert "play C10" in moves_on(phone)


def test_a_hint_points_at_its_card_and_a_card_can_be_taken_back(phone):
    sit_with_bots(phone, MIXED, *PLAYING)
    phone.click("#hint")
    expect(phone.locator("#toast")).to_contain_text("Play the")
    tap(phone, ".slot.is-hinted")
    phone.click("#open-menu")
    tap(phone, "#take-back")
    expect(phone.locator("button.slot")).to_have_count(16)
    assert match_on(phone).taken_back


def test_a_hint_takes_the_place_of_the_notes_and_leaves_the_prompt(phone):
    sit_with_bots(phone, MIXED, *PLAYING)
    expect(phone.locator(".guide")).to_be_visible()
    phone.click("#hint")
    expect(phone.locator(".guide")).to_be_hidden()
    expect(phone.locator(".prompt")).to_be_visible()


def test_a_tip_is_shown_until_the_deal_in_which_it_was_seen(phone):
    def has_tip():
        return sit_with_bots(phone, CERTAIN, *PLAYING).locator(".guide").is_visible()

    assert has_tip()
    phone.click("#open-menu")
    pass_time(phone, 5_000)
    assert has_tip()
    pass_time(phone, 1_000)
    assert not has_tip()


def test_the_tip_on_drawing_shows_on_a_phone_after_another_has_drawn_first(new_phone):
    page = new_phone(viewport=SMALL_PHONE)
    moves = (*PLAYING, "draw 1 clubs")
    # Seat 2 calls and draws first, then seat 0.
    sit_with_bots(page, MIXED, *moves, after=["clubs 4 6 6"], first=1)
    expect(page.locator("#draws")).to_contain_text("drew 1 card")
    expect(page.locator("[data-guide=draw]")).to_be_in_viewport(ratio=1)


def test_the_goal_can_be_read_while_a_bot_leads_at_once(new_phone):
    page = new_phone(pace=1)
    party = Party("club", "club")
    rig(party.match, MIXED, *PLAYING, "play SQ", "play S5", first=1)
    sit_at(page, party, 0)
    page.reload()
    for moment in (".call", ".is-pacing .trick .card", READY):
        run_until(page, moment)
        assert page.locator(".goal").is_visible()
    expect(page.locator(".goal")).to_have_text("Your goal: take 3 of the 16 tricks.")


@pytest.mark.parametrize(
    ("position", "fold", "content"),
    [("result", "#expert-opinion", ".par__seat"), ("final", "#luck-and-skill", "#luck")],
)
def test_the_experts_figures_wait_behind_a_tap(phone, position, fold, content):
    sit_at(phone, party_at(position), 0)
    requests_made(phone)
    expect(phone.locator(content)).to_have_count(0)
    phone.click(f"{fold} summary")
    run_until(phone, content)


@pytest.mark.parametrize(
    ("name", "value", "selector", "style"),
    [
        ("colours", "four", "#card-DK .card", "color"),
        exhaustive("queen", "d", ".rank--d", "display"),
        exhaustive("faces", "plain", "#card-HQ .card__face > :first-child", "display"),
        exhaustive("theme", "dark", "#card-DK .card", "backgroundColor"),
    ],
)
def test_a_setting_applies_on_the_way_back_to_the_table(phone, name, value, selector, style):
    def look():
        return phone.locator(selector).evaluate(f"element => getComputedStyle(element).{style}")

    sit_with_bots(phone, MIXED, *PLAYING)
    before = look()
    phone.click("#open-menu")
    phone.click("#all-settings")
    phone.check(f"[name={name}][value={value}]")
    phone.click("#back")
    settled(phone)
    assert look() != before


def test_reload_and_back_resume_where_play_stood(phone):
    sit_with_bots(phone, MIXED, *PLAYING)
    tap(phone, "#card-SA")
    hand = phone.locator("#hand").inner_html()
    phone.click("#leave")
    phone.go_back()
    settled(phone)
    assert phone.locator("#hand").inner_html() == hand
