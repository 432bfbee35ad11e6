import re
from random import Random

import pytest
from django.test import Client

from matches.models import Match, Role
from matches.rules import Announcement, Deal, Dealt, Line, Play, Standings
from matches.rules.replay import Played
from tests.core.helpers import visitor_by
from tests.games import after, dealt_with

from .helpers import (
    HTMX,
    PAS,
    ask,
    club_move,
    match_with,
    play_out,
    played_entries,
    url,
)

pytestmark = pytest.mark.django_db


def board_at(client, match, number, at):
    return client.get(url("deal", match, number), {"at": at}).context["board"]


def cards_in(slots):
    return {slot.card for slot in slots if slot.state.now in "hn"}


def held(board):
    return [
        cards_in(slot for row in hand.rows for suit in row for slot in suit) for hand in board.hands
    ]


def test_the_replay_starts_with_all_52_cards_where_they_were_dealt(client):
    (entry,) = played_entries(1)
    response = client.get(url("deal", match_with(client, entry), 1))
    board = response.context["board"]
    assert held(board) == list(map(set, entry.dealt.hands))
    assert cards_in(board.kupon) == set(entry.dealt.kupon)
    assert len(re.findall(r'class="place"[^>]* data-now="h"', response.text)) == 52


def test_each_card_is_a_moment_at_which_it_lies_on_the_table_and_has_left_its_hand(client):
    (entry,) = played_entries(1)
    match = match_with(client, entry)
    moments = board_at(client, match, 1, 0).moments
    laid = [moment.trick.cards[-1] for moment in moments if moment.trick]
    assert laid == [move.card for move in entry.moves if isinstance(move, Play)]

    board = board_at(client, match, 1, 6)  # Dealt, announced, the kupon, and four cards.
    assert (board.now.title, board.now.trick.cards) == ("Trick 2", (laid[3],))
    assert sum(map(len, held(board))) == 44
    assert not set(laid[:4]) & set().union(*held(board))
    assert sum(int(hand.won.now) for hand in board.hands) == 1


def test_a_pas_the_kupon_and_each_draw_are_told_in_order(client):
    first = Line(Announcement.CLUBS, (6, 7, 3))
    dealt = dealt_with("HA DA", "H2 H3 SA", kupon="SK SQ SJ S10")
    deal = Deal.begin(Standings().add(first).add(Line(Announcement.PAS)), dealt)
    deal = after(deal, "announce spades", "swap SK H3", "swap SQ SA", "swap SA SQ", "start")
    deal = play_out(after(deal, "draw 0 hearts", "draw 0 hearts"), club_move)
    match = match_with(client, first, PAS, Played(dealt, deal.moves))
    assert [moment.text for moment in board_at(client, match, 2, 0).moments[:7]] == [
        "The cards are dealt. Mehmet is to call trumps.",
        "Mehmet passes. New cards.",
        "The cards are dealt again. Mehmet is to call trumps.",
        "Mehmet calls spades.",
        "Mehmet takes 1 card from the kitty.",
        "Mehmet draws: Ayşe gives the ace of hearts for the 2 of hearts.",
        "Mehmet offers the 4 of hearts, but Ayşe has nothing higher.",
    ]
    assert held(board_at(client, match, 2, 1)) == list(map(set, PAS.dealt.hands))


@pytest.mark.parametrize("at", ["", "-1", "999", "x", "1.5", "٣", "9" * 5000])
def test_a_link_to_no_moment_opens_the_beginning(client, at):
    assert board_at(client, match_with(client, *played_entries(1)), 1, at).at == 0


def refusals(client, match, number):
    replies = [
        client.get(url("deal", match, number)),
        client.get(url("par", match, number), headers=HTMX),
        ask(client, match, "findings", number),
        ask(client, match, "par", number),
    ]
    return {200 if reply.status_code == 204 else reply.status_code for reply in replies}


@pytest.mark.parametrize("moves_made", [0, 1, 20, -1])
@pytest.mark.parametrize("status", [Match.Status.RUNNING, Match.Status.ENDED_EARLY])
def test_an_unfinished_deal_never_opens_and_nor_does_the_pas_before_it(client, moves_made, status):
    first, second = played_entries(2)
    match = match_with(client, first, PAS, Played(second.dealt, second.moves[:moves_made]))
    Match.objects.update(status=status)
    assert refusals(client, match, 2) == {404}
    assert refusals(client, match, 1) == {200}


def test_a_deal_without_cards_or_beyond_the_match_has_no_replay(client):
    running = Played(Dealt.shuffled(Random(1)))
    match = match_with(client, PAS, Line(Announcement.CLUBS, (8, 5, 3)), running)
    for number in (0, 1, 3, 10**30):
        assert refusals(client, match, number) == {404}


def test_a_watcher_may_look_and_a_stranger_may_not(client):
    match = match_with(client, *played_entries(1))
    assert refusals(visitor_by(match.links.get(role=Role.WATCH)), match, 1) == {200}
    stranger = Client()
    assert refusals(stranger, match, 1) == {404}
    assert stranger.get(url("luck", match)).status_code == 404
    assert ask(stranger, match, "luck").status_code == 404


def test_the_link_to_a_moment_uses_the_public_address(client, settings):
    settings.PUBLIC_URL = "http://batak.example:8000"
    address = url("deal", match_with(client, *played_entries(1)), 1)
    assert f'data-copy="http://batak.example:8000{address}"' in client.get(address).text


def test_names_that_begin_alike_stay_apart_on_the_board(client):
    match = match_with(client, *played_entries(1), names=("Abdurrahman", "Abdurrahim", "Can"))
    page = client.get(url("deal", match, 1)).text
    assert "<span>Abdurrah</span><span>man</span>" in page
    assert "<span>Abdurra</span><span>him</span>" in page
