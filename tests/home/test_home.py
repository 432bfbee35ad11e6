import gzip
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from batak_site.benchmark.browser import Browser, Reply
from matches.learn.cookies import PROGRESS_COOKIE
from matches.models import Match
from matches.wording.dates import short_day
from tests.core.helpers import make_sheet
from tests.table.party import Party

pytestmark = pytest.mark.django_db


def words_on_home(client):
    return " ".join(strip_tags(client.get("/").text).split())


def test_home_offers_your_unfinished_matches_latest_first(client):
    older, over, newer = (make_sheet(client, "spades 9 4 3") for _ in range(3))
    Match.objects.filter(pk=over.pk).update(status=Match.Status.ENDED_EARLY)
    make_sheet(Client())
    reply = client.get("/")
    assert [each.match for each in reply.context["running"]] == [newer, older]
    assert "Deal 2 of 15" in reply.text


@pytest.mark.parametrize(("days", "written"), [(0, "today"), (1, "yesterday"), (2, None)])
def test_a_running_match_shows_its_game_and_day(client, days, written):
    began = timezone.now() - timedelta(days=days)
    make_sheet(client, must_trump=True)
    Match.objects.update(started_at=began)
    written = written or short_day(timezone.localdate(began))
    assert f"Classic, with house rules · {written}" in words_on_home(client)


def test_only_the_friend_on_turn_is_told_so():
    party = Party()
    told = [seat for seat, client in party.clients.items() if "Your turn" in words_on_home(client)]
    assert told == [party.deal.turn]


def test_a_newcomer_is_offered_the_languages_and_the_lessons(client):
    assert all(part in client.get("/").text for part in ('id="languages"', 'id="learn"'))
    make_sheet(client)
    client.cookies[PROGRESS_COOKIE] = "end"
    assert not any(part in client.get("/").text for part in ('id="languages"', 'id="learn"'))


def test_the_language_follows_the_browser_until_it_is_switched(client):
    turkish = {"Accept-Language": "tr-TR,tr;q=0.9,en;q=0.5"}
    assert "Yazboz tut" in client.get("/", headers=turkish).text
    client.post(reverse("set_language"), {"language": "en", "next": "/"})
    assert "Keep score" in client.get("/", headers=turkish).text


def test_a_first_visit_with_its_pictures_is_under_120_kb(client):
    def send(method, path, headers, body):
        reply = client.get(path)
        return Reply(reply.status_code, [], reply.getvalue(), 0)

    files = Browser(send).load("/")
    assert {f"/static/img/{name}.svg" for name in ("deck", "card-back", "home/tea")} <= set(files)
    assert {reply.status for reply in files.values()} == {200}
    assert sum(len(gzip.compress(reply.body)) for reply in files.values()) < 120_000
