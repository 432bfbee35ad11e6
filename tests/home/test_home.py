import gzip
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from batak_site.benchmark.browser import Browser, Reply
from matches.core.live.notifications import match_topic
from matches.learn.cookies import PROGRESS_COOKIE
from matches.models import Match
from matches.table.state import LIVE_PROPOSAL_LASTS
from matches.wording.dates import short_day
from tests.core.helpers import Listening, make_sheet, notebook_of
from tests.table.party import MIXED, Party, let_time_pass, rig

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
    Match.objects.filter(pk=older.pk).update(changed_at=timezone.now())
    assert [each.match for each in client.get("/").context["running"]] == [older, newer]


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


def test_every_table_that_waits_for_you_comes_first_the_longest_wait_on_top(client):
    parties = [Party() for _each in range(4)]
    for waited, party in enumerate(parties):
        party.match.accesses.filter(seat=party.deal.turn).update(notebook=notebook_of(client))
        let_time_pass(party.match, waited * 60)
    sheet = make_sheet(client)
    page = client.get("/").text
    tiles = re.findall('class="tile tile--resume" href="(.*?)"', page)
    assert tiles == [*(party.url() for party in reversed(parties)), sheet.get_absolute_url()]
    assert 'data-awaited="4"' in page


def test_home_follows_the_turn_but_not_the_swaps():
    party = Party(pace="correspondence")
    rig(party.match, MIXED, "announce spades")
    home = Listening(party.clients[1], "/")
    assert match_topic(party.id) in home.ask().topics
    party.move(0, "swap CK C2")
    assert home.updates() == []
    party.move(0, "start")
    assert "Ayşe’s turn" in home.updates()[0]
    party.move(0, "play SA")
    assert "Your turn" in home.updates()[0]
    notebook_of(party.clients[1]).devices.all().delete()
    assert 'data-go="/"' in home.updates()[0]


def test_home_shows_a_proposal_to_those_who_must_answer_until_it_lapses():
    party, words = Party(pace="correspondence"), "Ayşe proposes to play on together, now."
    home = Listening(party.clients[1], "/")
    home.ask()
    party.post(0, "pace", pace="live")
    assert words in home.updates()[0]
    assert words not in words_on_home(party.clients[0])
    assert home.ask().outdated_at == party.match.pace_proposed_at + LIVE_PROPOSAL_LASTS
    let_time_pass(party.match, LIVE_PROPOSAL_LASTS.seconds)
    assert words not in home.updates()[0]
    assert home.ask().outdated_at is None


def test_only_someone_who_plays_with_friends_gets_a_stream(client):
    assert "running.js" not in client.get("/").text
    visitors = client, Party("club", "club").clients[0], Party(seated=False).clients[0]
    assert ["<live-stream" in each.get("/").text for each in visitors] == [False, False, True]
