import re
from pathlib import Path

import pytest

from matches.models import Match
from matches.records import read_record
from tests.core.helpers import notebook_of
from tests.review.helpers import words
from tests.table.party import Party

from .helpers import party_after_a_deal

pytestmark = pytest.mark.django_db


def test_it_follows_the_tricks_given_away_and_leaves_out_matches_with_help():
    costs = [{"kupon": 3.0}, {"play": 0.5, "draw": 0.5}, {"play": 9.0}, {"play": 9.0}]
    first, *later = (party_after_a_deal(given_away=each) for each in costs)
    client = first.clients[0]
    for party, marks in zip(later, ({}, {"hinted": True}, {"taken_back": True}), strict=True):
        party.match.accesses.update(notebook=notebook_of(client))
        Match.objects.filter(pk=party.id).update(**marks)
    page = client.get("/learn/")
    assert "2.0 a deal, over your last 2 reviewed deals. You lose most at the kitty: 1.5" in words(
        page
    )
    assert "2 matches with hints or moves taken back are left out." in words(page)
    progress = page.context["progress"]
    height_of = dict(progress.ticks)
    assert [y for _x, y in progress.dots] == [height_of[3], height_of[1]]
    assert [y for _x, y in progress.trend] == [height_of[3], height_of[2]]


def test_a_hint_marks_its_match_in_the_notebook_and_in_the_record():
    party = Party("club", "club")
    client = party.clients[0]
    assert "Hints used" not in client.get("/notebook/").text
    party.post(0, "hint")
    assert "Hints used" in client.get("/notebook/").text
    assert read_record(client.get(f"/match/{party.id}/record.json").getvalue()).hinted


def test_the_bots_are_marked_at_their_measured_figures():
    method = (Path(__file__).parents[2] / "docs/review-method.md").read_text("utf-8")
    measured = dict(
        re.findall(r"^\| (beginner|club|expert) \| −([\d.]+) ± \S+ \| \d", method, re.M)
    )
    page = party_after_a_deal(given_away={"play": 0.5}).clients[0].get("/learn/")
    progress = page.context["progress"]
    assert {bot.level: f"{bot.tricks:.2f}" for bot in progress.bots} == measured
    assert [tick.value for tick in progress.ticks] == [0, 1, 2]
    assert [bot.at for bot in progress.bots] == [13.5, 25.5, 98]
    assert "Beginner 1.7 Intermediate 1.5 Expert 0.0" in words(page)
