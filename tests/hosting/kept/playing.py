"""The matches that a kept database holds, made by pressing the pages' own buttons."""

from time import sleep

from batak_site.benchmark.players import against_bots, next_move, three_friends
from tests.hosting.evenings import (
    end_evening,
    join_evening,
    score_match,
    start_evening,
    start_round,
    tables_of,
)
from tests.hosting.sheets import announcing, saving, score_deal, start_sheet

CONTRACTS = ("clubs", "diamonds", "hearts", "spades", "no-trump")
FOUR = ("Ayşe", "Mehmet", "Işıl", "Deniz")
SEVEN = (*FOUR, "Can", "Ece", "Ömer")


def running_sheet(browser):
    """A pas and two deals."""
    press = announcing(start_sheet(browser), "pas")
    page = score_deal(browser, browser.open(press.url, press.fields), "spades", 9, 4, 3)
    score_deal(browser, page, "hearts", 2, 8, 6)
    return browser.location


def finished_sheet(browser, rng):
    """Fifteen deals, the first with a penalty, and the second corrected and given a note."""
    contracts = [contract for contract in CONTRACTS for _ in range(3)]
    press = saving(_penalise(browser, start_sheet(browser), contracts[0]), 8, 5, 3)
    page = browser.open(press.url, press.fields)
    for contract in contracts[1:]:
        first, second = rng.randint(2, 8), rng.randint(2, 8)
        page = score_deal(browser, page, contract, first, second, 16 - first - second)
    sheet = browser.location
    press = next(each for each in browser.open(f"{sheet}deal/2/").presses if each.id == "save")
    tricks = [name for name in press.fields if name.startswith("tricks-")]
    typed = dict(zip(tricks, ("1", "12", "3"), strict=True)) | {"note": "Işıl çay koydu"}
    asked = browser.open(browser.location, press.fields | typed)
    press = next(each for each in asked.presses if each.id == "confirm")
    browser.open(browser.location, press.fields)
    return sheet


def running_table(browser, rng):
    """In its second deal against bots, with the first reviewed."""
    player = against_bots(browser)
    for stage in ("result", "play"):
        _play_until([player], rng, lambda stage=stage: player.stage == stage)
    _work_out(player, "deal/1/")
    return player


def finished_table(browser, rng):
    """Against bots, with par for every deal and the first reviewed."""
    player = against_bots(browser)
    _play_until([player], rng, lambda: player.stage == "final")
    _work_out(player, "deal/1/", "luck/")
    return player


def friends_in_mid_trick(new_browser, rng):
    """In their second deal, after draws and a trick, with two cards on the table."""
    from matches.models import Match
    from matches.table.state import load_table

    def reached():
        deal = load_table(Match.objects.get(pk=players[0].match_id)).deal
        return deal.standings.deals_played and deal.tricks and len(deal.trick.cards) == 2

    players = three_friends(new_browser)
    _play_until(players, rng, reached)
    return players


def friends_over_days(new_browser, rng):
    """In their second deal, where the host proposes to play together.

    A stand-in played some of the second seat's cards in the first, which is reviewed.
    """
    from matches.models import Match

    host, second, third = players = three_friends(new_browser, over_days=True)
    _play_until(players, rng, lambda: second.stage == "play")
    _tap(second, "ask-for-bot")
    for _ in range(12):
        player, press = next_move([host, third], rng)
        assert player.press(press).status == 200
    _tap(second, "come-back")
    match = Match.objects.filter(pk=host.match_id)
    _play_until(players, rng, lambda: match.get().deals_played)
    for player in players:
        _tap(player, "tap-on")
    _play_until(players, rng, lambda: host.stage == "play")
    _work_out(second, "deal/1/")
    _tap(host, "propose-live")
    return players


def evening_of_seven(organiser, new_browser):
    """At two tables, in its second round. One of them has a penalty in its running deal."""
    page = start_evening(organiser, SEVEN)
    guests = {name: join_evening(new_browser(), organiser, page, name) for name in SEVEN[:2]}
    start_round(organiser, page)
    for sheet, tricks in zip(tables_of(organiser, page), ((11, 3, 2), (4, 9, 3)), strict=True):
        score_match(organiser, organiser.open(sheet), *tricks)
    start_round(organiser, page)
    sheet = tables_of(organiser, page)[0]
    _penalise(organiser, organiser.open(sheet), "spades")
    return page, sheet, guests


def group_of_four(host):
    """With an evening of two matches that is over, and one whose first match has begun."""
    host.submit("/groups/new/", name="Salı", typed=", ".join(FOUR))
    group = host.location
    ended = _start_evening(host, group)
    for tricks in ((11, 3, 2), (4, 9, 3)):
        score_match(host, start_round(host, ended), *tricks)
    end_evening(host, ended)
    running = _start_evening(host, group)
    score_deal(host, start_round(host, running), "spades", 9, 4, 3)
    return group, ended, running


def _penalise(browser, page, contract):
    """Calls, and notes an illegal card by the first player. Returns the sheet."""
    press = announcing(page, contract)
    page = browser.open(press.url, press.fields)
    press = next(each for each in page.presses if each.id == "save")
    tricks = [name for name in press.fields if name.startswith("tricks-")]
    fields = {name: value for name, value in press.fields.items() if name not in tricks}
    page = browser.open(press.url, fields | {"ruling": tricks[0].replace("tricks-", "revoke:")})
    assert page.status == 200
    return page


def _tap(player, button):
    player.reload()
    assert player.press(player.button(button)).status == 200


def _start_evening(host, group):
    fields = host.open(f"{group}evening/").presses[0].fields
    fields = {name: value for name, value in fields.items() if value not in FOUR}
    host.open(host.location, fields | {"typed": ", ".join(FOUR), "deals": "3"})
    return host.location


def _play_until(players, rng, reached):
    while not reached():
        player, press = next_move(players, rng)
        assert player.press(press).status == 200


def _work_out(player, *parts):
    browser = player.browser
    for address in (f"/match/{player.match_id}/{part}" for part in parts):
        while work := [each for each in browser.fetch(address).presses if "part" in each.fields]:
            assert browser.fetch(work[0].url, work[0].fields).status in (200, 204)
            sleep(1)
