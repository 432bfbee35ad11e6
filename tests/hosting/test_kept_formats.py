"""What any released version stored must open in this one. kept/make.py adds a version."""

import json
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from random import Random

import pytest

from batak_site.benchmark.players import Player, next_move
from batak_site.benchmark.server import Server
from matches.records import fingerprint, read_file, read_record, verdict
from tests.marks import slow
from tests.table.party import cards_in

from .conftest import CHECKOUT
from .sheets import saving, score_deal


def holding(name):
    return sorted(path.parent for path in Path(__file__).parent.glob(f"kept/*/{name}"))


def for_each(folders):
    """Migrating an older database takes some seconds."""
    cases = [*map(slow, folders[:-1]), *folders[-1:]]
    return pytest.mark.parametrize("site", cases, indirect=True, ids=lambda path: path.name)


every_database = for_each(holding("batak.sqlite3"))
# The first database has only two running matches, and no notebook file beside it.
every_full_database = for_each(holding("notebook.json"))
every_database_with_a_group = for_each(holding("groups.json"))
every_database_with_guests = for_each(holding("evening.json"))
every_database_with_a_stand_in = for_each(holding("stand-in.json"))


def facts_of(kept):
    return json.loads((kept / "facts.json").read_text())


@dataclass
class Site:
    kept: Path
    facts: dict
    server: Server

    def browser(self, cookies=None):
        """The notebook's owner, unless the cookies are another's."""
        browser = self.server.browser("en")
        browser.cookies = dict(cookies or self.facts["cookies"])
        return browser


@pytest.fixture(scope="module")
def site(request, tmp_path_factory):
    """Its tests share one copy, so each keeps to matches of its own."""
    kept, folder = request.param, tmp_path_factory.mktemp("kept")
    shutil.copy(kept / "batak.sqlite3", folder)
    environment = {"BATAK_DATA_DIR": str(folder), "DATABASE_URL": ""}
    with Server(environment=environment, folder=CHECKOUT) as server:
        yield Site(kept, facts_of(kept), server)


def of_match(page, rest=""):
    return f"/match/{page.split('/')[2]}/{rest}"


def record_of(browser, page):
    return read_record(browser.open(of_match(page, "record.json")).text.encode())


def words(reply):
    assert reply.status == 200
    return " ".join(re.sub(r"<[^>]+>", " ", reply.text).split())


def signed(total):
    return f"{total:+}".replace("-", "−") if total else "0"


def table_pattern(rows):
    return ".*".join(
        re.escape(f"{place}. {name}") + ".*?" + re.escape(signed(points))
        for place, name, points in rows
    )


def assert_whole(site, page):
    """Every card, note and correction is there, and the pages give the result as it was."""
    browser, then = site.browser(), site.facts["verdicts"][page]
    record = record_of(browser, page)
    assert record in read_file((site.kept / "notebook.json").read_bytes())
    assert then["finished"]
    for address in (page, of_match(page)):
        text = words(browser.open(address))
        for seat, name in enumerate(record.players):
            place, total = then["places"][seat], then["totals"][seat]
            if address.startswith("/table/"):
                assert f"{name} {place}. {signed(total)}" in text
            else:
                assert f"{place}. {name} {signed(total)}" in text
    return record


@pytest.mark.parametrize("kept", holding("record.json"), ids=lambda path: path.name)
def test_a_kept_record_gets_the_verdict_that_it_got_then(kept):
    facts = facts_of(kept)
    now = verdict(read_record((kept / "record.json").read_bytes()))
    assert facts["verdicts"][facts["table"]].items() <= now.items()


@pytest.mark.parametrize("kept", holding("sheet-en.xlsx"), ids=lambda path: path.name)
def test_kept_sheets_in_every_language_hold_their_match(kept):
    whole = {fingerprint(each) for each in read_file((kept / "notebook.json").read_bytes())}
    (read,) = {fingerprint(*read_file(file.read_bytes())) for file in kept.glob("sheet-*")}
    assert read in whole


@every_database
def test_a_kept_database_opens_and_its_running_matches_go_on(site):
    facts, browser = site.facts, site.browser()
    for page, then in facts["verdicts"].items():
        assert then.items() <= verdict(record_of(browser, page)).items()
    assert {site.server.browser().open(link).status for link in facts["links"]} == {200}

    sheet = score_deal(browser, browser.open(facts["sheet"]), "clubs", 5, 3, 8)
    assert sheet.status == 200
    assert record_of(browser, facts["sheet"]).entries[-1].tricks == (5, 3, 8)

    browser.open(facts["table"])
    player = Player(browser)
    assert player.table.attribute("data-cursor") == facts["cursor"]
    assert player.press(next_move([player], Random(0))[1]).status == 200
    assert browser.open(f"/match/{player.match_id}/deal/1/").status == 200


@every_full_database
def test_a_finished_sheet_is_whole_counts_and_has_a_rematch(site):
    page, browser = site.facts["finished_sheet"], site.browser()
    record = assert_whole(site, page)
    assert record.remarks[1].was
    assert record.remarks[1].note in words(browser.open(page))
    assert "Among people (1)" in words(browser.open("/notebook/statistics/"))

    rematch = browser.submit(f"{page}rematch/", lot="drawn", first_announcer="0")
    score_deal(browser, rematch, "spades", 9, 4, 3)
    rematch = record_of(browser, browser.location)
    assert (rematch.players, len(rematch.entries)) == (record.players, 1)


@every_full_database
def test_a_finished_table_is_whole_shows_its_stored_review_and_has_a_rematch(site):
    then, browser = site.facts["finished_table"], site.browser()
    page = then["page"]
    record = assert_whole(site, page)
    assert "Against bots (1)" in words(browser.open("/notebook/statistics/"))

    # Visits work nothing out, so these figures can only come from what was stored.
    luck = words(browser.open(of_match(page, "luck/")))
    assert re.findall(r"≈([\d.]+)", luck) == [f"{par:.1f}" for deal in then["pars"] for par in deal]
    review = words(browser.open(of_match(page, "deal/1/")))
    costs = [each["cost"] for seat in then["first_review"]["seats"] for each in seat["mistakes"]]
    shown = [float(cost) for cost in re.findall(r"cost about ([\d.]+) tricks", review)]
    assert sorted(shown) == pytest.approx(sorted(costs), abs=0.051)
    # Releases before 1.2 split scores in another way, so their split waits for a new review.
    is_outdated = site.kept.name in ("1.0-full", "1.1")
    assert ("The others’ play" not in review, "Work it out" in review) == (is_outdated,) * 2

    press = next(each for each in browser.open(page).presses if each.id == "rematch")
    browser.open(press.url, press.fields)
    player = Player(browser)
    assert player.url != page
    assert player.press(next_move([player], Random(0))[1]).status == 200
    assert record_of(browser, player.url).players == record.players


@every_full_database
def test_three_friends_find_their_cards_in_mid_trick_and_finish_the_deal(site):
    then, players, rng = site.facts["friends"], [], Random(0)
    for seat, cookies in enumerate(then["cookies"]):
        browser = site.browser(cookies)
        browser.open(then["page"])
        players.append(player := Player(browser))
        seen = {*then["hands"][seat].split(), *then["trick"]}
        assert seen <= cards_in(player.table.text)
        others = {card for hand in then["hands"] for card in hand.split()} - seen
        assert not others & cards_in(player.table.text)
        offered = {press.fields["move"] for press in player.table.presses if "move" in press.fields}
        assert offered == set(then["legal"] if seat == then["turn"] else ())

    for _ in " ".join(then["hands"]).split():
        player, press = next_move(players, rng)
        assert player.press(press).status == 200
    record = record_of(players[0].browser, then["page"])
    assert record.position.standings.deals_played == 2
    assert list(map(str, record.entries[-1].moves))[: len(then["moves"])] == then["moves"]


@every_database_with_a_group
def test_a_group_keeps_its_evenings_its_phones_and_its_links(site):
    then = site.facts["regulars"]
    table = table_pattern(then["table"])
    assert re.search(table, words(site.browser(then["watcher"]).open(then["ended"])))
    assert re.search(table, words(site.server.browser("en").open(then["evenings_link"])))
    assert "Deal 2 of 3" in words(site.browser(then["host"]).open(then["running"]))

    newcomer = site.server.browser("en")
    newcomer.submit(then["keepers_link"])
    assert newcomer.location == then["page"]


@every_database_with_guests
def test_an_evening_keeps_its_tables_its_guests_and_a_running_deals_penalty(site):
    then = site.facts["club_night"]
    organiser, newcomer = site.browser(then["organiser"]), site.server.browser("en")
    assert re.search(table_pattern(then["table"]), words(organiser.open(then["page"])))
    newcomer.submit(then["players_link"], name="Can")
    for guest in (newcomer, *map(site.browser, then["guests"].values())):
        assert re.search(table_pattern(then["table"]), words(guest.open(f"{then['page']}me/")))

    press = saving(organiser.open(then["penalised"]), 8, 5, 3)
    organiser.open(press.url, press.fields)
    assert record_of(organiser, then["penalised"]).entries[0].tricks == (6, 6, 4)


@every_database_with_a_stand_in
def test_a_table_over_days_knows_whose_turn_it_is_and_what_a_stand_in_played(site):
    then = site.facts["over_days"]
    browsers = [site.browser(cookies) for cookies in then["cookies"]]
    awaited = [seat for seat in range(3) if "Your turn" in words(browsers[seat].open("/"))]
    assert awaited == [then["turn"]]
    browser = browsers[then["turn"]]
    remarks = record_of(browser, then["page"]).remarks
    assert [list(each.stand_in) for each in remarks if each.stand_in] == [then["stand_in"]]

    browser.open(then["page"])
    player, rng = Player(browser), Random(0)
    while press := player.choose(rng):
        assert player.press(press).status == 200
    assert "Your turn" not in words(browser.open("/"))
