import re
from functools import cache

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from matches.bots.review import run_slice, slice_count, summarise
from matches.bots.review.slices import slices_for
from matches.models import Match, PuzzleAnswer, Review, ReviewSlice
from matches.review import work as review_work
from matches.review.deals import deal_with_passes
from tests.core.helpers import Listening, let_workers_finish

from .helpers import PAS, ask, is_working, match_with, played_entries, url, words, work_out

pytestmark = pytest.mark.django_db

ENTRY = played_entries(1, careless=True)[0]
cached_slice = cache(run_slice)


@pytest.fixture(autouse=True)
def slices_run(monkeypatch):
    """The indexes of the slices asked for. The real engine answers, but thinks only once."""
    indexes = []

    def run(deal, index, stand_in):
        indexes.append(index)
        return cached_slice(deal, index)

    monkeypatch.setattr(review_work, "run_slice", run)
    return indexes


@pytest.fixture
def match(client):
    return match_with(client, ENTRY)


def whole_review(match):
    deal = deal_with_passes(match, 1)[-1].finished
    return summarise(deal, [cached_slice(deal, index) for index in range(slice_count(deal))])


def take_step():
    review_work.DEAL_REVIEWS.step(next(iter(review_work.DEAL_REVIEWS.due())))


@pytest.mark.slow
def test_the_workers_run_each_slice_once_and_the_stream_shows_how_far_they_are(
    client, match, slices_run
):
    page = Listening(client, url("deal", match, 1), seen="0")
    ask(client, match, "findings", 1)
    assert (slices_run, page.updates()) == ([], [])
    shown = []
    while review_work.DEAL_REVIEWS.due():
        take_step()
        shown += page.updates()
    assert [re.findall(r'<progress max="\d+" value="(\d+)', each) for each in shown] == [
        *([str(done)] for done in range(1, len(shown))),
        [],
    ]
    assert sorted(slices_run) == list(range(len(shown)))
    kept, expected = Review.objects.get(), whole_review(match)
    assert kept.summary == expected.as_json()
    assert kept.par == [seat.par for seat in expected.seats]
    assert not ReviewSlice.objects.exists()


@pytest.mark.slow
def test_looking_does_no_work_and_a_finished_review_is_not_worked_out_again(
    client, match, slices_run
):
    assert is_working(client.get(url("deal", match, 1)))
    assert slices_run == []
    work_out(client, match, "findings", 1)
    slices_run.clear()
    assert not is_working(client.get(url("deal", match, 1)))
    work_out(client, match, "findings", 1)
    assert slices_run == []


def test_each_finding_links_to_the_moment_of_its_card(client, match):
    work_out(client, match, "findings", 1)
    page = client.get(url("deal", match, 1))
    moments, checked = page.context["board"].moments, 0
    for seat, report in enumerate(page.context["reports"]):
        for finding in report.findings:
            assert f'class="finding" href="?at={finding.at}"' in page.text
            assert moments[finding.at].seat == seat
            if finding.phase == "play":
                assert moments[finding.at].trick.cards[-1:] == finding.chosen.cards
                checked += 1
    assert checked


def test_a_pas_is_reviewed_with_the_deal_that_follows_it(client, match):
    with_pas = match_with(client, PAS, ENTRY)
    pas, played = with_pas.deals.all()
    Review.objects.create(deal=played, par=[8, 5, 3], summary=whole_review(match).as_json())
    assert is_working(client.get(url("deal", with_pas, 1)))
    work_out(client, with_pas, "findings", 1)
    assert [seat["decisions"] for seat in Review.objects.get(deal=pas).summary["seats"]] == [
        1,
        0,
        0,
    ]


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_thinking_holds_no_transaction_and_the_match_is_never_written(client, match, monkeypatch):
    in_transaction = set()

    def run(deal, index, stand_in):
        in_transaction.add(connection.in_atomic_block)
        return cached_slice(deal, index)

    monkeypatch.setattr(review_work, "run_slice", run)
    with CaptureQueriesContext(connection) as queries:
        work_out(client, match, "findings", 1)
    sql = "\n".join(query["sql"] for query in queries)
    assert in_transaction == {False}
    assert 'UPDATE "matches_review"' in sql
    assert 'UPDATE "matches_match"' not in sql
    assert Match.objects.get().version == match.version


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("steps_before", [0, 1])
def test_a_match_deleted_while_the_expert_thinks_is_simply_gone(
    client, match, monkeypatch, steps_before
):
    ask(client, match, "findings", 1)
    for _ in range(steps_before):
        take_step()

    def run(deal, index, stand_in):
        Match.objects.all().delete()
        return cached_slice(deal, index)

    monkeypatch.setattr(review_work, "run_slice", run)
    take_step()
    assert (Review.objects.count(), ReviewSlice.objects.count()) == (0, 0)


def test_a_par_goes_before_the_rest_of_an_older_review_and_reviews_take_turns(client, match):
    second, third = match_with(client, ENTRY), match_with(client, ENTRY)
    for each in (match, second):
        ask(client, each, "findings", 1)
    ask(client, third, "par", 1)
    order = []
    for _ in range(5):
        order.append(Match.objects.get(deals=review_work.DEAL_REVIEWS.due()[0]))
        take_step()
    assert order == [third, match, second, match, second]


def test_the_readers_own_findings_show_first_and_go_before_the_rest_of_other_reviews(client, match):
    older = match_with(client, ENTRY)
    ask(client, older, "luck")
    ask(client, match, "findings", 1)
    for _ in slices_for(deal_with_passes(match, 1)[0].finished, 0):
        take_step()
    reports = client.get(url("deal", match, 1)).context["reports"]
    assert [report.findings is None for report in reports] == [False, True, True]
    assert all(finding.reason for finding in reports[0].findings)
    assert review_work.DEAL_REVIEWS.due()[0] == older.deals.get().pk


def test_asking_for_the_par_does_not_stop_a_review(client, match):
    ask(client, match, "findings", 1)
    work_out(client, match, "par", 1)
    assert Review.objects.get().summary


def test_slices_left_by_another_engine_are_ignored_and_cleared(client, match):
    for index in (0, 1, 90):
        ReviewSlice.objects.create(deal=match.deals.get(), engine="old", index=index, result=[1])
    assert client.get(url("deal", match, 1)).context["progress"].done == 0
    work_out(client, match, "findings", 1)
    assert Review.objects.get().summary == whole_review(match).as_json()
    assert not ReviewSlice.objects.exists()


def test_an_outdated_review_is_shown_without_luck_until_it_has_been_worked_out_again(client, match):
    discards = {"chosen": ["C2", "D2", "H2", "SA"], "preferred": ["C2", "D2", "H2", "S2"]}
    announcement = {"chosen": "announce clubs", "preferred": "announce no-trump"}
    mistakes = [
        {"index": 1, "phase": "kupon", **discards, "cost": 1.26},
        {"index": 0, "phase": "announce", **announcement, "cost": 0.5},
    ]
    seats = [{"par": 5.0, "decisions": 9, "mistakes": each} for each in (mistakes, [], [])]
    summary = {"format": "batak-review/1", "seats": seats}
    deal = match.deals.get()
    Review.objects.create(deal=deal, par=[7.5, 5.0, 3.5], summary=summary, is_outdated=True)
    page = client.get(url("deal", match, 1))
    assert re.findall(r'data-finding="(\d+)"', page.text) == ["2", "1"]
    assert "The kitty cost about 1.3 tricks" in words(page)
    assert "Chose Clubs The expert prefers No trump" in words(page)
    assert words(page).count("No clear mistake.") == 2
    assert [report.split for report in page.context["reports"]] == [None] * 3

    fresh = whole_review(match)
    moves = [mistake.index for seat in fresh.seats for mistake in seat.mistakes]
    gone = next(index for index in range(len(ENTRY.moves)) if index not in moves)
    for index in (moves[0], gone):
        match.accesses.get().answers.create(deal=deal, index=index, choice="start", is_solved=True)
    work_out(client, match, "findings", 1)
    review, page = Review.objects.get(), client.get(url("deal", match, 1))
    assert (review.summary, review.par) == (fresh.as_json(), [seat.par for seat in fresh.seats])
    assert (review.is_outdated, is_working(page)) == (False, False)
    assert all(report.split for report in page.context["reports"])
    assert {answer.index for answer in PuzzleAnswer.objects.all()} == {moves[0], gone}


def test_nobody_is_cleared_of_mistakes_before_the_review_is_done(client, match):
    assert "No clear mistake" not in client.get(url("deal", match, 1)).text


def test_without_scripts_asking_leads_back_to_the_page(client, match):
    reply = client.post(url("work", match), {"part": "findings", "number": 1})
    assert reply.url == url("deal", match, 1)
    let_workers_finish()
    assert not is_working(client.get(reply.url))


def test_work_needs_a_post_that_names_a_part(client, match):
    assert client.get(url("work", match)).status_code == 405
    assert ask(client, match, "../base", 1).status_code == 400
    assert ask(client, match, "findings", "one").status_code == 404
