"""Which moves a bot made in a person's seat is stored, and goes wherever the deal goes."""

import json
from dataclasses import replace

import pytest
from django.test import Client

from matches.models import Match
from matches.records import Record, Remark, read_record, write_record
from tests.core.helpers import let_workers_finish
from tests.games import NAMES
from tests.notebook.helpers import matches_of, played_entries, upload
from tests.practice.helpers import MOVES, party_after_a_deal
from tests.practice.test_retries import try_again

from .party import MIXED, Party, let_time_pass, rig

pytestmark = pytest.mark.usefixtures("seeded_cards")

PLAYING = ("announce spades", "start")


def stand_in_moves(match, position=0):
    return match.deals.get(position=position).remark.stand_in


def play_until(party, is_done, by_seat):
    """People play their first legal move. `by_seat` collects the indexes of those moves."""
    while not is_done(deal := party.deal):
        by_seat.setdefault(deal.turn, []).append(len(deal.moves))
        assert party.move(deal.turn, deal.legal_moves[0]).status_code == 200


def test_a_stand_ins_moves_are_noted_until_the_player_takes_the_seat_back(friends):
    rig(friends.match, MIXED, *PLAYING)
    let_time_pass(friends.match, 61)
    friends.post(1, "hand-to-bot")
    own = {}
    play_until(friends, lambda deal: len(deal.tricks) == 2, own)
    friends.post(0, "come-back")
    play_until(friends, lambda deal: len(deal.tricks) == 4, own)
    by_bot = set(range(2, len(friends.moves))) - {at for each in own.values() for at in each}
    assert own[0]
    assert len(by_bot) >= 2
    assert stand_in_moves(friends.match) == tuple(sorted(by_bot))


def test_so_are_those_made_for_someone_who_joins_at_the_next_deal(friends):
    rig(friends.match, MIXED, *PLAYING)
    friends.vouch(0)
    let_workers_finish()
    assert stand_in_moves(friends.match) == (2,)


@pytest.mark.django_db
def test_so_are_those_in_a_deal_that_the_same_write_has_dealt():
    party = Party("friend", "club")
    rig(party.match, MIXED, *map(str, MOVES[:-3]))
    party.match.seats.filter(index=1).update(bot_level="club", away=True)
    Match.objects.update(bot_is_due=True)
    let_workers_finish()
    play_until(party, lambda deal: deal.standings.deals_played, {})
    # Seat 1 announces the second deal, exchanges with the kupon and leads.
    assert stand_in_moves(party.match, 1)[0] == 0


@pytest.mark.django_db
def test_whoever_plays_a_bots_cards_again_has_not_made_its_earlier_moves():
    party = party_after_a_deal()
    assert stand_in_moves(party.match) == ()
    # Seat 1 took the first trick with move 3, and now leads to the second.
    assert stand_in_moves(try_again(party.clients[0], party.match, at=6).match) == (3,)
    assert stand_in_moves(try_again(party.clients[0], party.match, at=8).match) == ()


@pytest.mark.django_db
def test_they_survive_a_download_and_a_longer_copy_that_lacks_them(client):
    entries = tuple(played_entries(2))
    record = Record(NAMES, entries=entries[:1], remarks=(Remark(stand_in=(3, 7)),), id="abc")
    upload(client, write_record(record))
    upload(client, write_record(replace(record, entries=entries, remarks=())))
    file = client.get("/notebook/download/").getvalue()
    assert [each.get("stand_in") for each in json.loads(file)["matches"][0]["deals"]] == [
        [3, 7],
        None,
    ]
    upload(other := Client(), file)
    assert stand_in_moves(matches_of(other)[0]) == (3, 7)


@pytest.mark.parametrize("value", [[-1], [500], [True], ["3"], 3, "Ayşe"])
def test_a_record_with_another_value_is_read_without_it(value):
    source = json.loads(write_record(Record(NAMES, entries=tuple(played_entries(1)))))
    source["deals"][0]["stand_in"] = value
    record = read_record(json.dumps(source))
    assert (record.remarks, record.unfit) == ((Remark(),), (("stand_in", 0),))
