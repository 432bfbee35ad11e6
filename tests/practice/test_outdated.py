"""Puzzles and progress for someone whose reviews were stored by an earlier release."""

from dataclasses import replace

import pytest
from django.test import Client

from matches.models import PuzzleAnswer, Review
from matches.practice.puzzles import key_of
from matches.review.work import DEAL_REVIEWS
from tests.core.helpers import let_workers_finish
from tests.review.helpers import HTMX, words

from .helpers import CARD, party_after_a_deal

pytestmark = pytest.mark.django_db

REFRESH = "/practice/refresh/"


def upgraded():
    """The player's browser, and the deal's id."""
    party = party_after_a_deal(replace(CARD, explanation=None), given_away={"play": 0.6})
    Review.objects.update(is_outdated=True)
    return party.clients[0], party.match.deals.first().pk


def test_an_outdated_review_is_neither_a_puzzle_nor_progress_and_the_page_says_why():
    page = upgraded()[0].get("/learn/")
    assert (page.context["queue"].waiting, page.context["progress"]) == ([], None)
    assert "The expert is going through 1 earlier deal again." in words(page)
    assert f'hx-post="{REFRESH}"' in page.text
    assert not DEAL_REVIEWS.due()


def test_only_the_readers_own_reviews_are_queued():
    (client, deal), _other = upgraded(), upgraded()
    assert Client().post(REFRESH).url == "/learn/"
    assert not DEAL_REVIEWS.due()
    assert client.post(REFRESH, headers=HTMX).status_code == 204
    assert DEAL_REVIEWS.due() == [deal]


def test_a_review_that_has_failed_is_not_queued_or_promised():
    client, _deal = upgraded()
    Review.objects.update(failed=True)
    client.post(REFRESH)
    assert not DEAL_REVIEWS.due()
    assert REFRESH not in client.get("/learn/").text


@pytest.mark.slow
def test_puzzles_and_progress_return_and_an_answer_from_a_page_left_open_is_kept():
    client, deal = upgraded()
    client.post(f"/practice/puzzle/?puzzle={key_of(deal, CARD.index)}", {"move": "play C2"})
    client.post(REFRESH)
    let_workers_finish()
    page = client.get("/learn/")
    assert (page.context["progress"].deals, REFRESH in page.text) == (1, False)
    assert page.context["queue"].waiting
    assert PuzzleAnswer.objects.get().is_solved
