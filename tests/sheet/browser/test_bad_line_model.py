"""Two phones, service workers included, tap at random while their lines fail in every way.

1. A page never shows less than it has shown as saved.
2. Every deal that was entered is saved once, or its keeper discarded it.
3. A dead line is announced.

The seed decides what is done. When requests arrive is left to the browser and the machine.
"""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from playwright.sync_api import expect

from matches.models import Role
from matches.rules.house import MOST_DEALS
from matches.sheet.actions.draft import Draft
from tests.browser.relay import Line
from tests.core.helpers import visitor_by
from tests.marks import exhaustive
from tests.sheet.posts import enter, fresh, post

from .taps import expect_dead_line_announced, join, open_sheet, wait_for_offline_copy

ROUNDS = 3
# No two entries of a run have the same tricks, so the tricks tell which entry a saved line is.
RESULTS = [
    (first, second, 16 - first - second) for first in range(17) for second in range(17 - first)
]

# Notes each change in the number of saved deals on show, however brief, and over reloads too.
WATCH_SAVED_DEALS = """{
  const look = () => {
    // Only once the page has all its lines and its styles can it be seen.
    const lines = document.querySelector("#lines:has(~ #remaining)");
    const isStyled = [...document.querySelectorAll("[rel=stylesheet]")].every(({ sheet }) => sheet);
    if (!lines || !isStyled || getComputedStyle(lines).visibility === "hidden") return;
    const count = lines.querySelectorAll("tbody:has(.score-table__total)").length;
    const shown = JSON.parse(localStorage.shown ?? "[0]");
    if (shown.at(-1) !== count) localStorage.shown = JSON.stringify([...shown, count]);
  };
  new MutationObserver(look).observe(document, { childList: true, subtree: true });
  document.addEventListener("load", look, { capture: true });
}"""

# Each of these reads the screen and taps in one go, since an update may arrive at any moment.
ENTER = """([call, tricks]) => {
  if (document.querySelector("#sheet[aria-busy], #conflict-form")) return null;
  document.querySelector("#let-go")?.click();
  const button = document.querySelector(`#question #announce-${call}`);
  if (button) return button.click(), "called";
  const fields = [...document.querySelectorAll("#question .pad input")];
  if (!fields.length) return null;
  fields.forEach((field, seat) => {
    field.click();
    document.querySelector(`#key-${tricks[seat]}`).click();
  });
  document.querySelector("#save").click();
  return "entered";
}"""
DECIDE = """(keeps) => {
  const form = document.querySelector("#sheet:not([aria-busy]) #conflict-form");
  if (!form) return null;
  const tricks = form.querySelector("#version-mine .versions__tricks")?.textContent ?? "";
  const button = (keeps && form.querySelector("#keep-mine")) || form.querySelector("#discard-mine");
  button.click();
  return [button.id, tricks.split("/").map(Number)];
}"""
OUTBOX_IS_EMPTY = "!Object.keys(localStorage).some((key) => key.includes('outbox'))"


class Ledger:
    """What became of each entry, by its tricks."""

    def __init__(self, monkeypatch):
        self.entered, self.discarded, self.saves = set(), set(), Counter()
        # The numbers of the deals whose tricks were taken back on purpose.
        self.undone = set()
        save = Draft.save

        def save_and_count(draft):
            before = {line.tricks for line in draft.standings.lines}
            standings = save(draft)
            self.saves.update({line.tricks for line in standings.lines} - before - {None})
            return standings

        monkeypatch.setattr(Draft, "save", save_and_count)


class Phone:
    def __init__(self, page, match, ledger, results, rng):
        self.page, self.match, self.ledger, self.results, self.rng = (
            page,
            match,
            ledger,
            results,
            rng,
        )

    def rest(self):
        """Lets a tap's wait for the server run out."""
        if self.page.relay.line is Line.HANGS:
            self.page.clock.fast_forward(1000)
        self.page.wait_for_selector("#sheet:not([aria-busy], [data-is-copy])")

    def enter_deal(self):
        entry = [self.rng.choice(["hearts", "spades"]), self.results.pop()]
        for _ in ("the call", "the tricks"):
            done = self.page.evaluate(ENTER, entry)
            self.rest()
            if done == "entered":
                self.ledger.entered.add(entry[1])
                return

    def decide(self):
        if decision := self.page.evaluate(DECIDE, self.rng.random() < 0.5):
            if decision[0] == "discard-mine":
                self.ledger.discarded.add(tuple(decision[1]))
            self.rest()

    def let_time_pass(self):
        self.page.clock.fast_forward(self.rng.choice([1000, 5000, 30_000]))

    def reload(self):
        self.page.goto(self.match.get_absolute_url(), wait_until="domcontentloaded")
        self.rest()

    def look_at_home(self):
        self.page.goto("/", wait_until="domcontentloaded")
        self.page.wait_for_selector(".tile--resume")
        self.reload()

    def change_line(self, line):
        if self.page.relay.line.is_dead:
            expect_dead_line_announced(self.page)
        self.page.relay.line = line
        if not line.is_dead:
            # Whatever is left hanging is given up.
            self.page.clock.fast_forward(10_000)

    def finish(self):
        self.change_line(Line.GOOD)
        while True:
            self.page.wait_for_function(
                f"() => document.querySelector('#conflict-form') || {OUTBOX_IS_EMPTY}"
            )
            if self.page.evaluate(OUTBOX_IS_EMPTY):
                return
            self.decide()

    def assert_never_showed_less(self):
        shown = self.page.evaluate("JSON.parse(localStorage.shown)")
        for before, after in pairwise(shown):
            assert set(range(after + 1, before + 1)) <= self.ledger.undone, shown


@pytest.mark.parametrize("seed", [0, 1, *map(exhaustive, range(2, 8))])
def test_nothing_is_lost_doubled_or_hidden_on_a_bad_line(new_relayed_phone, monkeypatch, seed):
    rng, pages = Random(seed), [new_relayed_phone(), new_relayed_phone()]
    for page in pages:
        page.add_init_script(WATCH_SAVED_DEALS)
    match = open_sheet(pages[0], repeat=True, deals=MOST_DEALS)
    join(pages[1], match, Role.KEEP)
    for page in pages:
        wait_for_offline_copy(page)
    ledger, results = Ledger(monkeypatch), rng.sample(RESULTS, len(RESULTS))
    phones = [Phone(page, match, ledger, results, rng) for page in pages]
    third_keeper = visitor_by(match.links.get(role=Role.KEEP))

    def take_back_and_save_again(phone):
        """Deals that arrive in between have to wait."""
        if (number := fresh(match).deals_played) == 0:
            return
        ledger.undone.update(range(number, fresh(match).deals_played + 2))
        post(third_keeper, "undo", match)
        phone.let_time_pass()
        standings = fresh(match).load_standings()
        if standings.contract:
            line = " ".join(map(str, (standings.contract, *results.pop())))
            enter(third_keeper, match, standings.number, line)

    habits = {
        Phone.enter_deal: 8,
        Phone.decide: 5,
        Phone.let_time_pass: 3,
        Phone.reload: 2,
        Phone.look_at_home: 1,
        take_back_and_save_again: 1,
    }
    # Each phone meets every kind of line in every round.
    plans = [
        [line for _ in range(ROUNDS) for line in rng.sample([*Line, Line.GOOD], len(Line) + 1)]
        for _ in phones
    ]
    for lines in zip(*plans, strict=True):
        for phone, line in zip(phones, lines, strict=True):
            phone.change_line(line)
        for habit in rng.choices(list(habits), list(habits.values()), k=6):
            habit(rng.choice(phones))

    for phone in phones:
        phone.finish()
    for phone in phones:
        lines = phone.page.locator("#lines tbody:has(.score-table__total)")
        expect(lines).to_have_count(fresh(match).deals_played)
        expect(phone.page.locator("#connection")).to_be_empty()
        phone.assert_never_showed_less()
    assert ledger.entered - ledger.discarded - set(ledger.saves) == set()
    assert set(ledger.saves.values()) == {1}
    assert len(ledger.entered & set(ledger.saves)) >= 5
