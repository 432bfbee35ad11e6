"""The table under the other games' rules, short matches, and ending early."""

import re

import pytest
from django.test import Client

from matches.models import Match, Role
from matches.rules import Game
from tests.core.helpers import let_workers_finish, visitor_by, write_conditions

from .party import CERTAIN, MIXED, Party, cards_in, rig, rule_fields

pytestmark = pytest.mark.django_db

ONE_ROUND = ["clubs 9 4 3", "clubs 3 8 5", "clubs 5 3 8"]
BURIED = ["C2", "C6", "D3", "D7"]


def burying():
    party = Party(game=Game.UCBESSEKIZ)
    rig(party.match, MIXED, "announce spades")
    return party


def test_four_cards_are_buried_in_one_write_and_only_then_is_the_kupon_shown():
    party, kupon = burying(), set(map(str, MIXED.kupon))
    assert not kupon & cards_in(party.get(0).text)
    version = party.match.version
    reply = party.post(0, "move", burying=4, bury=BURIED)
    assert party.moves[1:] == [f"bury {card}" for card in BURIED]
    assert party.match.version == version + 1
    assert set(re.findall(r'slot--new[^"]*" id="card-(\w+)', reply.text)) == kupon


@pytest.mark.parametrize("cards", [[], BURIED[:3], [*BURIED, "SA"], [*BURIED[:3], "C2"]])
def test_any_other_number_of_cards_is_refused_in_words(cards):
    party = burying()
    reply = party.post(0, "move", burying=4, bury=cards)
    assert (reply.status_code, party.moves) == (422, ["announce spades"])
    assert 'notice--error">Choose 4 cards to bury.' in reply.text


def test_a_hint_names_all_four_cards_to_bury():
    party = Party("club", "club", game=Game.UCBESSEKIZ)
    rig(party.match, MIXED, "announce spades")
    party.post(0, "hint")
    let_workers_finish()
    verb, *cards = party.get(0, "hint").context["hint"].move.split()
    assert verb == "bury"
    assert party.post(0, "move", burying=4, bury=cards).status_code == 200


def test_a_burial_with_a_card_of_the_kupon_changes_nothing():
    party = burying()
    assert party.post(0, "move", burying=4, bury=[*BURIED[:3], "CK"]).status_code == 422
    assert party.moves == ["announce spades"]


def test_an_announcer_sees_six_cards_and_misere_stores_ceilings_and_cancels_the_draws():
    party = Party(game=Game.POLISH)
    rig(party.match, MIXED, after=["clubs 9 4 3"], first=2)
    page = party.get(0).text
    assert cards_in(page) == set(map(str, MIXED.hands[0][:6]))
    assert "No trump and misère cancel the draws." in page
    assert "/≤3" in party.move(0, "announce misere").text
    row = party.match.deals.last()
    assert (list(row.seats.values_list("target", flat=True)), row.draws.count()) == ([3, 5, 8], 0)


def test_early_draws_come_before_the_announcement_and_stay_stored():
    party = Party(game=Game.SERGEANT_MAJOR)
    rig(party.match, MIXED, after=["clubs 6 2 8"], first=2)
    assert party.screen(0).stage == "draw"
    assert party.move(0, "draw 1 spades").context["screen"].stage == "announce"
    party.move(0, "announce hearts")
    row = party.match.deals.last()
    assert (row.announcement, row.trump, row.draws.count()) == ("hearts", "hearts", 1)
    assert party.screen(0).title == "Deal 2"


@pytest.mark.parametrize(("game", "left"), [(Game.BATAK, 2), (Game.POLISH, 1)])
def test_the_next_player_sits_on_the_left_only_if_play_is_clockwise(game, left):
    assert Party(game=game).screen(0).opponents[0].seat == left


def test_a_knockout_ends_the_match_at_once_and_says_so():
    party = Party(knockout=12)
    rig(party.match, CERTAIN, "announce spades", "start")
    assert "Knockout! You took 16 tricks" in party.post(0, "claim").text
    assert (party.match.status, party.match.deals.count()) == ("finished", 1)
    assert party.match.seats.first().place == 1


def test_a_rematch_keeps_the_game():
    party = Party("club", "club", game=Game.BLATO, deals=3, knockout=12)
    rig(party.match, CERTAIN, "announce spades", "start")
    party.post(0, "claim")
    party.post(0, "rematch")
    assert party.match.rematch.rules == party.match.rules != Game.BLATO.rules


def test_a_table_can_be_ended_early_and_reopened_as_it_lay():
    party = Party("friend", "expert")
    rig(party.match, MIXED, "announce spades", "start", after=ONE_ROUND)
    party.move(0, "play SA")
    party.move(1, "play S3")
    party.post(1, "end", deals=3)
    let_workers_finish()
    page = party.get(0)
    assert (page.context["screen"].stage, cards_in(page.text) - {"SA", "S3"}) == ("final", set())
    assert [seat.place for seat in party.match.seats.all()] == [1, 3, 2]
    assert party.move(0, "play SK").status_code == 409
    assert party.get(0, "end").status_code == 302
    assert party.clients[0].get(f"/match/{party.id}/deal/4/").status_code == 404
    party.post(0, "reopen")
    let_workers_finish()
    assert (party.match.status, len(party.moves)) == ("running", 5)


def test_ending_needs_a_seat_and_the_deals_as_they_were_seen():
    party = Party()
    party.clients["watcher"] = visitor_by(party.link(Role.WATCH))
    assert party.post("watcher", "end", deals=0).status_code == 403
    party.post(0, "end", deals=2)
    assert party.match.status == "running"


def quick(client, **choices):
    reply = client.post("/table/quick/", {**write_conditions(), **choices})
    return Match.objects.get(pk=reply.url.split("/")[-2])


def test_the_level_length_and_game_are_changed_on_one_page_and_remembered():
    client = Client()
    assert "Beginner · 3 deals<" in client.get("/").text
    match = quick(client, level="expert", **rule_fields(Game.NINE_FIVE_TWO.rules))
    assert (match.rules, match.seats.last().bot_level) == (Game.NINE_FIVE_TWO.rules, "expert")
    assert "Expert · Race to 12 · Canadian 9-5-2<" in client.get("/").text
    form = client.get("/table/quick/").context["form"]
    assert (form["level"].value(), form.shown_game) == ("expert", Game.NINE_FIVE_TWO)
    assert quick(client).rules == match.rules


def test_a_length_that_the_game_cannot_have_is_refused_and_the_choice_stays(client):
    first = quick(client, level="club", deals=9)
    reply = client.post("/table/quick/", {"level": "expert", "deals": 18})
    assert (reply.status_code, list(reply.context["form"].errors)) == (422, ["deals"])
    again = quick(client)
    assert (again.rules, again.seats.last().bot_level) == (first.rules, "club")
