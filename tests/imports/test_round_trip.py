"""A notebook's file brings back what its owner would miss, and changes nothing for others."""

import json
import re
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest
from django.db.models import F
from django.test import Client
from django.utils import timezone

from matches.daily.actions import EXPERTS_ATTEMPT
from matches.imports import pipeline
from matches.models import Access, Daily, DailyAttempt, Match, PuzzleAnswer, Review, Role
from matches.practice.puzzles import COMES_BACK_AFTER
from matches.records import Record, write_notebook
from tests.core.helpers import let_workers_finish, notebook_of
from tests.daily.helpers import finish, start_daily
from tests.games import NAMES
from tests.notebook.helpers import (
    NO_PAS,
    let_in,
    make_table,
    matches_of,
    played_entries,
    preview,
    upload,
    url,
)
from tests.notebook.test_devices import link_of
from tests.practice.helpers import CARD, CONTRACT, KUPON, party_after_a_deal
from tests.review.helpers import work_out

from .test_groups_in_files import download

pytestmark = pytest.mark.usefixtures("seeded_cards")


def shown(client, path):
    """The page's words, without the ids that differ between two notebooks."""
    response = client.get(path, follow=path == "/practice/puzzle/")
    assert response.status_code == 200
    main = response.text[response.text.index("<main") : response.text.index("</main>")]
    return " ".join(re.sub(r"<[^>]+>", " ", main).split())


def played_days_ago(client, *days):
    for ago in days:
        day = timezone.localdate() - timedelta(days=ago)
        daily = Daily.objects.create(day=day, experts_total=2)
        daily.attempts.create(notebook=notebook_of(client), total=ago)


def puzzle_path(client, mistake):
    deal = matches_of(client)[0].deals.first()
    return f"/practice/puzzle/?puzzle={deal.pk}.{mistake.index}"


@pytest.fixture
def player():
    """At a running table, with one puzzle solved, one missed a while ago and one new."""
    client = party_after_a_deal(CONTRACT, KUPON, CARD, given_away={"play": 0.6}).clients[0]
    client.post(puzzle_path(client, CARD), {"move": "play C6"})
    client.post(puzzle_path(client, KUPON), {"move": "H3 H4 H5 H8"})
    PuzzleAnswer.objects.update(given_at=F("given_at") - COMES_BACK_AFTER)
    assert PuzzleAnswer.objects.count() == 2
    return client


def finish_queued_review():
    """Gives the restored deal the same made-up review, where the workers would make a real one."""
    made_up = Review.objects.get(summary__isnull=False)
    queued = Review.objects.filter(spare_since__isnull=False)
    assert queued.update(par=made_up.par, summary=made_up.summary, spare_since=None) == 1


def test_puzzles_and_progress_come_back_once(player, other):
    file = player.get(url("download")).getvalue()
    assert "puzzle answers are restored" in upload(other, file).text
    finish_queued_review()
    assert "2 puzzles from your own deals" in shown(other, "/learn/")
    for path in ("/learn/", "/practice/puzzle/"):
        assert shown(other, path) == shown(player, path)
    for mistake in (CARD, KUPON):
        one, two = (shown(c, puzzle_path(c, mistake) + "&answered") for c in (player, other))
        assert one == two
    one, two = (shown(c, f"/match/{matches_of(c)[0].pk}/deal/1/") for c in (player, other))
    assert one == two
    for browser in (player, other):
        assert not preview(browser, file).context["has_news"]
    again = json.loads(other.get(url("download")).getvalue())
    assert all(again[key] == json.loads(file)[key] for key in ("seats", "own_name"))


def test_an_answer_that_does_not_fit_its_puzzle_is_asked_again(player, other):
    source = json.loads(player.get(url("download")).getvalue())
    for answer in source["seats"][0]["answers"]:
        answer["choice"] = "draw 1 hearts"
    upload(other, json.dumps(source).encode())
    finish_queued_review()
    for mistake in (CARD, KUPON):
        assert "answer" not in other.get(puzzle_path(other, mistake) + "&answered").context


def test_a_merge_keeps_the_answers_of_the_copy_that_it_drops(player, other):
    upload(other, player.get(url("download")).getvalue())
    finish_queued_review()
    other.post(puzzle_path(other, CONTRACT), {"move": "announce hearts"})
    other.post(link_of(player))
    let_workers_finish()
    assert Match.objects.count() == 1
    assert "1 puzzle from your own deals" in shown(player, "/learn/")


def test_someone_elses_seats_and_streak_can_be_left_out(player, other):
    played_days_ago(player, 1)
    upload(other, player.get(url("download")).getvalue(), skip_personal="on")
    assert len(matches_of(other)) == 1
    assert json.loads(other.get(url("download")).getvalue()).keys() == {"format", "matches"}


def test_a_streak_comes_back_and_counts_for_nobody_else(client, other):
    finish(start_daily(client), Random(1))
    played_days_ago(client, 1, 2)
    Daily.objects.update(experts_total=2)
    file, before = client.get(url("download")).getvalue(), shown(client, "/daily/")
    assert not any(daily.secret.encode() in file for daily in Daily.objects.all())
    upload(other, file)
    assert shown(client, "/daily/") == before
    assert "Nobody else has finished it yet." in before
    assert "3 days in a row" in shown(other, "/")
    assert "came from a file" in shown(other, "/daily/")
    assert other.get("/daily/").context["line"] == client.get("/daily/").context["line"]
    (copy,) = matches_of(other)
    assert copy.is_daily
    assert not copy.links.exists()
    assert other.post("/daily/start/").url == "/daily/"
    assert other.get(url("download")).getvalue() == file


def test_a_restored_day_gives_the_expert_no_work_and_replaces_no_attempt(client, other):
    played_days_ago(client, 1, 2)
    source = json.loads(client.get(url("download")).getvalue())
    Daily.objects.all().delete()
    played_days_ago(other, 1)
    source["dailies"][1]["total"] = 40
    upload(other, json.dumps(source).encode())
    assert list(DailyAttempt.objects.order_by("daily").values_list("total", flat=True)) == [2, 1]
    assert not list(EXPERTS_ATTEMPT.due())


def test_the_file_says_nothing_of_a_daily_match_under_way(client):
    start_daily(client)
    Daily.objects.update(experts_total=7)
    source = json.loads(client.get(url("download")).getvalue())
    assert source.keys() == {"format", "matches"}
    assert all(deal["moves"] == ["announce pas"] for deal in source["matches"][0]["deals"])


def test_a_file_gives_no_seat_at_a_table_and_changes_no_shared_match(client, other):
    table = make_table(client, played_entries(1, then_moves=4))
    let_in(other, table, Role.WATCH)
    before = shown(other, table.get_absolute_url())
    source = json.loads(client.get(url("download")).getvalue())
    source["dailies"] = [{"day": "2026-01-01", "total": 1, "match": str(table.pk)}]
    upload(other, json.dumps(source).encode())
    access = Access.objects.get(notebook=notebook_of(other))
    assert (access.role, access.seat, access.match.purpose) == (Role.WATCH, None, "")
    assert shown(other, table.get_absolute_url()) == before


@pytest.mark.parametrize("is_shared", [False, True])
def test_an_uploaded_table_that_others_have_becomes_no_daily_match(client, other, is_shared):
    record = Record(NAMES, 0, replace(NO_PAS, deals=3), played_entries(3), id="x", kind="table")
    upload(client, file := write_notebook([record]))
    if is_shared:
        let_in(other, Match.objects.get(), Role.WATCH)
    dailies = [{"day": "2026-01-01", "total": 1, "match": "x"}]
    upload(client, json.dumps(json.loads(file) | {"dailies": dailies}).encode())
    match = Match.objects.get()
    assert (match.is_daily, match.links.exists()) == (not is_shared, is_shared)


def test_a_watcher_gets_no_puzzles_from_another_notebooks_seat(player, other):
    let_in(other, Match.objects.get(), Role.WATCH)
    assert not other.get("/learn/").context["queue"].waiting
    assert len(player.get("/learn/").context["queue"].waiting) == 2


@pytest.mark.slow
def test_a_fresh_notebook_shows_the_same_pages(client, monkeypatch):
    daily = start_daily(client)
    finish(daily, Random(2))
    played_days_ago(client, 1)
    work_out(client, daily.match, "luck")
    puzzle = client.get("/practice/puzzle/", follow=True).context["puzzle"]
    choice = puzzle.mistake.preferred
    move = " ".join(map(str, choice)) if isinstance(choice, tuple) else str(choice)
    client.post(f"/practice/puzzle/?puzzle={puzzle.key}", {"move": move})
    assert PuzzleAnswer.objects.get().is_solved
    monkeypatch.setattr(pipeline, "SMALL_NOTEBOOK_MATCHES", 0)
    upload(fresh := Client(), download(client))
    let_workers_finish()

    def pages(browser):
        (match,) = matches_of(browser)
        paths = ["/", "/learn/", "/practice/puzzle/", "/notebook/", "/notebook/statistics/"]
        paths += [url("summary", match), f"/match/{match.pk}/deal/1/", "/daily/"]
        return [shown(browser, path) for path in paths]

    # Nobody sits at an uploaded table.
    *same, result = (page.replace(" Go to the table", "") for page in pages(client))
    compared = "This result came from a file, so it is not compared with anyone’s."
    assert pages(fresh) == [*same, result.replace("Nobody else has finished it yet.", compared)]
