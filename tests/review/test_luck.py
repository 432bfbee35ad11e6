import re
from html import unescape
from itertools import product

import pytest
from django.utils import translation

from matches.bots.review.summary import Parts
from matches.models import Review
from matches.review.work import DEAL_REVIEWS
from matches.rules import Announcement, Line
from matches.wording.review import split_headline

from .helpers import (
    HTMX,
    PAS,
    ask,
    is_working,
    match_with,
    played_entries,
    store_review,
    url,
    words,
)

pytestmark = pytest.mark.django_db


def test_the_four_parts_of_deals_and_passes_add_up_to_each_players_total(client):
    match = match_with(client, PAS, *played_entries(2))
    pas, first, second = match.deals.all()
    store_review(pas, luck=(-1.5, 1, 0.5), given_away={"announce": 0.3})
    store_review(first, luck=(2, -1, -1), given_away={"kupon": 0.5, "play": 1.0})
    store_review(second, luck=(0.4, -0.4, 0), draws=(0.7, -0.7, 0))
    reply = client.get(url("luck", match), headers={"Accept-Language": "tr"})
    splits, totals = reply.context["splits"], match.load_standings().totals
    assert [share.figure for share in splits[0].shares[:3]] == ["+0,9", "+0,7", "−1,8"]
    assert [share.figure for share in splits[1].shares[:3]] == ["−0,4", "−0,7", "0,0"]
    assert [sum(s.tricks for s in split.shares) for split in splits] == pytest.approx(totals)


def test_the_cards_say_when_they_assume_another_call_and_draws_show_only_if_there_were_any(client):
    match = match_with(client, *played_entries(1))
    store_review(match.deals.get(), luck=(1.5, 0.5, 0), given_away={"announce": 2})
    caller, other, _ = client.get(url("luck", match)).context["splits"]
    labels = ["Cards, with the best call", "Own play", "The others’ play"]
    assert [share.label for share in caller.shares] == labels
    assert [share.label for share in other.shares] == ["Cards", *labels[1:]]


def test_the_draws_say_when_they_assume_another_call(client):
    match = match_with(client, *played_entries(1))
    store_review(match.deals.get(), draws=(-0.2, 1, 0), given_away={"announce": 1}, call_draws=0.8)
    caller, other, _ = client.get(url("luck", match)).context["splits"]
    assert caller.shares[1][:2] == ("Draws, with the best call", -0.2)
    assert other.shares[1][:2] == ("Draws", 1)


@translation.override("en")
def test_the_leading_sentence_names_the_largest_part_on_the_scores_side():
    subjects = ("cards", "draws", "own play", "others")
    for score, luck, draws, own in product(range(-3, 4), (-2.4, 0, 0.3, 3), (-1.1, 0, 2), (-4, 0)):
        parts = Parts(luck, draws, own, round(score - luck - draws - own, 1))
        sentence = split_headline(parts, is_reader=True)
        named = [part for part, subject in zip(parts, subjects, strict=True) if subject in sentence]
        if score:
            assert named == [max(parts) if score > 0 else min(parts)]
            assert re.search("helped" if named[0] > 0 else "cost", sentence)
        else:
            assert (named, "Nothing" in sentence) == ([], max(map(abs, parts)) < 1)


def test_only_the_page_of_luck_asks_for_its_reviews_and_a_part_of_another_waits(client):
    asked, unasked = (match_with(client, *played_entries(1)) for _ in "12")
    part = client.get(url("luck", unasked), headers=HTMX)
    ask(client, unasked, part.context["job"])
    assert is_working(part)
    assert DEAL_REVIEWS.due() == [unasked.deals.get().pk]
    ask(client, asked, client.get(url("luck", asked)).context["job"])
    assert DEAL_REVIEWS.due() == [asked.deals.get().pk, unasked.deals.get().pk]


def test_deals_kept_without_cards_are_left_out_and_that_is_said(client):
    match = match_with(client, *played_entries(1), Line(Announcement.HEARTS, (3, 8, 5)))
    store_review(match.deals.first())
    reply = client.get(url("luck", match))
    assert "The cards are known for only 1 deal" in words(reply)


def test_a_match_without_cards_has_an_empty_fragment_and_a_page_that_says_why(client):
    match = match_with(client, Line(Announcement.HEARTS, (8, 5, 3)))
    assert words(client.get(url("luck", match), headers=HTMX)) == ""
    assert "no cards to judge" in client.get(url("luck", match)).text


def test_the_par_line_fills_itself_and_leaves_the_review_for_spare_time(client):
    match = match_with(client, *played_entries(1))
    assert is_working(client.get(url("par", match, 1), headers=HTMX))
    ask(client, match, "par", 1)
    DEAL_REVIEWS.step(match.deals.get().pk)
    reply, review = client.get(url("par", match, 1), headers=HTMX), Review.objects.get()
    assert words(reply).endswith("Ayşe {} · Mehmet {} · Işıl {}".format(*review.par))
    assert (review.wanted, DEAL_REVIEWS.due()) == (None, [review.pk])


@pytest.mark.parametrize("opened_with", [{}, HTMX], ids=["its own page", "within another"])
def test_a_part_that_catches_up_after_a_lost_line_keeps_its_job(client, opened_with):
    part = client.get(url("luck", match_with(client, *played_entries(1))), headers=opened_with)
    address = unescape(re.search(r'<live-stream data-url="([^"]+)"', part.text)[1])
    for headers in (HTMX, {"Accept": "text/event-stream"}):
        again = client.get(address, headers=headers).getvalue().decode()
        assert f'id="{part.context["job"]}-asking"' in again
