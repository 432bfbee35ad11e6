import re
from datetime import UTC, date, datetime
from io import BytesIO

from django.urls import reverse
from django.utils.html import strip_tags
from python_calamine import CalamineWorkbook

from matches.core.web.time_zone import ZONE_COOKIE
from matches.models import Match, Role
from matches.rules import Game
from matches.templatetags.season import mean_score
from tests.core.helpers import make_sheet
from tests.notebook.helpers import end_early, finished_sheet, let_in, lines_ending_at, url

from .helpers import careers, head_to_head, played_at


def test_wins_shared_wins_and_means(client):
    finished_sheet(client, 1, 1, -2)
    finished_sheet(client, 2, -3, 1)
    finished_sheet(client, -3, 0, 3)
    assert careers(client) == {
        "Ayşe": (3, 2, 1, "0.0"),
        "Mehmet": (3, 1, 1, "−0.7"),
        "Işıl": (3, 1, 0, "+0.7"),
    }


def test_only_matches_with_a_winner_and_no_take_back_count(client):
    make_sheet(client, *lines_ending_at(1, 0, -1, deals=3))
    end_early(make_sheet(client, *lines_ending_at(1, 0, -1, deals=4)))
    Match.objects.filter(pk=finished_sheet(client, 1, 0, -1).pk).update(taken_back=True)
    assert careers(client) == {}
    end_early(make_sheet(client, *lines_ending_at(2, 0, -2, deals=6)))
    assert careers(client)["Ayşe"] == (1, 1, 0, "+2.0")


def test_matches_against_bots_are_counted_apart_but_not_those_with_a_stand_in(client):
    finished_sheet(client, 1, 0, -1).seats.filter(index=2).update(bot_level="club", away=True)
    finished_sheet(client, -2, 0, 2).seats.filter(index=2).update(bot_level="club", name="Bot Ada")
    assert careers(client).keys() == {"Ayşe", "Mehmet", "Işıl"}
    assert careers(client)["Ayşe"] == (1, 1, 0, "+1.0")
    assert careers(client, against="bots") == {
        "Bot Ada (Intermediate)": (1, 1, 0, "+2.0"),
        "Mehmet": (1, 0, 0, "0.0"),
        "Ayşe": (1, 0, 0, "−2.0"),
    }


def test_games_and_lengths_are_counted_apart_the_most_played_first(client):
    finished_sheet(client, 1, 0, -1)
    make_sheet(client, *lines_ending_at(3, 0, -3), must_trump=True)
    assert "choose-game" not in client.get(url("statistics")).text

    make_sheet(client, *lines_ending_at(-4, 0, 4, deals=6), deals=6)
    end_early(make_sheet(client, *lines_ending_at(-2, 0, 2, deals=6)))
    make_sheet(client, "spades 12 2 2", knockout=12)
    for _ in range(3):
        make_sheet(client, "spades 13 2 1", **Game.SERGEANT_MAJOR.rules.as_dict())
    page = client.get(url("statistics"))
    assert page.context["season"].people_count == 8
    assert "choose-game" in page.text
    assert careers(client)["Ayşe"] == (3, 3, 0, "+5.0")
    means = {
        kind.label: (count, careers(client, game=kind.slug)["Ayşe"][-1])
        for kind, count in page.context["season"].formats
    }
    assert list(means.items()) == [
        ("Sergeant Major · Until 12 tricks", (3, "+5.0")),
        ("Classic · 15 deals", (2, "+2.0")),
        ("Classic · 6 deals", (2, "−3.0")),
        ("Classic · 15 deals · Tricks that win the match outright: 12", (1, "+4.0")),
    ]


def test_a_person_is_one_across_spellings_and_notebooks(client, other):
    finished_sheet(client, 1, 0, -1, names=("Işıl", "Ali", "İpek Su"))
    theirs = finished_sheet(other, 1, 0, -1, names=("ALI", "İPEKSU", "IŞIL"))
    let_in(client, theirs, Role.WATCH)
    let_in(other, finished_sheet(client, 1, 0, -1, names=("Işıl", "Ali", "Alı")), Role.WATCH)
    played = {name: career[0] for name, career in careers(client).items()}
    assert played == {"Işıl": 3, "Ali": 3, "İpek Su": 2, "Alı": 1}


def test_the_best_mean_leads_whatever_the_wins_and_equal_means_share_a_rank(client):
    for totals in [(1, 0, -1), (1, -1, 0), (-4, 3, 1), (0, -1, 1)]:
        finished_sheet(client, *totals)
    table = client.get(url("statistics")).context["page"]
    assert [(each.rank, each.player.name, each.wins) for each in table] == [
        (1, "Işıl", 1),
        (1, "Mehmet", 1),
        (3, "Ayşe", 2),
    ]


def test_form_is_the_last_five_places_by_date(client):
    for day, totals in enumerate([(0, 1, -1), (1, 0, -1), *[(-1, 0, 1)] * 3, (1, 0, -1)]):
        played_at(datetime(2026, 3, 9 - day, tzinfo=UTC), client, *totals)
    table = client.get(url("statistics")).context["page"]
    assert {each.player.name: each.form for each in table}["Ayşe"] == [3, 3, 3, 1, 2]


def test_a_span_takes_in_both_its_days_in_the_readers_time_zone(client):
    played_at(datetime(2025, 12, 31, 20, 59, tzinfo=UTC), client, 1, 0, -1)
    played_at(datetime(2025, 12, 31, 21, 0, tzinfo=UTC), client, 3, 0, -3)

    def mean(**span):
        return careers(client, **span).get("Ayşe", [None])[-1]

    assert (mean(until="2025-12-31"), mean(since="2026-01-01")) == ("+2.0", None)
    client.cookies[ZONE_COOKIE] = "Europe/Istanbul"
    assert (mean(until="2025-12-31"), mean(since="2026-01-01")) == ("+1.0", "+3.0")
    assert mean(since="2026-01-01", until="2026-01-01") == "+3.0"
    assert mean(since="2026-01-01", until="2025-12-31") == "+2.0"
    assert mean(since="0001-01-01", until="9999-12-31") == "+2.0"
    page = client.get(url("statistics"), {"since": "soon"})
    assert "This is not a date" in page.text
    assert re.findall(r"since=(\d+)-01-01", page.text) == ["2026", "2025"]


def test_two_seats_of_one_match_are_never_one_person(client):
    finished_sheet(client, 1, 0, -1, names=("Ali", "Can", "Naz"))
    finished_sheet(client, 2, 0, -2, names=("ALI", "ALİ", "Can"))
    assert head_to_head(client, player="Ali") == {
        "Can": (2, 0, 0),
        "ALI": (0, 1, 0),
        "Naz": (1, 0, 0),
    }


def test_the_spreadsheet_holds_the_season_as_shown(client):
    names = ("007", "=1+1", "Işıl")
    played_at(datetime(2025, 5, 1, tzinfo=UTC), client, 3, 0, -3, names=names)
    played_at(datetime(2026, 3, 1, 22, tzinfo=UTC), client, -1, 2, -1, names=names)
    client.cookies[ZONE_COOKIE] = "Europe/Istanbul"
    reply = client.get(reverse("season:workbook"), {"since": "2026-01-01"})
    assert reply["Content-Disposition"] == 'attachment; filename="batak-season-2026-01-01.xlsx"'
    book = CalamineWorkbook.from_filelike(BytesIO(reply.content))
    table, matches, pairs = (book.get_sheet_by_name(n).to_python() for n in book.sheet_names)
    assert [row[:8] for row in table[1:]] == [
        [1, "=1+1", 2, 1, 1, 0, 2, "1"],
        [2, "007", -1, 1, 0, 0, -1, "2"],
        [2, "Işıl", -1, 1, 0, 0, -1, "2"],
    ]
    assert matches[1:] == [[date(2026, 3, 2), "=1+1", 2, 1, "007", -1, 2, "Işıl", -1, 2]]
    assert pairs[3:5] == [["007", "=1+1", 0, 1, 0], ["007", "Işıl", 0, 0, 1]]


def test_an_average_rounds_its_halves_away_from_zero():
    shown = [strip_tags(mean_score(mean)) for mean in (0.25, -0.25, 0.75, -0.04)]
    assert shown == ["+0.3", "−0.3", "+0.8", "0.0"]
