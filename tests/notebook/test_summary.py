import json
import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from matches.core.display.chart import totals_chart
from matches.core.people import People
from matches.models import Match, Role
from matches.notebook.results import load_sheet
from matches.notebook.screens.summary import summary_context
from tests.core.helpers import make_sheet
from tests.games import NAMES, standings_after

from .helpers import end_early, finished_sheet, let_in, make_table, played_entries, url


def chat_lines(client, match):
    page = client.get(url("summary", match)).text
    return strip_tags(re.search(r"<pre.*</pre>", page, re.DOTALL)[0]).splitlines()[1:]


def test_the_chat_text_gives_shared_places(client):
    match = finished_sheet(client, -4, 2, 2)
    assert chat_lines(client, match) == ["1. Mehmet +2", "1. Işıl +2", "3. Ayşe −4"]


def test_a_match_without_a_winner_gets_totals_and_no_places(client):
    match = make_sheet(client, "spades 9 4 3")
    assert chat_lines(client, match) == ["Deal 2 of 15", "Ayşe +1", "Işıl 0", "Mehmet −1"]
    assert 'id="resume"' in client.get(url("summary", match)).text
    assert chat_lines(client, end_early(match))[0] == "Left unfinished"
    assert 'id="resume"' not in client.get(url("summary", match)).text


@pytest.mark.parametrize("page", ["summary", "record", "sheet", "delete"])
def test_a_watcher_may_look_and_a_stranger_may_not(client, other, page):
    match = make_sheet(client, "spades 9 4 3")
    assert other.get(url(page, match)).status_code == 404
    let_in(other, match, Role.WATCH)
    assert other.get(url(page, match)).status_code == 200


def test_only_finished_deals_with_cards_lead_to_a_replay(client):
    match = make_table(client, played_entries(1, then_moves=9))
    page = client.get(url("summary", match)).text
    assert reverse("review:deal", args=[match.pk, 1]) in page
    assert reverse("review:deal", args=[match.pk, 2]) not in page
    assert reverse("review:luck", args=[match.pk]) in page
    sheet = make_sheet(client, "spades 9 4 3")
    assert "/deal/" not in client.get(url("summary", sheet)).text


def test_a_table_that_waits_for_a_friend_has_a_page_but_no_files(client):
    match = make_table(client, third=())
    assert "Waiting for players" in client.get(url("summary", match)).text
    assert client.get(url("record", match)).status_code == 404
    assert json.loads(client.get(url("download")).getvalue())["matches"] == []


def test_the_chart_puts_each_total_on_its_grid_line_and_skips_a_pas():
    chart = totals_chart(standings_after("spades 10 3 3", "pas", "hearts 0 9 7", "clubs"), NAMES)
    total_at = {tick.at: tick.value for tick in chart.score_ticks}
    drawn = [[total_at[y] for _x, y in series.points] for series in chart.series]
    assert drawn == [[0, 2, -1], [0, -2, -1], [0, 0, 2]]


@pytest.mark.parametrize("tricks", ["8 5 3", "0 0 16"])
def test_the_chart_holds_level_and_extreme_scores(tricks):
    chart = totals_chart(standings_after(f"spades {tricks}"), NAMES)
    assert all(0 <= y <= 100 for series in chart.series for _x, y in series.points)
    assert 0 in [tick.value for tick in chart.score_ticks]


def test_the_screen_makes_no_query(client, django_assert_num_queries):
    sheet = load_sheet(Match.objects.get(pk=make_sheet(client, "spades 9 4 3").pk))
    with django_assert_num_queries(0):
        summary_context(sheet, People(None))


def test_a_match_that_was_won_is_headed_by_its_winners(client):
    page = client.get(url("summary", finished_sheet(client, -4, 2, 2))).text
    assert "Mehmet and Işıl won!</h2>" in page


def test_a_reader_without_a_name_is_you_in_the_headline_and_the_season(client):
    match = end_early(make_table(client, played_entries(3)))
    winner = match.seats.get(place=1)
    match.seats.filter(pk=winner.pk).update(name="Player", bot_level="")
    match.accesses.update(seat=winner.index)
    client.cookies["django_language"] = "tr"
    assert "Kazandın!</h2>" in client.get(url("summary", match)).text
    assert '"name">Sen<' in client.get(url("statistics")).text
