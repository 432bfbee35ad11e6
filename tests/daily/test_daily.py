from datetime import date, timedelta
from random import Random

import pytest
from django.test import Client
from django.utils import timezone

from matches.bots import Level
from matches.bots.fixed_match import RULES, FixedMatch
from matches.core.web.time_zone import ZONE_COOKIE
from matches.daily.results import streak_of
from matches.models import Daily, DailyAttempt, Link, Match
from matches.notebook.actions.joining import get_or_create_link
from matches.rules import Announcement, Line, Standings
from matches.wording.terms import signed
from tests.core.helpers import let_workers_finish, notebook_of, write_conditions
from tests.table.party import cards_in

from .helpers import finish, start_daily

pytestmark = pytest.mark.django_db


def cards_and_moves(party):
    return list(party.match.deals.values_list("cards", "moves"))


def test_everyone_gets_the_same_cards_seat_and_answers():
    one, other = start_daily(), start_daily()
    assert finish(one, Random(1)) == finish(other, Random(1))
    assert cards_and_moves(one) == cards_and_moves(other)
    assert (one.match.deals_played, one.match.rules) == (3, RULES)


def test_the_cards_follow_from_a_stored_secret_and_not_from_the_date():
    first = cards_and_moves(start_daily())
    Daily.objects.all().delete()
    party = start_daily()
    assert cards_and_moves(party) != first
    pages = (party.clients[0].get(page) for page in ("/", "/daily/", party.url()))
    assert not any(Daily.objects.get().secret in page.text for page in pages)


def test_a_pas_brings_new_cards_and_leaves_the_next_deal_as_it_is():
    fixed, start = FixedMatch("x"), Standings(RULES)
    passed, line = start.announce(Announcement.PAS), Line(Announcement.CLUBS, (8, 5, 3))
    assert fixed.cards_for(passed) != fixed.cards_for(start)
    assert fixed.cards_for(passed.add(line)) == fixed.cards_for(start.add(line))


def test_one_attempt_that_can_be_resumed_and_is_not_renewed_by_deleting_it():
    party = start_daily()
    client = party.clients[0]
    assert start_daily(client).id == party.id
    assert f'id="daily" href="{party.url()}"' in client.get("/").text
    client.post(f"/match/{party.id}/delete/")
    assert "You have deleted today’s match" in client.post("/daily/start/", follow=True).text
    assert not Match.objects.exists()


def test_it_has_no_hints_take_backs_links_early_end_or_rematch():
    party = start_daily()
    client = party.clients[0]
    party.move(0, party.deal.legal_moves[0])
    moves, page = party.moves, client.get(party.url()).text
    assert not any(each in page for each in ('id="hint"', "take-back/", "/share/", "/end/"))
    assert [party.post(0, route).status_code for route in ("hint", "take-back")] == [422, 422]
    party.post(0, "end")
    assert (party.moves, party.match.status) == (moves, "running")
    share = f"/match/{party.id}/share/"
    tries = client.get(share), client.post(f"{share}seat/"), client.post(f"{share}replace/")
    assert [reply.status_code for reply in tries] == [403] * 3
    finish(party, Random(0))
    party.post(0, "rematch")
    assert (Link.objects.count(), Match.objects.count()) == (0, 1)


def test_it_does_not_become_the_next_tables_choice():
    client = start_daily().clients[0]
    assert client.get("/").context["bot_choice"] == Client().get("/").context["bot_choice"]


def test_the_day_is_the_players_own():
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):
        client = Client()
        client.cookies[ZONE_COOKIE] = zone
        start_daily(client)
    earlier, later = Daily.objects.order_by("day").values_list("day", flat=True)
    assert later - earlier in (timedelta(1), timedelta(2))


def test_the_result_has_the_expert_the_others_and_a_line_without_cards(monkeypatch):
    play = FixedMatch.total_of
    monkeypatch.setattr(FixedMatch, "total_of", lambda fixed, level: play(fixed, Level.CLUB))
    party, _unfinished = start_daily(), start_daily()
    client = party.clients[0]
    assert client.get(f"/daily/{party.id}/").url == party.url()
    total, daily = finish(party, Random(1)), Daily.objects.get()
    assert "The expert is still playing" in client.get("/daily/").text
    let_workers_finish()
    for difference in (2, 1, 0, -3, -3, -3):
        daily.attempts.create(notebook=notebook_of(Client()), total=total + difference)
    page, experts = client.get(f"/daily/{party.id}/"), play(daily.fixed_match, Level.CLUB)
    assert "6 others have played. Above you: 2. Level: 1. Below you: 3." in page.text
    assert page.context["line"].endswith(f": {signed(total)}. The expert: {signed(experts)}.")
    assert cards_in(page.text) == set()
    assert Client().get(f"/daily/{party.id}/").status_code == 404


@pytest.mark.parametrize(
    ("days_ago", "streak"), [((), 0), ((0,), 1), ((1, 2), 2), ((0, 1, 3), 2), ((2, 3), 0)]
)
def test_a_streak_counts_finished_days_and_lasts_through_today(client, days_ago, streak):
    notebook, today = notebook_of(client), date(2027, 1, 2)
    for ago in range(5):
        daily = Daily.objects.create(day=today - timedelta(ago))
        daily.attempts.create(notebook=notebook, total=0 if ago in days_ago else None)
    assert streak_of(notebook.pk, today) == streak


def test_merged_notebooks_keep_both_streaks_and_the_earlier_attempt_of_a_day():
    earlier, later = start_daily(), start_daily()
    yesterday = Daily.objects.create(day=timezone.localdate() - timedelta(1))
    yesterday.attempts.create(notebook=notebook_of(earlier.clients[0]), total=1)
    link = get_or_create_link(notebook_of(later.clients[0]))
    earlier.clients[0].post(link.get_absolute_url(), write_conditions())
    assert start_daily(later.clients[0]).id == earlier.id
    assert DailyAttempt.objects.filter(notebook=link.notebook).count() == 2
    finish(later, Random(0))
    assert later.clients[0].get(f"/daily/{later.id}/").status_code == 200
    assert later.clients[0].get(f"/match/{later.id}/share/").status_code == 403
