"""Three people, each in a browser of their own."""

import pytest
from playwright.sync_api import expect

from matches.actions.table.state import load_table
from matches.actions.writing import writing
from tests.web.table.party import ALL_BUT_THE_LAST, CERTAIN, MIXED, cards_in, let_time_pass

from .table import (
    PLAYING,
    match_on,
    moves_on,
    rigged,
    settled,
    sit_with_friends,
    take_turn,
    tap,
    watch,
)


@pytest.fixture
def friends(new_phone):
    return sit_with_friends([new_phone() for _ in range(3)])


def on_turn(page):
    return page.locator('#table[aria-busy="false"][data-traits~="on-turn"]')


def test_three_browsers_play_a_deal_and_each_leaves_its_result_in_their_own_time(
    friends, new_phone
):
    match = match_on(friends[0])
    watcher = watch(new_phone(pace=None), match)
    while not match_on(friends[0]).deals_played:
        deal = load_table(match).deal
        page = friends[deal.turn]
        on_turn(page).wait_for()
        hidden = {card for seat in range(3) if seat != deal.turn for card in deal.hands[seat]}
        assert not cards_in(page.content()) & set(map(str, hidden))
        take_turn(page, settled(page))

    assert watcher.locator(".slot").count() == 0
    announcer = friends[load_table(match).deal.turn]
    take_turn(announcer, tap(announcer, "#tap-on"))
    for page in set(friends) - {announcer}:
        expect(page.locator(".last-trick .card")).to_have_count(3)
        tap(page, "#tap-on")
        expect(page.locator("h1")).to_have_text("Deal 2/15")


def test_a_card_tapped_without_a_network_is_sent_later_and_the_page_catches_up(friends):
    ayse, mehmet, isil = friends
    rigged(friends, MIXED, *PLAYING)
    for page in (ayse, isil):
        page.context.set_offline(True)
    ayse.click("#card-SA")
    expect(ayse.locator("#connection")).to_contain_text("No connection")
    ayse.context.set_offline(False)
    expect(ayse.locator("#connection")).to_be_empty()
    on_turn(mehmet).wait_for()
    tap(mehmet, "#card-S3")

    isil.context.set_offline(False)
    on_turn(isil).wait_for()
    expect(isil.locator(".trick .card")).to_have_count(2)
    assert moves_on(isil)[2:] == ["play SA", "play S3"]


def test_an_absent_player_is_replaced_and_returns(friends):
    ayse, mehmet, _ = friends
    rigged(friends, MIXED, *PLAYING)
    expect(mehmet.locator("#hand-to-bot")).to_be_hidden()
    address = ayse.url
    ayse.goto("about:blank")
    let_time_pass(match_on(mehmet), 58)
    mehmet.reload()
    mehmet.click("#hand-to-bot")
    on_turn(mehmet).wait_for()

    ayse.goto(address)
    settled(ayse)
    expect(ayse.locator("#come-back")).to_have_count(0)
    assert not match_on(ayse).seats.filter(away=True).exists()


def test_focus_and_the_chosen_kupon_card_survive_an_update(friends):
    ayse = friends[0]
    rigged(friends, MIXED, "announce spades")
    ayse.click("#kupon-CK")
    ayse.focus("#card-C2")
    # A swap from another tab of hers changes both the hand and the kupon.
    match = match_on(ayse)
    match.deals.update(moves="announce spades\nswap S2 D3")
    with writing(match.pk):
        pass
    expect(ayse.locator("#card-S2")).to_be_visible()
    expect(ayse.locator("#kupon-CK")).to_be_checked()
    expect(ayse.locator("#card-C2")).to_be_focused()


def test_a_hidden_tab_asks_less_often_and_a_finished_match_stops_asking(friends):
    ayse, mehmet, _ = friends
    rigged(friends, CERTAIN, *PLAYING, after=ALL_BUT_THE_LAST, first=1)
    # Record the pause that the page asks for before each poll, rather than time the polls.
    mehmet.evaluate(
        """() => {
            window.pauses = [];
            const real = setTimeout;
            window.setTimeout = (call, pause, ...rest) => {
                if (call.name === "askNow") pauses.push(pause);
                return real(call, call.name === "askNow" ? 50 : pause, ...rest);
            };
        }"""
    )

    def next_pause():
        return mehmet.evaluate(
            """async () => {
                pauses.length = 0;
                while (!pauses.length) await new Promise(done => setTimeout(done, 20));
                return pauses[0];
            }"""
        )

    assert next_pause() <= 500
    mehmet.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    assert next_pause() >= 10_000

    tap(ayse, "#claim")
    expect(mehmet.locator("#tap-on")).to_be_visible()
    mehmet.evaluate("pauses.length = 0")
    assert tap(mehmet, "#tap-on") == "final"
    assert mehmet.evaluate("pauses") == []
