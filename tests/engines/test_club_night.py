"""A whole evening by real clicks: the organiser, the players who keep score, and the board."""

from collections import Counter
from itertools import combinations

import pytest

from matches.core.access.cookie import COOKIE_NAME
from matches.models import Evening
from matches.wording.terms import signed
from tests.marks import exhaustive

from .steps import SHEET_AT_REST, correct_deal, keep_deal

pytestmark = pytest.mark.slow

PEOPLE = ["Ayşe", "Burak", "Cem", "Defne", "Ece", "Fatih", "Gül", "Hakan", "Işıl", "Mehmet"]
PEOPLE += ["Ömer", "Zeynep", "Ali"]
LATECOMER = "Şule"
TELEVISION = (1280, 720)
TEXTS = "(all) => [...document.querySelectorAll(all)].map((each) => each.textContent.trim())"
POINTS = """() => Object.fromEntries([...document.querySelectorAll(".tv-rows li:has(b)")].map(
  (row) => [row.querySelector(".name").textContent, row.querySelector("b").textContent]))"""


class Phones:
    """The players' phones. One browser stands in for them all, with each one's own cookie."""

    def __init__(self, page, link):
        self.page, self.link, self.cookies = page, link, {}

    def pick_up(self, name):
        """Scans the code. The first time, its owner also taps their name."""
        page = self.page
        page.open("/health/")
        page.browser.forget_cookies()
        if name in self.cookies:
            page.set_cookie(COOKIE_NAME, self.cookies[name])
        page.open(self.link)
        if name not in self.cookies:
            page.tap(f'[name=name][value="{name}"]')
        page.wait_for("#own-table, #result")
        self.cookies[name] = page.browser.cookie(COOKIE_NAME)
        return page


def start_evening(organiser, people):
    organiser.open("/sheet/new/")
    for seat, name in enumerate(people[:3]):
        organiser.fill(f"[name=name_{seat}]", name)
    organiser.tap("#more-players summary")
    organiser.fill("[name=more]", ", ".join(people[3:]))
    organiser.run("() => { document.querySelector('form[id=form]').elements.deals.value = 3 }")
    organiser.tap("#start")
    organiser.wait_for("#start-round")
    return Evening.objects.get()


def switch_on(television, organiser):
    organiser.tap("#television")
    [code] = organiser.until(bool, TEXTS, "#pairing-code")
    organiser.tap("#back")
    television.resize(TELEVISION)
    television.open("/tv/")
    television.fill("[name=code]", code)
    television.tap("#pair")
    television.wait_for("#board[data-stage=arriving] #board-code svg")


def keep_match(phone, television, table, lead):
    """The first caller takes `lead` tricks over their target from the third player."""
    phone.tap("#open-sheet")
    for deal, tricks in enumerate((8 + lead, 8, 8), 1):
        keep_deal(phone, "hearts", tricks, 5)
        television.wait_for(f'#table-{table}[data-deals="{deal}"]')
        if deal == table == 1:
            television.screenshot("night 2 a round")


def expect_points(television, points):
    television.until({name: signed(total) for name, total in points.items()}, POINTS)


@pytest.mark.parametrize(
    ("size", "rounds", "engines"),
    [
        pytest.param(4, 3, ("chromium", "chromium", "webkit"), id="small"),
        exhaustive(13, 4, ("webkit", "chromium", "webkit"), id="whole, players in Chromium"),
        exhaustive(13, 4, ("chromium", "webkit", "chromium"), id="whole, players in WebKit"),
    ],
)
def test_a_whole_night(new_page, size, rounds, engines):
    organiser, players_page, television = map(new_page, engines)
    evening = start_evening(organiser, PEOPLE[:size])
    switch_on(television, organiser)
    phones = Phones(players_page, evening.link_for("keep"))
    points, meetings, rests, first_table = Counter(), Counter(), Counter(), None

    for number in range(1, rounds + 1):
        if number == rounds:
            organiser.tap("#edit-evening")
            organiser.tap(f'label:has([name=ticked][value="{PEOPLE[0]}"])')
            organiser.fill("[name=typed]", LATECOMER)
            organiser.tap("#save")
        organiser.tap("#start-round")
        organiser.wait_for("#running, #sheet")
        television.wait_for('#table-1[data-deals="0"]')
        television.expect_texts("#board-round h2", f"Round {number}")
        # With one table, starting the round has led to its sheet.
        organiser.open(evening.get_absolute_url())
        if 1 < number < rounds:
            # The last sheet of the round before is still open, and says where to go next.
            phones.page.until(lambda texts, n=number: f"Round {n}:" in str(texts), TEXTS, ".notice")
        rests.update(television.run(TEXTS, "#board-resting b"))
        for match in evening.matches.filter(round__number=number).order_by("table_number"):
            table, names = match.table_number, list(match.names)
            television.expect_texts(f"#table-{table} .name", *names)
            phone = phones.pick_up(names[number % 3])
            phone.expect_texts(".own-table__number", f"Table {table}")
            phone.screenshot("night 1 a player")
            lead = 1 + (number + table) % 3
            keep_match(phone, television, table, lead)
            caller, _second, third = (names * 2)[match.first_announcer :][:3]
            points.update(dict.fromkeys(names, 0) | {caller: lead, third: -lead})
            meetings.update(combinations(sorted(names), 2))
            first_table = first_table or (caller, third, lead)
            expect_points(television, points)

        if number == min(3, rounds):
            # The very first deal was entered wrongly: its caller only made their target.
            caller, third, lead = first_table
            organiser.open(evening.matches.get(round__number=1, table_number=1).get_absolute_url())
            organiser.wait_for(SHEET_AT_REST)
            correct_deal(organiser, 0, 8, 5)
            points.update({caller: -lead, third: lead})
            expect_points(television, points)
            organiser.tap("#to-evening")

    last_round = evening.matches.filter(round__number=rounds)
    seated = {name for match in last_round for name in match.names}
    assert (LATECOMER in seated, PEOPLE[0] in seated) == (True, False)
    assert list(rests.values()) == [1] * rounds
    assert size < 9 or set(meetings.values()) == {1}

    organiser.tap("#end-evening")
    phone = phones.pick_up(next(iter(phones.cookies)))
    for label, page in {"organiser": organiser, "board": television, "player": phone}.items():
        winners = page.until(bool, TEXTS, ".podium__step--1 .name")
        assert {points[name] for name in winners} == {max(points.values())}
        page.assert_laid_out(f"night 3 the end, {label}")
