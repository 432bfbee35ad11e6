"""A seat changes browsers while every page stays open."""

from playwright.sync_api import expect

from matches.core.live.notifications import match_topic, publish
from matches.models import Match, Role
from tests.table.party import MIXED, Party, cards_in, let_time_pass, rig

from .taps import PLAYING, READY, match_on, settled, sit_at, sit_with_bots, tap


def ask(page, match, name):
    page.goto(match.links.get(role=Role.PLAY).get_absolute_url())
    page.click(f"text=Play on as {name}")
    expect(page.locator("#request b")).to_be_visible()
    return page


def close_table(page, seen_from, present):
    """Until the page counts as gone."""
    page.goto("about:blank")
    expect(seen_from.locator("body")).to_have_attribute("data-present", present)
    let_time_pass(match_on(seen_from), 30)
    publish(match_topic(match_on(seen_from).pk))


def test_the_old_browser_loses_its_hand_and_its_turn_with_its_own_tap(new_phone):
    old = sit_with_bots(new_phone(), MIXED, *PLAYING)
    new = ask(new_phone(), match_on(old), "Ayşe")
    # The reply alone must do it.
    expect(old.locator("#allow")).to_be_visible()
    old.locator("live-stream").evaluate("(stream) => stream.close()")
    tap(old, "#allow")
    assert cards_in(old.inner_html("#table")) == set()
    assert "Your" not in old.inner_text("#stage")
    expect(old.locator("#unseated")).to_contain_text("Your seat has moved")
    expect(new.locator(".slot")).to_have_count(16)


def test_a_newcomer_waits_for_the_next_deal_and_the_old_browser_takes_the_seat_back(new_phone):
    party = Party()
    rig(party.match, MIXED)
    ayse, isil = (sit_at(new_phone(), party, seat) for seat in (0, 2))
    expect(ayse.locator("body")).to_have_attribute("data-present", "0 2")
    safari = ask(new_phone(), party.match, "Işıl")
    expect(isil.locator("#seat-request")).to_contain_text("Is this you?")
    expect(safari.locator("#request")).to_contain_text("allow it there")
    expect(ayse.locator("#allow")).to_have_count(0)

    close_table(isil, ayse, present="0")
    expect(safari.locator("#request")).to_contain_text("You play from the next deal.")
    tap(ayse, f"{READY} #allow")
    expect(safari.locator("#next-deal")).to_be_visible()
    assert cards_in(safari.content()) == set()
    tap(ayse, "[value='announce pas']")
    expect(safari.locator(".slot")).to_have_count(16)

    isil.goto(party.url())
    settled(isil)
    isil.click("#reclaim")
    expect(isil.locator("#next-deal")).to_be_visible()
    expect(safari.locator("#unseated")).to_be_visible()
    assert cards_in(isil.content()) == cards_in(safari.inner_html("#hand")) == set()
    expect(ayse.locator("body")).to_have_attribute("data-present", "0 2")


def test_a_request_that_is_open_at_a_rematch_is_allowed_there(new_phone):
    party = Party("friend", "club")
    Match.objects.update(status=Match.Status.ENDED_EARLY)
    ayse, mehmet = (sit_at(new_phone(), party, seat) for seat in (0, 1))
    safari = ask(new_phone(), party.match, "Mehmet")
    expect(mehmet.locator("#allow")).to_be_visible()
    ayse.click("#rematch")
    expect(mehmet.locator("#allow")).to_have_count(0)
    mehmet.click("text=Join the rematch")
    mehmet.wait_for_url(f"**/{party.match.rematch_id}/")
    tap(mehmet, f"{READY} #allow")
    expect(safari.locator(".slot")).to_have_count(16)
    assert match_on(safari) == party.match.rematch


def test_a_lobby_that_hands_its_seat_on_loses_a_players_buttons(new_phone):
    party, old = Party(seated=False), new_phone()
    cookies = party.clients[0].cookies.items()
    old.context.add_cookies(
        [{"name": k, "value": v.value, "domain": "localhost", "path": "/"} for k, v in cookies]
    )
    old.goto(party.url())
    expect(old.locator("body")).to_have_attribute("data-present", "0")
    party.post(0, "answer", allow=party.ask(seat=0))
    expect(old.locator("#unseated")).to_be_visible()
    expect(old.locator("#lobby summary")).to_have_count(0)
