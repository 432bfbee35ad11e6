"""An evening on two phones, with a guest looking on."""

from playwright.sync_api import expect

from matches.models import Evening, Group, Match
from tests.browser.checks import assert_accessible, assert_no_sideways_scrolling
from tests.evenings.helpers import finish
from tests.groups.helpers import FOUR, url


def test_from_a_new_group_to_the_evenings_winner(phone, new_phone):
    phone.set_viewport_size({"width": 320, "height": 568})
    phone.goto(url("new"))
    phone.fill("[name=name]", "Salı")
    phone.fill("[name=typed]", ", ".join(FOUR))
    phone.click("#save")
    phone.click("#new-evening")
    phone.select_option("[name=deals]", "3")
    assert_accessible(phone)
    phone.click("#save")
    phone.wait_for_selector("#proposal")

    keeper, guest = new_phone(), new_phone()
    keeper.goto(Group.objects.get().link_for("keep"))
    keeper.click("#accept")
    keeper.click(".tile--resume")
    guest.goto(Evening.objects.get().link_for("watch"))
    waiting = guest.inner_text("#sitting-out b")
    keeper.click("#start-round")
    for page in (phone, guest):
        expect(page.locator("#running")).to_contain_text("Deal 1")

    match = finish(Match.objects.get())
    keeper.click("#to-evening")
    for page in (phone, keeper, guest):
        expect(page.locator("#proposal")).to_contain_text(waiting)
    assert_accessible(phone)
    assert_no_sideways_scrolling(phone)
    phone.click("#end-evening")
    expect(guest.locator("#result h2")).to_have_text(f"{match.seats.get(place=1).name} wins!")
    expect(guest.locator("#share-picture")).to_be_visible()
