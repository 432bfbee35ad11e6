"""Starting an evening and running it, with guests on their own devices."""

from playwright.sync_api import expect

from matches.models import Evening, Group, Match
from tests.browser.checks import assert_accessible, assert_no_sideways_scrolling
from tests.evenings.helpers import SEVEN, finish, state_of
from tests.groups.helpers import FOUR, url

PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text", text);
  const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
  document.activeElement.dispatchEvent(paste);
}"""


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


def test_names_are_tapped_typed_and_pasted(phone):
    phone.goto("/sheet/new/")
    for seat, name in enumerate(FOUR[:3]):
        phone.fill(f"[name=name_{seat}]", name)
    phone.click("#start")
    phone.wait_for_selector("#sheet")

    phone.goto("/sheet/new/")
    phone.focus("[name=name_0]")
    phone.evaluate(PASTE, "1. Can\n2. Ece\n3. Ömer\n4. ece")
    expect(phone.locator("#start")).to_have_text("Start the evening (4)")
    phone.click("#start")
    expect(phone.locator("#more-players [role=alert]")).to_contain_text("ece")
    phone.fill("[name=more]", "1. Can\n2. Ece\n3. Ömer\nme")
    phone.click("#known >> text=Mehmet")
    phone.click("#known >> text=Işıl")
    assert_accessible(phone)
    phone.click("#start")
    phone.wait_for_selector("#proposal")
    assert state_of(Evening.objects.get()).here == ["Can", "Ece", "Ömer", "Mehmet", "Işıl"]


def test_a_guest_follows_a_swap_and_a_round_that_is_taken_back(phone, new_phone):
    phone.goto("/sheet/new/")
    phone.click("#more-players summary")
    phone.fill("[name=more]", ", ".join(SEVEN))
    phone.click("#start")
    waiting = phone.inner_text("#sitting-out b")
    guest = new_phone()
    guest.goto(Evening.objects.get().link_for("keep"))
    assert_accessible(guest)
    guest.click(f"button[value='{waiting}']")

    phone.click("#overrule")
    replaced = phone.get_attribute("#seat-2-1", "value")
    phone.click("#seat-2-1")
    phone.click("#seat-0-1")
    expect(phone.locator("#sitting-out")).to_contain_text(replaced)
    assert_accessible(phone)
    phone.click("#start-round")
    expect(guest.locator("#own-table h2")).to_have_text("Table 2")
    for page in (phone, guest):
        assert_accessible(page)
    guest.click("#open-sheet")
    guest.wait_for_selector("#sheet")

    phone.click("text=Started by mistake?")
    phone.click("#cancel-round")
    expect(guest.locator("#own-table h2")).to_have_text("You are on the list")
