"""What people do on the score sheet and at the card table."""

from matches.models import Match
from tests.browser.relay import Line
from tests.games import NAMES
from tests.sheet.posts import saved_lines

SHEET_AT_REST = "#sheet:not([aria-busy])"
# What to tap at each stage of a deal, in order.
TAPS = {
    "announce": [".announcement:enabled"],
    "kupon": ["[name=take]", ".slot--offered", "#start"],
    "draw": [".source button, #stop"],
    "play": [".slot--playable"],
}


def start_sheet(page):
    """The first name calls first."""
    page.open("/")
    page.tap("#keep-score")
    for seat, name in enumerate(NAMES):
        page.fill(f"[name=name_{seat}]", name)
    page.tap("[name=lot][value=drawn]")
    page.tap("[name=first_announcer][value='0']")
    page.tap("#start")
    page.wait_for(SHEET_AT_REST)
    return Match.objects.latest("started_at")


def keep_deal(page, announcement, announcers_tricks, next_players_tricks):
    page.tap(f"{SHEET_AT_REST} #announce-{announcement}")
    _let_replies_arrive(page)
    page.tap(f"#key-{announcers_tricks}")
    page.tap(f"#key-{next_players_tricks}")
    page.tap("#save")
    page.wait_for("#key-0", count=0)
    _let_replies_arrive(page)


def _let_replies_arrive(page):
    """A late one would move the page between the aim and the click."""
    page.wait_for(SHEET_AT_REST)
    if page.relay.line is Line.GOOD:
        page.wait_for(".unsaved, .situation--unsaved", count=0)


def correct_deal(page, row, announcers_tricks, next_players_tricks):
    page.tap(f"#row-{row}")
    page.wait_for("#written")
    page.tap(f"#key-{announcers_tricks}")
    page.tap(f"#key-{next_players_tricks}")
    page.tap("#save")
    if page.attribute(f"#confirm, {SHEET_AT_REST}", "id") == "confirm":
        page.assert_laid_out("confirming a correction")
        page.tap("#confirm")
    page.wait_for(SHEET_AT_REST)


def expect_saved(page, match, *lines):
    _let_replies_arrive(page)
    assert saved_lines(match) == list(lines)


def stage_of(page):
    """Wait until the table takes taps, and name its stage."""
    return page.attribute('#table[aria-busy="false"]', "data-stage")


def play_deal(page):
    """Play a deal against the bots, and check each stage. Returns the stage of every turn."""
    page.open("/")
    page.tap("#play-bots")
    stages = []
    while (stage := stage_of(page)) != "result":
        if stage not in stages:
            page.assert_laid_out(f"playing {stage}")
        stages.append(stage)
        for control in TAPS[stage]:
            page.tap(f'#table[aria-busy="false"] :is({control})')
    return stages
