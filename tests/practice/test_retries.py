from datetime import timedelta
from random import Random

import pytest
from django.db.models import F
from django.urls import resolve, reverse

from batak_site.benchmark.positions import play_until
from matches.core.background.cleanup import PeriodicCleanup
from matches.models import Match, Role
from matches.practice.retries import KEPT_FOR, clear_old_retries
from matches.rules import Game
from matches.rules.replay import Played
from matches.table.state import load_table
from tests.bots.deals import three_deals
from tests.core.helpers import visitor_by, write_conditions
from tests.review.helpers import PAS, match_with, played_entries, words
from tests.table.party import ALL_BUT_THE_LAST, CERTAIN, Party, rig

from .helpers import MOVES, party_after_a_deal

pytestmark = pytest.mark.django_db


def try_again(client, match, at, number=1):
    """The new table, to be played like any other."""
    reply = client.post(f"/match/{match.pk}/deal/{number}/again/", {**write_conditions(), "at": at})
    return Party.at(resolve(reply.url).kwargs["match_id"], client)


def all_that_is_kept(client):
    pages = ("/", "/notebook/", "/notebook/statistics/", "/learn/", reverse("sheet:new"))
    texts = [words(client.get(page)) for page in pages]
    return texts, client.get("/notebook/download/").getvalue()


def test_a_deal_is_played_on_from_a_decision_and_compared_with_the_match():
    party = party_after_a_deal()
    client, then = party.clients[0], party.match.load_standings().rows[0]
    retry, rng = try_again(client, party.match, at=8), Random(0)
    assert retry.deal.moves == MOVES[:7]
    while not retry.match.is_over:
        reply = retry.move(0, rng.choice(retry.deal.legal_moves))
    now = retry.deal.won[0]
    assert retry.match.deals.count() == 1
    assert f"In the match spades {then.tricks[0]} " in words(reply)
    assert f"This time spades {now} " in words(reply)
    gain = now - then.tricks[0]
    assert (f"{abs(gain)} point" if gain else "The same score") in words(reply)
    assert f'href="/match/{party.id}/deal/1/?at=8"' in reply.text


def test_after_a_pas_it_says_that_the_cards_are_others():
    party = party_after_a_deal()
    retry = try_again(party.clients[0], party.match, at=1)
    retry.move(0, "announce pas")
    play_until(retry.id, Random(0), lambda deal: False)
    assert "the cards were different" in retry.get(0).text


def test_it_changes_no_match_list_statistic_or_file_even_if_it_ends_the_match():
    party = Party("club", "club")
    rig(party.match, CERTAIN, "announce spades", "start", after=ALL_BUT_THE_LAST, first=1)
    party.post(0, "claim")
    client, version = party.clients[0], party.match.version
    before = all_that_is_kept(client)
    retry = try_again(client, party.match, at=3, number=15)
    assert all_that_is_kept(client) == before
    retry.post(0, "claim")
    assert retry.match.status == "finished"
    assert (all_that_is_kept(client), party.match.version) == (before, version)
    assert client.get(f"/match/{retry.id}/share/").status_code == 404
    retry.post(0, "rematch")
    assert Match.objects.count() == 2


def test_anyone_who_may_look_can_try_any_seat_and_people_are_played_by_the_expert():
    party = party_after_a_deal(others=("friend", "beginner"))
    watcher = visitor_by(party.link(Role.WATCH))
    retry = try_again(watcher, party.match, at=4)
    assert [seat.bot_level for seat in retry.match.seats.all()] == ["expert", "", "beginner"]
    assert "You are playing Mehmet’s cards." in watcher.get(retry.url()).text
    assert party.clients[0].get(retry.url()).status_code == 404


@pytest.mark.parametrize("game", list(Game))
def test_each_kind_of_decision_in_each_game_can_be_tried_again(client, game):
    deal = three_deals(game)[0][-1]
    match = match_with(client, Played(deal.dealt, deal.moves), **game.rules.as_dict())
    moments = client.get(f"/match/{match.pk}/deal/1/").context["board"].moments
    for at in range(1, 4):
        retry = try_again(client, match, at)
        assert (retry.deal, retry.deal.turn) == (moments[at - 1].deal, moments[at].seat)


def test_the_pas_before_it_can_be_taken_back(client):
    retry = try_again(client, match_with(client, PAS, *played_entries(1)), at=2)
    assert retry.post(0, "take-back").status_code == 200
    assert load_table(retry.match).deal.dealt == PAS.dealt


@pytest.mark.parametrize("at", ["", "51", "x"])
def test_a_moment_without_a_move_is_refused(at):
    party = party_after_a_deal()
    reply = party.clients[0].post(f"/match/{party.id}/deal/1/again/", {"at": at}, follow=True)
    assert "no move to try again" in reply.text


def test_it_outlasts_its_match_and_is_cleared_after_a_week():
    party = party_after_a_deal()
    old, new = (try_again(party.clients[0], party.match, at=1) for _ in "12")
    party.clients[0].post(f"/match/{party.id}/delete/")
    Match.objects.filter(pk=old.id).update(changed_at=F("changed_at") - KEPT_FOR - timedelta(1))
    PeriodicCleanup(clear_old_retries.candidates, clear_old_retries.visit)()
    assert [party.clients[0].get(each.url()).status_code for each in (old, new)] == [404, 200]
