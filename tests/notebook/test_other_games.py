"""Matches of any game come into the notebook, are shown there, and leave it as they came."""

from dataclasses import replace
from random import Random

import pytest

from matches.core.display.chart import totals_chart
from matches.models import Deal, DealSeat
from matches.records import read_record, write_record, write_sheet
from matches.rules import Game, HouseRules
from tests.core.helpers import make_sheet
from tests.games import NAMES, random_rules
from tests.marks import slow
from tests.records.samples import SHEET, random_record, random_sheet

from .helpers import answer, confirm, matches_of, preview, upload, url, when_done

HEADER = SHEET.splitlines(keepends=True)[0]
MISERE = f"{HEADER}1,Ayşe,el almaz,+2,-3,+1\n".encode()
LONGEST = HouseRules(repeat=True, deals=99)


@pytest.mark.parametrize(
    "rules",
    [
        pytest.param(replace(Game.POLISH.rules, deals=3), id="short polish"),
        pytest.param(replace(Game.SERGEANT_MAJOR.rules, deals=3), id="short sergeant major"),
        *(slow(game.rules, id=game) for game in Game),
        *(slow(random_rules(Random(seed)), id=f"mixture {seed}") for seed in range(8)),
        slow(LONGEST, id="99 deals"),
    ],
)
def test_a_match_with_cards_comes_back_whole_and_is_known_again(client, rules):
    record = replace(random_record(Random(1), rules), kind="table")
    upload(client, write_record(record))
    (match,) = matches_of(client)
    assert match.status == "finished"
    assert tuple(seat.place for seat in match.seats.all()) == record.position.standings.places

    downloaded = client.get(url("record", match)).content
    assert replace(read_record(downloaded), id=None, started_at=None) == record
    for file in (downloaded, client.get(url("sheet", match)).content):
        assert "Already in the notebook" in preview(client, file).text


def test_an_upload_stores_ceilings_and_repeated_contracts(client):
    rows = "".join(f"{n + 1},{NAMES[n % 3]},misere,1,8,7\n" for n in range(4))
    upload(client, f"batak-rules: contracts=six repeat=true\n{HEADER}{rows}".encode())
    assert list(Deal.objects.values_list("may_repeat", flat=True)) == [True] * 4
    assert [seat.target for seat in DealSeat.objects.filter(deal__number=1)] == [3, 5, 8]


def test_equal_lines_under_other_stated_rules_are_another_match(client):
    record = random_sheet(Random(1), HouseRules(deals=3))
    upload(client, write_sheet(record))
    other = replace(record, rules=HouseRules.parse({"deals": 3, "targets": "9-5-2"}))
    assert "New to the notebook" in preview(client, write_sheet(other)).text


def test_a_sheet_without_rules_is_classic_until_another_game_is_chosen(client):
    page = preview(client, f"{HEADER}1,Ayşe,spades,9,4,3\n".encode())
    assert "Read as: Classic" in page.text
    chosen = answer(client, page, "game", "9-5-2")
    assert "9-5-2" in chosen.context["settled"][0].chosen.title

    assert "nothing was saved" in confirm(client, page).text
    confirm(client, chosen)
    (match,) = matches_of(client)
    assert match.rules == Game.NINE_FIVE_TWO.rules
    assert [seat.total for seat in match.seats.all()] == [0, -1, 1]


@pytest.mark.parametrize("padding", [b"", b"\n" * 40_000], ids=["small", "for a worker"])
def test_a_sheet_that_only_another_game_fits_waits_for_the_choice(client, padding):
    page = preview(client, MISERE + padding)
    assert "Row 2: This match is played without misère." in page.text
    assert 'id="confirm"' not in page.text
    assert "Which game was this?" in confirm(client, page).text
    for nonsense in ("blato", "", "x"):
        again = answer(client, page, "game", nonsense)
        assert "Which game was this?" in again.text

    when_done(client, confirm(client, answer(client, page, "game", "polish")))
    (match,) = matches_of(client)
    assert (match.rules, match.load_standings().lines[0].tricks) == (Game.POLISH.rules, (1, 8, 7))


def test_a_sheet_that_states_its_rules_is_not_asked_about(client):
    page = preview(client, b"batak-rules: contracts=six\n" + MISERE)
    assert ('name="answer"' in page.text, 'id="confirm"' in page.text) == (False, True)


def test_the_list_names_any_game_but_the_default_and_counts_to_its_length(client):
    make_sheet(client, "spades 9 4 3")
    assert "match-card__game" not in client.get(url("list")).text
    for game in (Game.POLISH, Game.SERGEANT_MAJOR):
        make_sheet(client, "spades 9 4 3", **game.rules.as_dict())
    page = client.get(url("list")).text
    for words in ("Polish style · 18 deals", "Deal 2 of 18", "Until 12 tricks", ">Deal 2<"):
        assert words in page


def test_the_chat_text_puts_a_knockout_above_a_higher_total_and_says_why(client):
    lines = ("spades 0 5 11", "hearts 3 2 11", "clubs 12 0 4")
    match = make_sheet(client, *lines, **Game.SERGEANT_MAJOR.rules.as_dict())
    chat = client.get(url("summary", match)).text.partition('id="chat-text"')[2]
    assert chat.partition("</pre>")[0].splitlines()[1:] == [
        "Sergeant Major · Until 12 tricks",
        "Knockout! Ayşe took 12 tricks, and wins the match.",
        "1. Ayşe −1",
        "2. Işıl +10",
        "3. Mehmet −9",
    ]


def test_a_long_chart_draws_every_deal_and_marks_every_tenth():
    chart = totals_chart(random_sheet(Random(1), LONGEST).position.standings, NAMES)
    assert [tick.value for tick in chart.deal_ticks] == list(range(10, 99, 10))
    assert [(len(each.points), len(each.markers)) for each in chart.series] == [(100, 10)] * 3
