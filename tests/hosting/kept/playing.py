"""The matches that a kept database holds, made by pressing the pages' own buttons."""

from time import sleep
from uuid import uuid4

from batak_site.benchmark.players import against_bots, next_move, three_friends
from tests.hosting.sheets import announcing, score_deal, start_sheet

CONTRACTS = ("clubs", "diamonds", "hearts", "spades", "no-trump")
FOUR = ("Ayşe", "Mehmet", "Işıl", "Deniz")


def running_sheet(browser):
    """A pas and two deals."""
    press = announcing(start_sheet(browser), "pas")
    page = score_deal(browser, browser.open(press.url, press.fields), "spades", 9, 4, 3)
    score_deal(browser, page, "hearts", 2, 8, 6)
    return browser.location


def finished_sheet(browser, rng):
    """Fifteen deals, the second corrected and given a note."""
    page = start_sheet(browser)
    for contract in CONTRACTS:
        for _ in range(3):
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


def group_of_four(host):
    """With an evening of two matches that is over, and one whose first match has begun."""
    host.submit("/groups/new/", name="Salı", typed=", ".join(FOUR))
    group = host.location
    ended = _start_evening(host, group)
    for tricks in ((11, 3, 2), (4, 9, 3)):
        page = _start_round(host, ended)
        for contract in CONTRACTS[:3]:
            page = score_deal(host, page, contract, *tricks)
    press = next(each for each in host.open(ended).presses if each.id == "end-evening")
    host.open(press.url, press.fields)
    running = _start_evening(host, group)
    score_deal(host, _start_round(host, running), "spades", 9, 4, 3)
    return group, ended, running


def _start_round(host, page):
    """Not by its form, whose repeated fields this browser cannot send. Returns the sheet."""
    from matches.evenings.actions.rounds import start_round
    from matches.evenings.state import load_evening
    from matches.models import Evening, Match

    state = load_evening(Evening.objects.get(pk=page.split("/")[2]))
    start_round(state.evening, round_id := uuid4(), state.next_number, state.proposal)
    return host.open(Match.objects.get(round=round_id).get_absolute_url())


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
