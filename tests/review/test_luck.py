from random import Random

import pytest

from matches.models import Review, ReviewSlice
from matches.rules import Announcement, Deal, Dealt, HouseRules, Line, Standings
from matches.rules.replay import Played
from tests.games import after

from .helpers import (
    HTMX,
    is_working,
    match_with,
    play_out,
    played_entries,
    url,
    words,
    work_out,
)

pytestmark = pytest.mark.django_db


def match_with_par(client, *shifts):
    """Each deal's par is the tricks that were taken, moved by that deal's shifts."""
    match = match_with(client, *played_entries(len(shifts)))
    for deal, shift in zip(match.deals.all(), shifts, strict=True):
        par = [seat.tricks + shift[seat.seat] for seat in deal.seats.all()]
        Review.objects.create(deal=deal, par=par)
    return match


def test_luck_weighs_each_deal_and_reviews_none(client):
    match = match_with(client, *played_entries(3))
    assert is_working(client.get(url("luck", match), headers=HTMX))
    work_out(client, match, "luck")
    assert [sum(review.par) for review in Review.objects.all()] == [pytest.approx(16, abs=0.2)] * 3
    assert not Review.objects.filter(summary__isnull=False).exists()
    assert not ReviewSlice.objects.exists()


def test_luck_and_skill_add_up_to_each_players_total(client):
    match = match_with_par(client, (-1.5, 1.0, 0.5), (-0.7, 0.9, -0.2))
    reply = client.get(url("luck", match), headers=HTMX)
    splits, totals = reply.context["splits"], match.load_standings().totals
    assert [split.skill.figure for split in splits] == ["+2.2", "−1.9", "−0.3"]
    assert [split.luck.tricks + split.skill.tricks for split in splits] == pytest.approx(totals)
    assert [split.skill.text for split in splits] == [
        "Took 2.2 tricks more than the expert would.",
        "Took 1.9 tricks fewer than the expert would.",
        "Made about as much of them as the expert would.",
    ]


def test_luck_is_par_against_the_target_in_the_readers_language(client):
    match = match_with(client, *played_entries(1))
    Review.objects.create(deal=match.deals.get(), par=[9.5, 3.5, 3.0])
    reply = client.get(url("luck", match), headers={"Accept-Language": "tr"})
    assert [split.luck.figure for split in reply.context["splits"]] == ["+1,5", "−1,5", "0,0"]
    assert "Kâğıtlar iyiydi: gerekenden 1,5 el fazla" in reply.text


def test_deals_kept_without_cards_are_left_out_and_that_is_said(client):
    match = match_with(client, *played_entries(1), Line(Announcement.HEARTS, (3, 8, 5)))
    work_out(client, match, "luck")
    reply = client.get(url("luck", match))
    assert "Only 1 deal has its cards on record" in words(reply)


def test_a_match_without_cards_has_an_empty_fragment_and_a_page_that_says_why(client):
    match = match_with(client, Line(Announcement.HEARTS, (8, 5, 3)))
    assert words(client.get(url("luck", match), headers=HTMX)) == ""
    assert "nothing to weigh" in client.get(url("luck", match)).text


def test_the_par_line_fills_itself(client):
    match = match_with(client, *played_entries(1))
    assert is_working(client.get(url("par", match, 1), headers=HTMX))
    work_out(client, match, "par", 1)
    reply = client.get(url("par", match, 1), headers=HTMX)
    assert words(reply).endswith("Ayşe {} · Mehmet {} · Işıl {}".format(*Review.objects.get().par))


def test_in_misere_fewer_tricks_are_luck_and_skill(client):
    rules = HouseRules.parse({"contracts": "six"})
    deal = after(Deal.begin(Standings(rules), Dealt.shuffled(Random(1))), "announce misere")
    deal = play_out(deal, lambda each: each.legal_moves[-1])
    match = match_with(client, Played(deal.dealt, deal.moves), contracts="six")
    Review.objects.create(deal=match.deals.get(), par=[1.0, 5.0, 10.0])
    splits = client.get(url("luck", match), headers=HTMX).context["splits"]
    assert [split.luck.tricks for split in splits] == [2, 0, -2]
    assert splits[0].skill.tricks == 1 - deal.won[0]
    assert splits[0].luck.text == "Good cards: worth 2.0 points."
