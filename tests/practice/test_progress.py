import re
from dataclasses import replace
from pathlib import Path

import pytest

from matches.models import Match, Review
from matches.records import read_record
from tests.core.helpers import notebook_of
from tests.review.helpers import PAS, match_with, played_entries, store_review, url, words
from tests.table.party import Party

from .helpers import CARD, party_after_a_deal

pytestmark = pytest.mark.django_db


def test_it_follows_the_tricks_given_away_and_leaves_out_matches_with_help():
    costs = [{"kupon": 3.0}, {"play": 0.5, "draw": 0.5}, {"play": 9.0}, {"play": 9.0}]
    first, *later = (party_after_a_deal(draws=(0.5, 0, -0.5), given_away=each) for each in costs)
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
    assert [bot.at for bot in progress.bots] == [27.5, 59, 99]
    assert "Beginner 1.5 Intermediate 0.8 Expert 0.0" in words(page)


def test_a_stored_review_never_counts_more_tricks_than_the_seat_missed():
    party = party_after_a_deal(replace(CARD, cost=15.5), given_away={"kupon": 2, "play": 15.8})
    client, missed = party.clients[0], 16 - party.match.load_standings().rows[0].tricks[0]
    assert f"{missed}.0 in your one reviewed deal." in words(client.get("/learn/"))
    for is_outdated in (False, True):
        Review.objects.update(is_outdated=is_outdated)
        assert f"cost about {missed}.0 tricks" in words(client.get(f"/match/{party.id}/deal/1/"))


def test_a_pas_and_its_deal_together_count_no_more_than_the_seat_missed(client):
    match = match_with(client, PAS, *played_entries(1))
    match.accesses.update(restored_seat=0)  # as after reading a notebook's file
    pas, played = match.deals.all()
    missed = 16 - played.seats.get(seat=0).tricks
    store_review(pas, luck=(5, 0, 0), given_away={"announce": 5})
    store_review(played, given_away={"play": missed - 1})
    assert client.get("/learn/").context["progress"].mean == missed
    shares = client.get(url("luck", match)).context["splits"][0].shares
    assert [share.tricks for share in shares if share.label == "Your play"] == [-missed]
