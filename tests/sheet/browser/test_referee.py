import pytest
from playwright.sync_api import expect

from matches.core.storage.deals import load_entries, store_entries
from matches.core.storage.writing import writing
from matches.models import Role
from matches.rules.rulings import Foul, Ruling
from tests.browser.relay import Line
from tests.marks import exhaustive
from tests.sheet.posts import enter, saved_lines, saved_rulings

from .taps import (
    ask,
    client_of,
    expect_saved,
    expect_totals,
    join,
    key_in,
    open_sheet,
    tap,
    wait_for_offline_copy,
)

pytestmark = pytest.mark.slow

ANSWER = ".referee__answer:visible"
REVOKE, NOTE = "Did not follow suit", "Note it on the sheet"
# Ayşe calls and leads, Mehmet plays next, and Işıl deals.
DISPUTES = [
    ((REVOKE, "Mehmet", "Yes"), "Then Mehmet gives one trick each to Işıl and Ayşe."),
    ((REVOKE, "Mehmet", "Not yet"), "Mehmet changes the card."),
    ((REVOKE, "Işıl", "It was trick 15"), "Play the last two tricks again."),
    (("Out of turn", "A lead, not yet followed", "Işıl"), "Ayşe decides."),
    (("Out of turn", "A lead, already followed"), "The lead stands."),
    (("Out of turn", "Not a lead"), "The card stays on the table."),
    (("Misdeal", "Before the first lead"), "Işıl deals again."),
    (("Misdeal", "Later: dealt wrongly"), "The deal does not count: Işıl deals again."),
    (("Misdeal", "Later: discarded wrongly"), "Mehmet and Işıl decide."),
    (("Card shown", "While dealing, or in the kitty"), "Işıl deals again."),
    (("Card shown", "During play"), "The card stays face up."),
    (("Wrong draw", "Before the first lead"), "before Ayşe leads."),
    (("Wrong draw", "Later"), "The draw stands."),
    (("Card kept back", "Işıl", "Before the first lead"), "Işıl hands the highest card over."),
    (("Card kept back", "Işıl", "Later: Mehmet drew"), "Then Işıl gives one trick to Mehmet."),
    (("ace of clubs", "2 of hearts", "king of clubs"), "The 2 of hearts takes the trick."),
]


def read(page, selector=ANSWER):
    """Its visible words. There must be exactly one."""
    return " ".join(page.locator(selector).inner_text().split())


def note(page, *choices):
    ask(page, *choices, NOTE)
    page.wait_for_selector("#sheet:not([aria-busy])")


def test_every_dispute_is_settled_in_four_taps_without_a_connection(phone):
    open_sheet(phone, "hearts")
    phone.wait_for_function("() => document.querySelector('#referee link:last-of-type')?.sheet")
    phone.context.set_offline(True)
    for choices, answer in DISPUTES:
        assert 1 + len(choices) <= 4
        ask(phone, *choices)
        assert answer in read(phone)
        phone.keyboard.press("Escape")


@pytest.mark.parametrize(
    ("lines", "answer", "winner"),
    [
        exhaustive(["hearts"], "2 of hearts takes the trick. It is the highest trump", "Ayşe"),
        exhaustive(["spades"], "king of clubs takes the trick. Nobody played a trump", "Mehmet"),
        (["misere"], "of the suit led. That holds in misère too", "Mehmet"),
        ([], "But if trumps are hearts, the 2 of hearts takes it.", "Mehmet"),
    ],
)
def test_the_trick_goes_by_the_deals_call(phone, lines, answer, winner):
    open_sheet(phone, *lines, contracts="six")
    ask(phone, "9 of clubs", "2 of hearts", "king of clubs")
    assert answer in read(phone)
    phone.check("[name=leader][value='2']")
    assert read(phone).startswith(f"{winner} takes the trick with the ")
    assert read(phone, ".referee__players:visible") == "Işıl Ayşe Mehmet"
    phone.click("#another-trick")
    expect(phone.locator("[name=leader]:checked")).to_have_count(0)


def test_the_deck_stays_under_the_finger_on_a_small_screen(phone):
    phone.set_viewport_size({"width": 320, "height": 568})
    open_sheet(phone, "hearts")
    ask(phone)
    card = phone.locator("#trick [value=S2]")
    card.click(trial=True)
    before = card.bounding_box()
    card.click()
    expect(card).to_have_attribute("aria-pressed", "true")
    assert card.bounding_box() == before


def test_no_penalty_is_shown_or_offered_before_its_question_is_answered(phone):
    open_sheet(phone, "hearts")
    for topic in (REVOKE, "Card kept back"):
        ask(phone, topic, "Mehmet")
        expect(phone.locator("[data-asks=case]:visible")).to_have_count(1)
        expect(phone.locator(f"{ANSWER}, #note-ruling:visible")).to_have_count(0)
        phone.keyboard.press("Escape")


def test_a_revoke_that_a_record_lists_twice_is_previewed_once(phone):
    match = open_sheet(phone, "hearts")
    revoke = Ruling(Foul.REVOKE, 1, (1, -2, 1))
    with writing(match.pk) as write:
        store_entries(write.match, [load_entries(match)[0]._replace(rulings=(revoke, revoke))])
    phone.reload()
    key_in(phone, 8, 5)
    expect(phone.locator(".pad__counts")).to_have_text("After the ruling: 9 / 3 / 4")
    tap(phone, "#save")
    expect_saved(phone, match, "hearts 9 3 4")


def test_a_revoke_is_noted_shown_to_a_watcher_and_corrected(new_phone):
    keeper = new_phone()
    match = open_sheet(keeper, "hearts")
    watcher = join(new_phone(), match, Role.WATCH)
    key_in(keeper, 8)
    note(keeper, REVOKE, "Işıl", "Yes")
    expect(watcher.locator("#situation")).to_contain_text("Illegal card by Işıl")
    key_in(keeper, 5)
    expect(keeper.locator(".pad__counts")).to_have_text("After the ruling: 9 / 6 / 1")
    expect(keeper.locator(".pad__score")).to_have_text(["+1", "+1", "−2"])
    ask(keeper, REVOKE, "Işıl", "Yes")
    expect(keeper.locator("#noted-already")).to_be_visible()
    expect(keeper.locator("#note-ruling")).to_be_hidden()
    keeper.keyboard.press("Escape")
    tap(keeper, "#save")
    expect_saved(keeper, match, "hearts 9 6 1")
    expect(watcher.locator("#lines small [aria-hidden]")).to_have_text(["8 → 9", "5 → 6", "3 → 1"])
    ask(watcher, REVOKE, "Ayşe", "Yes")
    assert "Ayşe gives" in read(watcher)
    expect(watcher.locator("#note-ruling, #agree")).to_have_count(0)

    keeper.click("#row-0")
    keeper.select_option("[name=ruling-0]", label="Illegal card by Mehmet")
    expect(keeper.locator("#totals-preview b")).to_have_text(["+1", "−2", "+1"])
    keeper.click("#save")
    expect_totals(watcher, "+1", "−2", "+1")
    assert saved_lines(match) == ["hearts 9 3 4"]


def test_rulings_wait_on_a_line_that_hangs_and_count_once(new_relayed_phone):
    phone = new_relayed_phone()
    match = open_sheet(phone, "spades 9 4 3")
    wait_for_offline_copy(phone)
    phone.relay.line = Line.HANGS
    tap(phone, "#announce-hearts")
    note(phone, REVOKE, "Ayşe", "Yes")
    ask(phone, "Card shown", "We agree on something else")
    for name, step in (("Mehmet", "One trick fewer"), ("Işıl", "One trick more")):
        expect(phone.locator("#note-ruling")).to_be_hidden()
        phone.get_by_role("group", name=name).get_by_role("button", name=step).click()
    tap(phone, "#note-ruling")
    phone.reload(wait_until="domcontentloaded")
    expect(phone.locator("#situation [data-ruling]")).to_have_text(
        ["Illegal card by Ayşe", "Agreed: Mehmet −1, Işıl +1"]
    )
    # Ayşe's only trick goes to Işıl, who is further below the target.
    key_in(phone, 11, 4)
    expect(phone.locator(".pad__counts")).to_have_text("After the ruling: 0 / 10 / 6")
    tap(phone, "#save")
    expect_totals(phone, "−2", "+1", "+1")
    expect(phone.locator(".situation__draws li")).to_have_text(
        ["Işıl draws 1 card from Ayşe.", "Mehmet draws 2 cards from Ayşe."]
    )
    expect(phone.locator(".unsaved li")).to_have_count(3)

    other = client_of(phone)
    enter(other, match, 2, "hearts", ruling=f"revoke:{match.seats.first().pk}")
    phone.relay.line = Line.GOOD
    expect_saved(phone, match, "spades 9 4 3", "hearts 0 10 6")
    assert saved_rulings(match) == ["revoke 0 -1 0 1", "agreed 0 -1 1"]


@pytest.mark.parametrize("offline", [exhaustive(False), True])
def test_undo_takes_back_one_ruling_and_a_misdeal_all(phone, offline):
    match = open_sheet(phone, "hearts")
    for name in ("Ayşe", "Mehmet", "Işıl"):
        note(phone, REVOKE, name, "Yes")
    expect_saved(phone, match, "hearts")
    phone.context.set_offline(offline)
    tap(phone, "#undo")
    rulings = phone.locator("#situation [data-ruling]")
    expect(rulings).to_have_text(["Illegal card by Ayşe", "Illegal card by Mehmet"])
    ask(phone, "Misdeal", "Later: dealt wrongly", "Deal again")
    expect(phone.locator("#announce-hearts")).to_be_enabled()
    expect(rulings).to_have_count(0)
    phone.context.set_offline(False)
    expect_saved(phone, match)


def test_a_ruling_that_arrives_after_the_tricks_waits_for_a_decision(phone):
    match = open_sheet(phone, "hearts")
    phone.wait_for_selector("#referee form", state="attached")
    phone.context.set_offline(True)
    note(phone, REVOKE, "Işıl", "Yes")
    key_in(phone, 8, 5)
    tap(phone, "#save")
    enter(client_of(phone), match, 1, "hearts 8 5 3")
    phone.context.set_offline(False)
    expect(phone.locator("#version-mine")).to_contain_text("Illegal card by Işıl")
    expect(phone.locator(".total-changes b")).to_have_text(["+1", "+1", "−2"])
    tap(phone, "#keep-mine")
    expect_saved(phone, match, "hearts 9 6 1")
