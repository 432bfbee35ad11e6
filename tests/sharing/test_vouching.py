"""Another player's word gives a seat, but never its running hand or the host's rights."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import pytest
from django.db import connection, transaction
from django.urls import reverse

from matches.core.storage.writing import RefusedError
from matches.models import Access, Match, Role
from matches.notebook.actions.deleting import delete_match
from matches.notebook.actions.joining import get_or_create_link
from matches.sharing.actions import replace_link
from matches.table.actions.seating import free_seat, offer_seat_move
from tests.core.helpers import Listening, let_workers_finish, notebook_of, visitor_by
from tests.games import random_move
from tests.season.helpers import make_group
from tests.table.party import ALL_BUT_THE_LAST, CERTAIN, MIXED, Party, let_time_pass, rig

pytestmark = pytest.mark.django_db


def hand_of(party, who):
    return party.screen(who).view.hand


def host_of(party):
    host = party.match.accesses.get(is_host=True).notebook
    return next(who for who, client in party.clients.items() if notebook_of(client) == host)


def can_allow(party, who):
    return 'id="allow"' in party.get(who).text


def pass_the_deal(party):
    """Seat 0 is to announce, and its pas brings new cards."""
    assert party.move(0, "announce pas").status_code == 200


def test_nobody_vouches_for_a_seat_whose_page_is_open(friends):
    close = friends.open_page(0)
    asked, table = friends.ask(seat=0), Listening(friends.clients[1], friends.url())
    waiting = Listening(friends.clients["new"], friends.link(Role.PLAY).get_absolute_url())
    let_time_pass(friends.match, 45)
    assert 'id="allow"' not in table.updates()[0]
    assert "allow it there" in waiting.updates()[0]
    assert "Ayşe still has the table open" in friends.post(1, "answer", allow=asked).text

    close()
    assert 'id="allow"' in table.updates()[0]
    assert "You play from the next deal." in waiting.updates()[0]
    friends.open_page(0)
    assert 'id="allow"' not in table.updates()[0]
    assert friends.post(1, "answer", allow=asked).status_code == 422
    assert (friends.seat_of(0), friends.seat_of("new")) == (0, None)


@pytest.mark.parametrize("status", ["seating", "ended-early", "finished"])
def test_the_same_holds_before_and_after_the_play(friends, status):
    Match.objects.update(status=status)
    close = friends.open_page(0)
    friends.ask(seat=0)
    table = Listening(friends.clients[1], friends.url())
    let_time_pass(friends.match, 45)
    assert 'id="allow"' not in table.updates()[0]
    close()
    assert 'id="allow"' in table.updates()[0]
    friends.open_page(0)
    assert 'id="allow"' not in table.updates()[0]


def test_a_page_that_was_never_opened_is_gone_half_a_minute_after_the_request(friends):
    friends.ask(seat=2)
    assert not can_allow(friends, 1)
    let_time_pass(friends.match, 30)
    assert can_allow(friends, 1)


def test_a_player_without_scripts_is_gone_only_once_a_bot_stands_in(friends):
    friends.match.seats.filter(index=0).update(without_scripts=True)
    friends.ask(seat=0)
    let_time_pass(friends.match, 61)
    assert not can_allow(friends, 1)
    friends.post(1, "hand-to-bot")
    assert can_allow(friends, 1)


def test_a_bot_finishes_the_deal_and_the_newcomer_plays_the_next(friends, seeded_cards):
    rig(friends.match, MIXED, "announce spades", "start")
    heard, rng = friends.ears(2), Random(0)
    friends.vouch(0)
    news = "Ayşe now plays in another browser. Mehmet allowed it."
    assert heard() == [news]
    assert "You play from the next deal." in friends.post("new", "come-back").text
    let_workers_finish()
    while not friends.match.deals_played:
        assert hand_of(friends, "new") == ()
        deal = friends.deal
        assert friends.move(deal.turn, random_move(deal, rng)).status_code == 200

    friends.post("new", "tap-on", number=1)
    assert set(hand_of(friends, "new")) == set(friends.deal.hands[0])
    assert not friends.match.seats.exclude(bot_level="").exists()
    assert host_of(friends) == 0
    assert news in friends.clients[2].get(reverse("links:share", args=[friends.id])).text


def test_a_waiting_newcomer_can_keep_the_deal_going(friends):
    friends.vouch(2)
    let_time_pass(friends.match, 61)
    assert friends.post("new", "hand-to-bot").status_code == 200
    assert friends.moves


def test_a_newcomer_who_waits_out_the_last_deal_plays_the_rematch(friends):
    rig(friends.match, CERTAIN, "announce spades", "start", after=ALL_BUT_THE_LAST, first=1)
    friends.vouch(2)
    friends.post(0, "claim")
    friends.post("new", "tap-on", number=15)
    assert 'id="rematch"' in friends.get("new").text
    again = friends.clients["new"].post(friends.url("rematch"), follow=True)
    assert len(again.context["screen"].view.hand) == 16


def test_before_the_start_the_newcomer_plays_at_once_but_is_no_host():
    party = Party(seated=False)
    party.clients[1] = visitor_by(party.link(Role.PLAY), name="Mehmet")
    party.vouch(0)
    assert 'id="reclaim"' in party.get(0).text
    party.post(1, "bot", seat=2, level="expert")
    assert (len(hand_of(party, "new")), host_of(party)) == (16, 0)
    party.post(0, "reclaim")
    assert (party.seat_of(0), hand_of(party, 0)) == (0, ())


def test_the_old_browser_takes_its_seat_and_its_own_cards_back(friends):
    hand, heard = hand_of(friends, 0), friends.ears(2)
    friends.vouch(0)
    offer_seat_move(friends.match.accesses.get(seat=0))
    assert (hand_of(friends, 0), 'id="reclaim"' in friends.get(0).text) == ((), True)
    assert friends.clients[0].get(friends.link(Role.PLAY).get_absolute_url()).url == friends.url()

    assert [friends.post(0, "reclaim").status_code for _tap in "12"] == [200, 200]
    assert (hand_of(friends, 0), friends.seat_of("new")) == (hand, None)
    assert heard()[-1] == "Ayşe has taken the seat back in the earlier browser."
    assert friends.post("new", "reclaim").status_code == 422
    assert not friends.match.links.filter(seat=0).exists()
    assert friends.move(0, "announce spades").status_code == 200


def test_taking_a_seat_back_does_not_show_the_hand_that_the_newcomer_was_dealt(friends):
    friends.vouch(2)
    pass_the_deal(friends)
    assert len(hand_of(friends, "new")) == 16
    friends.post(2, "reclaim")
    friends.post(2, "come-back")
    assert (friends.seat_of(2), hand_of(friends, 2), hand_of(friends, "new")) == (2, (), ())


def test_of_two_former_holders_the_earlier_keeps_the_seat(friends):
    friends.vouch(2, "second")
    friends.vouch(2, "third")
    friends.post("second", "reclaim")
    assert (friends.seat_of("second"), hand_of(friends, "second")) == (2, ())
    friends.vouch(2, "fourth")
    friends.post(2, "reclaim")
    assert friends.post("second", "reclaim").status_code == 422
    assert len(hand_of(friends, 2)) == 16


def test_a_newcomer_cannot_end_the_claim_by_passing_the_seat_on(friends):
    friends.vouch(2)
    friends.post("new", "answer", allow=friends.ask("tablet", seat=2))
    delete_match(friends.match.accesses.get(seat=2))
    friends.post(1, "answer", allow=friends.ask("can", name="Can", take_over=2))
    assert (friends.seat_of("can"), hand_of(friends, "can")) == (2, ())
    friends.post(2, "reclaim")
    assert (friends.seat_of(2), friends.match.names[2]) == (2, "Işıl")


def test_the_claim_and_the_hosts_rights_last_into_the_rematch(friends):
    friends.vouch(0)
    friends.post(1, "end")
    friends.post("new", "rematch")
    friends.id = friends.match.rematch_id
    assert (friends.seat_of("new"), host_of(friends)) == (0, 0)
    friends.post(0, "reclaim")
    assert (friends.seat_of(0), hand_of(friends, 0)) == (0, ())


def test_a_host_who_frees_a_seat_cannot_look_into_it(friends):
    friends.open_page(2)
    free_seat(friends.match.accesses.get(seat=0), friends.match.accesses.get(seat=2).pk)
    friends.post(0, "answer", allow=friends.ask(seat=2))
    assert (friends.seat_of("new"), hand_of(friends, "new")) == (2, ())


def test_freeing_a_seat_ends_the_claims_to_it_but_for_the_hosts_own(friends):
    friends.vouch(0)
    friends.vouch(2, "other")
    for seat in (0, 2):
        host, holder = (friends.match.accesses.get(**w) for w in ({"is_host": 1}, {"seat": seat}))
        free_seat(host, holder.pk)
        friends.post(seat, "reclaim")
    assert (friends.seat_of(0), friends.seat_of(2)) == (0, None)


def test_a_host_who_is_handed_the_seat_back_stays_host(friends):
    friends.vouch(0)
    offer_seat_move(friends.match.accesses.get(seat=0))
    friends.clients[0].post(friends.link(Role.PLAY, seat=0).get_absolute_url())
    assert (friends.seat_of(0), host_of(friends)) == (0, 0)


def test_merging_notebooks_does_not_end_the_wait(friends):
    """A merge of two players' notebooks drops one seat's holder, and leaves its move link."""
    friends.vouch(2)
    offer_seat_move(friends.match.accesses.get(seat=2))
    friends.post(1, "end")
    friends.clients["new"].post(
        get_or_create_link(notebook_of(friends.clients[1])).get_absolute_url()
    )
    let_workers_finish()
    friends.post(1, "reopen")
    friends.clients["tablet"] = visitor_by(friends.link(Role.PLAY, seat=2))
    assert (friends.seat_of("new"), friends.seat_of("tablet")) == (1, 2)
    assert hand_of(friends, "tablet") == ()


def test_a_seat_does_not_depend_on_the_group_by_which_its_browser_watched(friends):
    friends.post(1, "end")
    friends.clients["member"] = member = visitor_by(Party().link(Role.WATCH))
    group = make_group(friends.clients[1], friends.match)
    member.post(group.link_for(Role.KEEP))
    assert Access.of(notebook_of(member).pk, friends.id).via_group
    offer_seat_move(friends.match.accesses.get(seat=0))
    member.post(friends.link(Role.PLAY, seat=0).get_absolute_url())
    friends.post(1, "rematch")
    friends.id = friends.match.rematch_id
    assert (friends.seat_of("member"), host_of(friends)) == (0, "member")


def test_a_right_that_is_lost_between_the_check_and_the_lock_is_not_used(friends):
    checked = friends.match.accesses.get(seat=0)
    friends.post(0, "answer", allow=friends.ask(seat=0))
    for late_write in (
        lambda: offer_seat_move(checked),
        lambda: free_seat(checked, friends.match.accesses.get(seat=1).pk),
        lambda: replace_link(checked, Role.PLAY, remove_guests=True),
    ):
        with pytest.raises(RefusedError):
            late_write()


@pytest.mark.slow
@pytest.mark.skipif(connection.vendor != "postgresql", reason="needs PostgreSQL")
@pytest.mark.django_db(transaction=True)
def test_a_newcomer_who_waits_for_the_lock_while_losing_the_seat_cannot_hand_it_on():
    party = Party()
    party.vouch(2)

    def hand_on(asked):
        with closing(connection):
            party.post("new", "answer", allow=asked)

    with ThreadPoolExecutor() as pool, transaction.atomic(), connection.cursor() as cursor:
        party.post(2, "reclaim")
        answer = pool.submit(hand_on, party.ask("tablet", seat=2))
        # Its query has read the seat as it was, and waits for this transaction's lock.
        while not answer.done():
            cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
            if cursor.fetchone():
                break
    answer.result()
    assert (party.seat_of(2), party.seat_of("tablet")) == (2, None)


def test_a_match_is_not_deleted_from_under_a_player_who_can_take_their_seat_back():
    party = Party("friend", "club")
    party.vouch(1, by=0)
    for who in ("new", 0):
        assert not delete_match(notebook_of(party.clients[who]).accesses.get(), for_all=True)
    assert party.get(1).status_code == 200
