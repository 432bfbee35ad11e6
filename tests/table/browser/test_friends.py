"""Three people, each in a browser of their own."""

import re
from collections import defaultdict

import pytest
from playwright.sync_api import expect

from matches.core.live.notifications import match_topic, publish
from matches.core.storage.writing import writing
from matches.models import Role
from matches.table.state import load_table
from tests.browser.clock import pass_time, requests_made, run_until, stop_clock
from tests.table.party import (
    ALL_BUT_THE_LAST,
    CERTAIN,
    MIXED,
    Party,
    cards_in,
    let_time_pass,
    rig,
)

from .taps import (
    PLAYING,
    READY,
    match_on,
    moves_on,
    settled,
    sit_at,
    sit_with_friends,
    take_turn,
    tap,
    watch,
)

ON_TURN = f'{READY}[data-traits~="on-turn"]'


def catch_up(page):
    run_until(page, f'{READY}[data-version="{match_on(page).version}"]')


@pytest.fixture
def friends_at(new_phone):
    """A table of three in a known position, with a browser for each of the first `pages` seats."""

    def seat(dealt, *moves, pages, **position):
        party = Party()
        rig(party.match, dealt, *moves, **position)
        return [sit_at(stop_clock(new_phone()), party, seat) for seat in range(pages)]

    return seat


def test_three_browsers_play_a_deal_and_each_leaves_its_result_in_their_own_time(new_phone):
    friends = sit_with_friends([stop_clock(new_phone()) for _ in range(3)])
    match = match_on(friends[0])
    watcher = watch(stop_clock(new_phone(pace=None)), match)
    while not match_on(friends[0]).deals_played:
        deal = load_table(match).deal
        page = friends[deal.turn]
        catch_up(page)
        hidden = {card for seat in range(3) if seat != deal.turn for card in deal.hands[seat]}
        assert not cards_in(page.content()) & set(map(str, hidden))
        take_turn(page, settled(page))

    for page in (*friends, watcher):
        run_until(page, f"{READY} #tap-on")
    assert watcher.locator(".slot").count() == 0
    announcer = friends[load_table(match).deal.turn]
    take_turn(announcer, tap(announcer, "#tap-on"))
    for page in set(friends) - {announcer}:
        catch_up(page)
        expect(page.locator(".last-trick .card")).to_have_count(3)
        tap(page, "#tap-on")
        expect(page.locator("h1")).to_have_text("Deal 2/15")


def test_a_card_tapped_without_a_network_is_sent_later_and_the_page_catches_up(friends_at):
    ayse, mehmet, isil = friends_at(MIXED, *PLAYING, pages=3)
    for page in (ayse, isil):
        page.context.set_offline(True)
    ayse.click("#card-SA")
    expect(ayse.locator("#connection")).to_contain_text("No connection")
    ayse.context.set_offline(False)
    settled(ayse)
    expect(ayse.locator("#connection")).to_be_empty()
    run_until(mehmet, ON_TURN)
    tap(mehmet, "#card-S3")

    isil.context.set_offline(False)
    run_until(isil, ON_TURN)
    expect(isil.locator(".trick .card")).to_have_count(2)
    assert moves_on(isil)[2:] == ["play SA", "play S3"]


def test_an_absent_player_is_replaced_and_returns(friends_at):
    ayse, mehmet = friends_at(MIXED, *PLAYING, pages=2)
    expect(mehmet.locator("body")).to_have_attribute("data-present", "0 1")
    address = ayse.url
    ayse.goto("about:blank")
    expect(mehmet.locator("body")).to_have_attribute("data-present", "1")
    expect(mehmet.locator("#hand-to-bot")).to_have_count(0)
    let_time_pass(match_on(mehmet), 30)
    publish(match_topic(match_on(mehmet).pk))
    expect(mehmet.locator(".callout")).to_have_text("Ayşe has left.")
    mehmet.click("#hand-to-bot")
    run_until(mehmet, ON_TURN)

    ayse.goto(address)
    run_until(ayse, ".callout:has-text('A bot played for you meanwhile.')")
    expect(ayse.locator("#come-back")).to_have_count(0)
    assert not match_on(ayse).seats.filter(away=True).exists()


def test_taps_are_reported_on_a_beat_and_a_quiet_minute_is_counted_down(friends_at):
    (ayse,) = friends_at(MIXED, "announce spades", pages=1)
    pass_time(ayse, 10_000)  # Opening the page counts as a tap.
    requests_made(ayse)
    reports = []
    ayse.on("request", lambda request: request.url.endswith("/here/") and reports.append(1))
    for swaps in ((), (("CK", "C2"), ("C2", "CK"))):
        ayse.keyboard.press("Shift")
        for take, give in swaps:
            ayse.locator(f"#kupon-{take}").dispatch_event("click")
            ayse.locator(f"#card-{give}").dispatch_event("click")
            settled(ayse)
        assert reports == []
        pass_time(ayse, 10_000)
        requests_made(ayse)
        assert reports == [1]
        reports.clear()
    assert len(moves_on(ayse)) == 3

    pass_time(ayse, 39_000)
    expect(ayse.locator("#minute")).to_be_hidden()
    pass_time(ayse, 6_000)
    expect(ayse.locator("#seconds-left")).to_have_text("15")
    expect(ayse.locator("#spoken p", has_text="Still there?")).to_have_count(1)
    assert reports == []
    ayse.click("#still-here")
    pass_time(ayse, 500)
    expect(ayse.locator("#minute")).to_be_hidden()
    assert reports == [1]


def test_a_new_browser_is_let_in_and_reacts_until_it_is_muted(friends_at, new_phone):
    (ayse,) = friends_at(MIXED, *PLAYING, pages=1)
    safari = stop_clock(new_phone())
    safari.goto(match_on(ayse).links.get(role=Role.PLAY).get_absolute_url())
    safari.click("text=Play on as Işıl")
    code = safari.inner_text("#request b")
    let_time_pass(match_on(ayse), 30)
    publish(match_topic(match_on(ayse).pk))
    expect(ayse.locator("#seat-request")).to_contain_text(code)
    ayse.click("#allow")
    safari.wait_for_url("**/table/*/")
    settled(safari)
    run_until(ayse, ".callout:has-text('Ayşe allowed it.')")
    pass_time(ayse, 6_000)

    def react(page, phrase):
        page.click("#open-reactions")
        page.click(f"#phrases >> text={phrase}")
        expect(page.locator(".callout", has_text=phrase)).to_be_visible()

    react(safari, "Hello!")
    expect(ayse.locator('.callout[data-about="2"]')).to_have_text("Hello!")
    expect(ayse.locator("#spoken p", has_text="Işıl: Hello!")).to_have_count(1)
    ayse.click("#open-reactions")
    ayse.check("#reactions [name=reactions][value=off]")
    ayse.keyboard.press("Escape")
    react(safari, "Oops!")
    react(ayse, "Thanks!")
    assert "Oops!" not in ayse.locator(".callout").all_inner_texts()


def test_focus_and_the_chosen_kupon_card_survive_an_update(friends_at):
    (ayse,) = friends_at(MIXED, "announce spades", pages=1)
    ayse.click("#kupon-CK")
    ayse.focus("#card-C2")
    # A swap from another tab of hers changes both the hand and the kupon.
    match = match_on(ayse)
    match.deals.update(moves="announce spades\nswap S2 D3")
    with writing(match.pk):
        pass
    run_until(ayse, "#card-S2")
    expect(ayse.locator("#kupon-CK")).to_be_checked()
    expect(ayse.locator("#card-C2")).to_be_focused()


def hide(page, hidden=True):
    page.evaluate(
        """hidden => {
            Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_a_card_reaches_the_others_without_a_request_or_a_timer(friends_at):
    ayse, mehmet = friends_at(MIXED, *PLAYING, pages=2)
    expect(mehmet.locator("body")).to_have_attribute("data-present", "0 1")
    requests = []
    mehmet.on("request", lambda request: requests.append(request.url))
    pass_time(mehmet, 10_000)
    tap(ayse, "#card-SA")
    expect(mehmet.locator(".trick [data-card=SA]")).to_be_visible()
    assert requests == []


def test_where_streams_cannot_be_held_the_page_polls_without_a_banner(
    friends_at, live_site, monkeypatch
):
    monkeypatch.setattr(type(live_site.streams), "have_room", False)
    ayse, mehmet = friends_at(MIXED, *PLAYING, pages=2)
    expect(ayse.locator("body")).to_have_attribute("data-present", "0 1")
    tap(ayse, "#card-SA")
    expect(mehmet.locator(".trick [data-card=SA]")).to_be_visible()
    settled(mehmet)
    tap(mehmet, "#card-S3")
    expect(ayse.locator(".trick .card")).to_have_count(2)
    expect(ayse.locator("#spoken p", has_text="You play the ace")).to_have_count(1)
    expect(ayse.locator("#connection")).to_be_empty()


def test_a_late_reply_does_not_undo_what_the_stream_has_brought_since(friends_at):
    ayse, mehmet = friends_at(MIXED, *PLAYING, pages=2)
    held = []
    ayse.route("**/move/", lambda route: held.append((route, route.fetch())), times=1)
    ayse.click("#card-SK")
    run_until(mehmet, ON_TURN)
    tap(mehmet, "#card-S8")
    version = match_on(ayse).version
    stream = ayse.locator("live-stream")
    while not stream.evaluate("({ seen }) => seen").startswith(f"{version}."):
        pass
    hide(ayse, False)
    held[0][0].fulfill(response=held[0][1])
    settled(ayse)
    expect(ayse.locator(".trick .card")).to_have_count(2)


def test_a_hidden_tab_is_not_here_but_a_seated_one_still_hears_of_its_turn(friends_at, new_phone):
    ayse, mehmet = friends_at(MIXED, *PLAYING, pages=2)
    watcher = watch(stop_clock(new_phone()), match_on(ayse))
    marks = [ayse.locator(f'[data-absent="{seat}"]') for seat in (1, 2)]
    expect(marks[1]).to_be_visible()
    expect(marks[0]).to_be_hidden()
    for page in (mehmet, watcher):
        hide(page)
    expect(marks[0]).to_be_visible()
    tap(ayse, "#card-SA")
    expect(mehmet).to_have_title(re.compile("^●"))
    assert watcher.locator(".trick .card").count() == 0
    hide(watcher, False)
    expect(watcher.locator(".trick .card")).to_have_count(1)


def test_a_line_that_hangs_is_noticed_and_the_page_catches_up(friends_at, live_site, monkeypatch):
    ayse, mehmet = friends_at(MIXED, *PLAYING, pages=2)
    expect(mehmet.locator("body")).to_have_attribute("data-present", "0 1")
    with monkeypatch.context() as patch:
        patch.setattr(live_site.streams, "_by_topic", defaultdict(set))
        tap(ayse, "#card-SA")
        live_site.streams.subscriber.join(0.1)
    assert mehmet.locator(".trick .card").count() == 0
    run_until(mehmet, ON_TURN)
    expect(mehmet.locator("#spoken")).to_contain_text("plays the ace of spades")


def test_a_rematch_is_offered_to_the_others_at_once(friends_at):
    ayse, mehmet = friends_at(CERTAIN, *PLAYING, after=ALL_BUT_THE_LAST, first=1, pages=2)
    tap(ayse, "#claim")
    for page in (ayse, mehmet):
        run_until(page, f"{READY} #tap-on")
        assert tap(page, "#tap-on") == "final"
    ayse.click("#rematch")
    expect(mehmet.locator("#rematch")).to_contain_text("Ayşe asks for a rematch.")
